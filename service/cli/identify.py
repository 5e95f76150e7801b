"""`vinoscope identify`."""

from pathlib import Path
from typing import Annotated

import typer

from data.messages import say
from models.cultivar import CULTIVAR
from service import registry
from service.cli import cli
from service.cli.files import open_files, require_report_place
from service.cli.options import Columns, wrong_call
from service.cli.output import AsJson, DecimalComma, finish, report_option
from service.reports.options import ReportOptions
from service.tools.identify import Identified, identify, read_assays, read_prices


@cli.command("identify", help=say("help.identify"))
def run_identify(
    file: Annotated[Path, typer.Argument(help=say("help.identify.file"))],
    price: Annotated[
        list[str] | None, typer.Option(metavar="ASSAY=AMOUNT", help=say("help.identify.price"))
    ] = None,
    column: Columns = None,
    report: Annotated[Path | None, report_option(Identified.forms)] = None,
    decimal_comma: DecimalComma = False,
    as_json: AsJson = False,
) -> None:
    require_report_place(report, Identified.forms, [file])
    bundle = registry.active(CULTIVAR)
    measurements = bundle.model.measurements
    with wrong_call("--price"):
        prices = read_prices(measurements, price or ())
    table = read_assays(open_files({file: file.name}, column), measurements)
    identified = identify(bundle, table, prices)
    finish(identified, as_json, report, ReportOptions(decimal_comma=decimal_comma))
