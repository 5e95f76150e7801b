"""`vinoscope check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from data.disk import valid_name
from data.lab import LAB
from data.messages import say
from data.spectra.dilution import parse_dilution
from data.spectra.patterns import Pattern
from data.spectra.roles import Role
from data.tables import Source
from models.colour.batch.references import parse_roles, parse_standard
from service.cli import cli
from service.cli.files import named_files, open_files, require_report_place
from service.cli.options import (
    Columns,
    PathLength,
    QuantityOption,
    parsed_by,
    wrong_call,
)
from service.cli.output import AsJson, DecimalComma, finish, report_option
from service.reports.letterhead import Letterhead
from service.reports.numbering import parse_report_number
from service.reports.options import ReportOptions
from service.tools.check import Checked, check_day, read_colours


@cli.command("check", help=say("help.check"))
def run_check(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help=say("help.check.files"))
    ] = None,
    lab: Annotated[
        tuple[str, str, str] | None, typer.Option(metavar="L A B", help=say("help.check.lab"))
    ] = None,
    path_mm: PathLength = None,
    quantity: QuantityOption = None,
    replicates: Annotated[
        Literal["suffix"] | None, typer.Option(help=say("option.replicates"))
    ] = None,
    pattern: Annotated[
        Pattern | None,
        typer.Option(parser=parsed_by(Pattern.parse), metavar="TEXT", help=say("option.pattern")),
    ] = None,
    dilution: Annotated[
        float | None,
        typer.Option(parser=parsed_by(parse_dilution), metavar="N", help=say("option.dilution")),
    ] = None,
    blank: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help=say("help.check.blank"))
    ] = None,
    role: Annotated[
        list[str] | None, typer.Option(metavar="NAME=ROLE", help=say("option.role"))
    ] = None,
    control_target: Annotated[
        tuple[str, str, str] | None,
        typer.Option(metavar="L A B", help=say("option.control_target")),
    ] = None,
    control_tolerance: Annotated[
        str, typer.Option(metavar="N", show_default=False, help=say("option.control_tolerance"))
    ] = "",
    target: Annotated[
        str, typer.Option(metavar="NAME", show_default=False, help=say("option.target_wine"))
    ] = "",
    column: Columns = None,
    report: Annotated[Path | None, report_option(Checked.forms)] = None,
    letterhead: Annotated[
        str,
        typer.Option(metavar="FILE", envvar="VINOSCOPE_LETTERHEAD", help=say("help.letterhead")),
    ] = "",
    report_number: Annotated[
        str,
        typer.Option(
            parser=parsed_by(parse_report_number), metavar="TEXT", help=say("option.report_number")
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
    of_a_day = dilution or blank or role or control_target or control_tolerance or target
    if lab and (path_mm or quantity or replicates or pattern or column or of_a_day):
        raise typer.BadParameter(say("cli.options_need_files"))
    with wrong_call():
        roles = parse_roles(role or ())
        standard = parse_standard(control_target or (), control_tolerance)
    names, blanks = _with_blanks(named_files(files or []), blank or [])
    require_report_place(report, Checked.forms, names)
    lab_head = (
        parsed_by(Letterhead.from_file)(letterhead) if report and letterhead else Letterhead()
    )
    options = ReportOptions(lab_head, report_number, wine_pages, decimal_comma)
    sources: Sequence[Source] = open_files(names, column)
    if lab:
        sources = [[{axis.key: text for axis, text in zip(LAB, lab, strict=True)}]]
    scans = read_colours(sources, path_mm, quantity, replicates == "suffix", pattern)
    roles = dict.fromkeys(blanks, Role.BLANK) | roles
    finish(check_day(scans, roles, standard, target, dilution), as_json, report, options)


def _with_blanks(names: dict[Path, str], blanks: list[Path]) -> tuple[dict[Path, str], list[str]]:
    """All the files, and the names of the blanks. One that is among the others is read once.

    A blank that is no file is the name of a scan.
    """
    names, known = dict(names), {path.resolve(): name for path, name in names.items()}
    found = [valid_name(each.as_posix()) for each in blanks if not each.exists()]
    for path, name in named_files(list(filter(Path.exists, blanks))).items():
        if path.resolve() not in known:
            known[path.resolve()] = names[path] = str(path) if name in names.values() else name
        found.append(known[path.resolve()])
    return names, found
