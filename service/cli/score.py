"""`vinoscope score`."""

from pathlib import Path
from typing import Annotated

import typer

from data.messages import say
from data.quality_tables import TypeChoice
from data.wine_quality import WineType
from models.quality.scorers import Scorer
from service.cli import cli
from service.cli.files import open_files, require_report_place
from service.cli.options import Columns, EquationName, wine_option
from service.cli.output import AsJson, DecimalComma, finish, report_option
from service.reports.options import ReportOptions
from service.tools.score import Scored, read_analyses, score


@cli.command("score", help=say("help.score"))
def run_score(
    file: Annotated[Path, typer.Argument(help=say("help.score.file"))],
    wine: Annotated[WineType | None, wine_option(say("option.wine"))] = None,
    equation: Annotated[
        EquationName, typer.Option(help=say("option.equation"))
    ] = "cross-validated",
    column: Columns = None,
    report: Annotated[Path | None, report_option(Scored.forms)] = None,
    decimal_comma: DecimalComma = False,
    as_json: AsJson = False,
) -> None:
    require_report_place(report, Scored.forms, [file])
    choice = TypeChoice(wine)
    table = read_analyses(open_files({file: file.name}, column), choice)
    scored = score(table, Scorer(equation), wine or choice.default)
    finish(scored, as_json, report, ReportOptions(decimal_comma=decimal_comma))
