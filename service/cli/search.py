"""`vinoscope search`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from data.chemistry import CHEMISTRY, KEYS, format_value
from data.errors import InputError
from data.messages import say
from data.messages.numbers import format_number
from data.wine_quality import WineType
from models.quality.scorers import Scorer
from models.quality.search import TARGET, SearchLimits
from models.quality.uncertainty import format_range
from service.cli import cli
from service.cli.options import EquationName, wine_option, wrong_call
from service.cli.output import AsJson, print_reply, print_table
from service.tools.search import SearchReply, search_reply


@cli.command(help=say("help.search"))
def search(
    target: Annotated[str, typer.Option(metavar="SCORE", help=say("help.search.target"))] = "10",
    wine: Annotated[WineType, wine_option(say("help.search.wine"))] = WineType.RED,
    equation: Annotated[EquationName, typer.Option(help=say("help.search.equation"))] = "published",
    within: Annotated[float, typer.Option(min=50, max=100, help=say("help.search.within"))] = 99,
    hold: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE|LOW:HIGH", help=say("help.search.hold"))
    ] = None,
    as_json: AsJson = False,
) -> None:
    with wrong_call():
        goal, limits = TARGET.parse(target), _limits(wine, hold or [], within / 100)
    print_reply(search_reply(Scorer(equation), goal, limits), as_json, _show_search)


def _limits(wine: WineType, holds: list[str], share: float) -> SearchLimits:
    bounds: list[list[float | None]] = [[None, None] for _ in KEYS]
    for hold in holds:
        key, _, span = hold.partition("=")
        if key not in KEYS or not span.strip(":"):
            raise InputError("search.bad_hold", keys=KEYS)
        column, ends = KEYS.index(key), span.split(":", 1) if ":" in span else [span, span]
        for side, text in enumerate(ends):
            if text:
                bounds[column][side] = CHEMISTRY[column].parse(text)
    lowest, highest = zip(*bounds, strict=True)
    return SearchLimits(wine, lowest, highest, share)


def _show_search(reply: SearchReply) -> None:
    print_table(["", *(each.label for each in reply.compositions)], _search_rows(reply))
    print()
    if not reply.reached:
        print(say("cli.out_of_reach", target=reply.target), *reply.obstacles, sep="\n")
    basis = say("cli.by_equation", equation=reply.equation, model=reply.model)
    print(*reply.warnings, basis, sep="\n")


def _search_rows(reply: SearchReply) -> Iterator[list[str]]:
    found = reply.compositions
    for measurement in CHEMISTRY:
        yield [
            measurement.title,
            *(format_value(measurement, c.values[measurement.key]) for c in found),
        ]
    yield [say("column.score"), *(format_number(each.score, 2) for each in found)]
    yield [say("score.interval"), *(format_range(each.low, each.high) for each in found)]
    yield [say("cli.perturbed"), *(format_range(*sorted(each.perturbed)) for each in found)]
    for kind in found[0].other_models:
        scores = (format_number(each.other_models[kind], 2) for each in found)
        yield [say("capitalised", name=kind), *scores]
    if found[0].nearest:
        tasted = (", ".join(f"{real.score:g}" for real in each.nearest) for each in found)
        yield [say("cli.nearest"), *tasted]
