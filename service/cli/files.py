"""The files that a command is given, and the report that it writes."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from data.disk import valid_name, writing_to
from data.errors import InputError, Problem
from data.messages import Message, say
from data.spectra.archives import is_clutter
from data.uploads import Upload
from service.cli.options import mapping_of
from service.reports.options import ReportOptions
from service.tools.result import Result


class Written(NamedTuple):
    """Why a report was not written, or what to know of the one that was."""

    problems: Sequence[Problem] = ()
    cautions: Sequence[Message] = ()


def named_files(given: Sequence[Path]) -> dict[Path, str]:
    """Each file's name in the results, with its folder where that tells files apart."""
    counts = Counter(path.name for path in set(given))
    names: dict[Path, str] = {}
    for path in given:
        inside = [each.relative_to(path) for each in sorted(path.rglob("*")) if each.is_file()]
        names |= {
            path / each: each.as_posix() for each in inside if not is_clutter(each.as_posix())
        }
        if not inside:
            names[path] = path.name if counts[path.name] == 1 else f"{path.parent.name}/{path.name}"
    return {path: valid_name(name) for path, name in names.items()}


def open_files(names: Mapping[Path, str], columns: list[str] | None) -> list[Upload | Problem]:
    """Each file under its name and with the `--column` options, or why it cannot be read."""
    mapping = mapping_of(columns)
    return [_opened(path, valid_name(name), mapping) for path, name in names.items()]


def require_report_place(
    report: Path | None, forms: Sequence[str], inputs: Collection[Path]
) -> None:
    """Refuse the call before any work is done, and before any input is overwritten."""
    if report and _form(report) not in forms:
        endings = [f".{form}" for form in forms]
        raise typer.BadParameter(say("cli.report_ending", endings=endings), param_hint="--report")
    if report and report.resolve() in {path.resolve() for path in inputs}:
        raise typer.BadParameter(say("cli.report_is_input", path=report), param_hint="--report")


def write_report(result: Result, report: Path | None, options: ReportOptions) -> Written:
    """Write the report, if one was asked for and any wine was answered."""
    if not report or not len(result):
        return Written()
    try:
        with writing_to(report):
            issued = result.issue(_form(report), options)
            with report.open("wb") as file:
                file.writelines(issued.chunks)
    except InputError as error:
        return Written([Problem(str(report), error.message)])
    return Written(cautions=issued.cautions)


def _opened(path: Path, name: str, mapping: Mapping[str, str]) -> Upload | Problem:
    try:
        return replace(Upload.from_path(path), name=name, mapping=mapping)
    except InputError as error:
        return Problem(valid_name(str(path)), error.message)


def _form(report: Path) -> str:
    return report.suffix[1:].casefold()
