"""`vinoscope check`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from data.lab import LAB
from data.messages import say
from data.spectra.patterns import Pattern
from data.spectra.scan import PATH, Quantity
from data.tables import Source
from service.cli import cli
from service.cli.files import named_files, opened, require_report_place
from service.cli.options import Columns, mapping_of, parsed_by
from service.cli.output import AsJson, DecimalComma, finish, report_option
from service.reports.letterhead import Letterhead
from service.reports.numbering import read_number
from service.reports.options import ReportOptions
from service.tools.check import Checked, check, read_colours


@cli.command("check", help=say("help.check"))
def run_check(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help=say("help.check.files"))
    ] = None,
    lab: Annotated[
        tuple[str, str, str] | None, typer.Option(metavar="L A B", help=say("help.check.lab"))
    ] = None,
    path_mm: Annotated[
        float | None,
        typer.Option(parser=parsed_by(PATH.parse), metavar="MM", help=say("option.path_mm")),
    ] = None,
    quantity: Annotated[
        Quantity | None, typer.Option(case_sensitive=False, help=say("option.quantity"))
    ] = None,
    replicates: Annotated[
        Literal["suffix"] | None, typer.Option(help=say("option.replicates"))
    ] = None,
    pattern: Annotated[
        Pattern | None,
        typer.Option(parser=parsed_by(Pattern.parse), metavar="TEXT", help=say("option.pattern")),
    ] = None,
    column: Columns = None,
    report: Annotated[Path | None, report_option(Checked.forms)] = None,
    letterhead: Annotated[
        str,
        typer.Option(metavar="FILE", envvar="VINOSCOPE_LETTERHEAD", help=say("help.letterhead")),
    ] = "",
    report_number: Annotated[
        str,
        typer.Option(
            parser=parsed_by(read_number), metavar="TEXT", help=say("option.report_number")
        ),
    ] = "",
    wine_pages: Annotated[
        bool, typer.Option("--wine-pages", help=say("option.wine_pages"))
    ] = False,
    decimal_comma: DecimalComma = False,
    as_json: AsJson = False,
) -> None:
    if bool(files) == bool(lab):
        raise typer.BadParameter(say("cli.files_or_lab"))
    if lab and (path_mm or quantity or replicates or pattern or column):
        raise typer.BadParameter(say("cli.options_need_files"))
    names = named_files(files or [])
    require_report_place(report, Checked.forms, names)
    lab_head = (
        parsed_by(Letterhead.from_file)(letterhead) if report and letterhead else Letterhead()
    )
    options = ReportOptions(lab_head, report_number, wine_pages, decimal_comma)
    sources: list[Source] = [opened(path, mapping_of(column), name) for path, name in names.items()]
    if lab:
        sources = [[{axis.key: text for axis, text in zip(LAB, lab, strict=True)}]]
    scans = read_colours(sources, path_mm, quantity, replicates == "suffix", pattern)
    finish(check(scans), as_json, report, options)
