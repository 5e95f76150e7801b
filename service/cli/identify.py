"""`vinoscope identify`."""

from pathlib import Path
from typing import Annotated

import typer

from data.errors import InputError, Problem
from data.messages.numbers import format_probability
from data.uploads import Upload
from models.cultivar import CULTIVAR
from service import registry
from service.cli import cli
from service.cli.output import AsJson, finish, print_table
from service.tools.identify import IdentifiedSample, IdentifyReply, identify_files, read_prices


@cli.command()
def identify(
    file: Annotated[Path, typer.Argument(help="A table with any of the measurements.")],
    price: Annotated[
        list[str] | None,
        typer.Option(metavar="ASSAY=AMOUNT", help="An assay's price, if not 10. May be repeated."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Name each wine's cultivar, and the assay to run next."""
    bundle = registry.active(CULTIVAR)
    try:
        prices = read_prices(bundle.model.measurements, price or ())
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--price") from None
    try:
        reply = identify_files(bundle, [Upload.from_path(file)], prices)
    except InputError as error:
        refused = [Problem(str(file), str(error))]
        reply = IdentifyReply(model=bundle.version, samples=[], errors=refused)
    finish(reply, as_json, _show)


def _show(reply: IdentifyReply) -> None:
    header = ["Sample", "Cultivar", "Probability", "Next assay", "Spoke for it", "Note"]
    print_table(header, map(_row, reply.samples))
    if reply.samples:
        known = next((each.probabilities for each in reply.samples if each.probabilities), None)
        among = f" It chooses only among {', '.join(known)}." if known else ""
        print(f"\nModel {reply.model}.{among}")


def _row(sample: IdentifiedSample) -> list[str]:
    return [
        sample.name,
        sample.cultivar or "none",
        format_probability(max(sample.probabilities.values())) if sample.probabilities else "",
        sample.next_assay or "",
        ", ".join(sample.spoke_for),
        " ".join(sample.warnings),
    ]
