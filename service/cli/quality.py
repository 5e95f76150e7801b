"""`vinoscope search`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from data.chemistry import CHEMISTRY, KEYS, format_value
from data.errors import InputError
from data.messages.numbers import format_number
from data.wine_quality import WineType
from models.quality.scorers import Scorer
from models.quality.search import TARGET, SearchLimits
from models.quality.uncertainty import format_range
from service.cli import cli
from service.cli.options import EquationName, wine_option
from service.cli.output import AsJson, print_reply, print_table
from service.tools.search import SearchReply, search_reply


@cli.command()
def search(
    target: Annotated[str, typer.Option(metavar="SCORE", help="The score to reach.")] = "10",
    wine: Annotated[WineType, wine_option("The type of wine.")] = WineType.RED,
    equation: Annotated[EquationName, typer.Option(help="The equation to search.")] = "published",
    within: Annotated[
        float, typer.Option(min=50, max=100, help="Go no further out than this % of real wines.")
    ] = 99,
    hold: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE|LOW:HIGH", help="Lock or bound: pH=3.3, alcohol=:13.5."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the most ordinary wines that an equation gives a target score."""
    try:
        goal, limits = TARGET.parse(target), _limits(wine, hold or [], within / 100)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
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
        print(f"The target of {reply.target:g} is out of reach.", *reply.obstacles, sep="\n")
    print(*reply.warnings, f"By the {reply.equation.label} of model {reply.model}.", sep="\n")


def _search_rows(reply: SearchReply) -> Iterator[list[str]]:
    found = reply.compositions
    for measurement in CHEMISTRY:
        yield [
            measurement.title,
            *(format_value(measurement, c.values[measurement.key]) for c in found),
        ]
    yield ["Score", *(format_number(each.score, 2) for each in found)]
    yield ["90 % interval", *(format_range(each.low, each.high) for each in found)]
    yield ["Values ±5 %", *(format_range(*sorted(each.perturbed)) for each in found)]
    for kind in found[0].other_models:
        yield [kind.label.capitalize(), *(format_number(c.other_models[kind], 2) for c in found)]
    if found[0].nearest:
        tasted = (", ".join(f"{real.score:g}" for real in each.nearest) for each in found)
        yield ["Nearest real wines", *tasted]
