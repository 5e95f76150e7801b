"""`vinoscope fining`."""

from pathlib import Path
from typing import Annotated

import typer

from data.messages import say
from data.tanks import VOLUME
from service.cli import cli
from service.cli.files import named_files, open_files, require_report_place
from service.cli.options import Columns, Margin, PathLength, QuantityOption, parsed_by
from service.cli.output import AsJson, DecimalComma, finish, report_option
from service.reports.options import ReportOptions
from service.tools.fining import Fined, fine, read_trial


@cli.command("fining", help=say("help.fining"))
def run_fining(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=say("help.fining.files"))],
    litres: Annotated[
        float | None,
        typer.Option(parser=parsed_by(VOLUME.parse), metavar="N", help=say("option.tank_litres")),
    ] = None,
    margin: Margin = None,
    path_mm: PathLength = None,
    quantity: QuantityOption = None,
    column: Columns = None,
    report: Annotated[Path | None, report_option(Fined.forms)] = None,
    decimal_comma: DecimalComma = False,
    as_json: AsJson = False,
) -> None:
    names = named_files(files)
    require_report_place(report, Fined.forms, names)
    trial = read_trial(open_files(names, column), path_mm, quantity)
    finish(fine(trial, margin, litres), as_json, report, ReportOptions(decimal_comma=decimal_comma))
