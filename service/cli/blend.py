"""`vinoscope blend`."""

from pathlib import Path
from typing import Annotated

import typer

from data.lab import parse_colour
from data.messages import say
from data.tanks import VOLUME, read_pairs
from service.cli import cli
from service.cli.files import named_files, open_files, require_report_place
from service.cli.options import (
    Columns,
    Margin,
    PathLength,
    QuantityOption,
    parsed_by,
    wrong_call,
)
from service.cli.output import AsJson, DecimalComma, finish, report_option
from service.reports.options import ReportOptions
from service.tools.blend import Blended, blend, question_of
from service.tools.tanks import read_tanks


@cli.command("blend", help=say("help.blend"))
def run_blend(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=say("help.blend.files"))],
    everything: Annotated[bool, typer.Option("--all", help=say("option.all"))] = False,
    target: Annotated[
        tuple[str, str, str] | None, typer.Option(metavar="L A B", help=say("option.target"))
    ] = None,
    litres: Annotated[
        float | None,
        typer.Option(parser=parsed_by(VOLUME.parse), metavar="N", help=say("option.litres")),
    ] = None,
    margin: Margin = None,
    volume: Annotated[
        list[str] | None, typer.Option(metavar="[TANK=]LITRES", help=say("help.blend.volume"))
    ] = None,
    lock: Annotated[
        list[str] | None, typer.Option(metavar="TANK=LOCK", help=say("help.blend.lock"))
    ] = None,
    path_mm: PathLength = None,
    quantity: QuantityOption = None,
    column: Columns = None,
    report: Annotated[Path | None, report_option(Blended.forms)] = None,
    decimal_comma: DecimalComma = False,
    as_json: AsJson = False,
) -> None:
    with wrong_call():
        question = question_of(everything, target and parse_colour(target), litres, margin)
    names = named_files(files)
    require_report_place(report, Blended.forms, names)
    sources = open_files(names, column)
    volumes, locks = read_pairs(volume or ()), read_pairs(lock or ())
    tanks = read_tanks(sources, volumes, locks, path_mm=path_mm, quantity=quantity)
    finish(blend(tanks, question), as_json, report, ReportOptions(decimal_comma=decimal_comma))
