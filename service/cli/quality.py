"""`vinoscope score` and `vinoscope search`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from data.chemistry import CHEMISTRY, KEYS
from data.errors import InputError, Problem
from data.numbers import format_number
from data.uploads import Upload
from data.wine_quality import WineType
from models.quality.scorers import Kind
from models.quality.search import TARGET, Limits
from models.quality.uncertainty import format_range
from service.cli import cli
from service.cli.output import AsJson, finish, print_table, printable
from service.score import Batch, ScoreReply, read_files, score_batch
from service.score_table import HEADER, table_rows
from service.search import SearchReply, search_reply

Wine = Annotated[WineType, typer.Option(case_sensitive=False, help="The type of wine.")]
EquationName = Literal["published", "cross-validated"]


@cli.command()
def score(
    file: Annotated[Path, typer.Argument(help="A table of the eleven measurements.")],
    wine: Wine = WineType.RED,
    equation: Annotated[
        EquationName, typer.Option(help="The equation that says what pulls a score.")
    ] = "cross-validated",
    as_json: AsJson = False,
) -> None:
    """Predict the score that tasters would give each wine of a table."""
    try:
        batch = read_files([Upload.from_path(file)], wine)
    except InputError as error:
        batch = Batch([], [], [Problem(str(file), str(error))])
    finish(score_batch(batch, wine, Kind(equation)), as_json, _show_scores)


@cli.command()
def search(
    target: Annotated[str, typer.Option(metavar="SCORE", help="The score to reach.")] = "10",
    wine: Wine = WineType.RED,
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
        goal, limits = TARGET.parse(target), _limits(hold or [], within / 100)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    finish(search_reply(wine, Kind(equation), goal, limits), as_json, _show_search)


def _limits(holds: list[str], share: float) -> Limits:
    bounds: list[list[float | None]] = [[None, None] for _ in KEYS]
    for hold in holds:
        key, _, span = hold.partition("=")
        if key not in KEYS or not span.strip(":"):
            raise InputError(f"Write --hold like alcohol=12:13.5, with one of {', '.join(KEYS)}.")
        column, ends = KEYS.index(key), span.split(":", 1) if ":" in span else [span, span]
        for side, text in enumerate(ends):
            if text:
                bounds[column][side] = CHEMISTRY[column].parse(text)
    lowest, highest = zip(*bounds, strict=True)
    return Limits(lowest, highest, share)


def _show_scores(reply: ScoreReply) -> None:
    print_table(HEADER[:-1], (row[:-1] for row in table_rows(reply)))  # Warnings go below.
    for sample in reply.samples:
        for warning in sample.warnings:
            print(printable(f"{sample.name}: {warning}"))
    if reply.samples:
        print(f"\nScored as {reply.wine} wine by model {reply.model}.")


def _show_search(reply: SearchReply) -> None:
    print_table(["", *(each.label for each in reply.compositions)], _search_rows(reply))
    print()
    if not reply.reached:
        print(f"The target of {reply.target:g} is out of reach.", *reply.obstacles, sep="\n")
    print(*reply.warnings, f"By the {reply.equation.label} of model {reply.model}.", sep="\n")


def _search_rows(reply: SearchReply) -> Iterator[list[str]]:
    found = reply.compositions
    for measurement in CHEMISTRY:
        yield [measurement.title, *(measurement.format(c.values[measurement.key]) for c in found)]
    yield ["Score", *(format_number(each.score, 2) for each in found)]
    yield ["90 % interval", *(format_range(each.low, each.high) for each in found)]
    yield ["Values ±5 %", *(format_range(*sorted(each.perturbed)) for each in found)]
    for kind in found[0].other_models:
        yield [kind.label.capitalize(), *(format_number(c.other_models[kind], 2) for c in found)]
    if found[0].nearest:
        tasted = (", ".join(f"{real.score:g}" for real in each.nearest) for each in found)
        yield ["Nearest real wines", *tasted]
