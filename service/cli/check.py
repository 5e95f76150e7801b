"""`vinoscope check`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from data.errors import InputError, Problem
from data.lab import CONDITIONS, LAB, Lab
from data.messages.numbers import format_number, format_probability
from data.spectra.archives import is_clutter
from data.spectra.scan import PATH, Quantity
from data.styles import STYLES
from data.uploads import Upload
from service.cli import cli
from service.cli.output import AsJson, finish, print_table, printable
from service.reports import FORMATS, render
from service.tools.check import CheckedSample, CheckedWine, CheckReply, check_files, check_samples


def _path_length(text: str) -> float:
    try:
        return PATH.parse(text)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


@cli.command()
def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Spectra, L*a*b* tables, zips or folders."),
    ] = None,
    lab: Annotated[
        tuple[str, str, str] | None, typer.Option(metavar="L A B", help="L*, a* and b*.")
    ] = None,
    path_mm: Annotated[
        float | None,
        typer.Option(parser=_path_length, metavar="MM", help="The path of files that state none."),
    ] = None,
    quantity: Annotated[
        Quantity | None, typer.Option(case_sensitive=False, help="What unlabelled files hold.")
    ] = None,
    replicates: Annotated[
        Literal["suffix"] | None, typer.Option(help="Average names like tank4_1 and tank4_2.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write a .pdf, .xlsx or .csv report.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether wines look like a blanc de noir."""
    if bool(files) == bool(lab):
        raise typer.BadParameter("Give either files or --lab L A B.")
    if lab and (path_mm or quantity or replicates or report):
        raise typer.BadParameter("--path-mm, --quantity, --replicates and --report need files.")
    if lab:
        sample = {axis.key: text for axis, text in zip(LAB, lab, strict=True)}
        finish(check_samples([sample]), as_json, _show)
    names = _names(files or [])
    if report:
        _require_report_place(report, names)
    unread: list[Problem] = []
    judged = check_files(_uploads(names, unread), path_mm, quantity, replicates == "suffix")
    judged = replace(judged, problems=[*unread, *judged.problems])
    reply = CheckReply.of(judged)
    if report and judged.wines:
        try:
            report.write_bytes(render(judged, report.suffix[1:].casefold()))
        except (OSError, InputError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            reply.errors.append(Problem(str(report), f"{report} cannot be written: {cause}"))
    finish(reply, as_json, _show)


def _names(given: list[Path]) -> dict[Path, str]:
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
    # A name that is not valid text could be neither printed nor put in JSON.
    return {
        path: name.encode(errors="surrogateescape").decode(errors="replace")
        for path, name in names.items()
    }


def _uploads(names: dict[Path, str], unread: list[Problem]) -> Iterator[Upload]:
    for path, name in names.items():
        try:
            yield replace(Upload.from_path(path), name=name)
        except InputError as error:
            unread.append(Problem(str(path), str(error)))


def _require_report_place(report: Path, inputs: dict[Path, str]) -> None:
    if report.suffix[1:].casefold() not in FORMATS:
        raise typer.BadParameter("End its name in .pdf, .xlsx or .csv.", param_hint="--report")
    if report.resolve() in {path.resolve() for path in inputs}:
        raise typer.BadParameter(f"{report} is one of the files to read.", param_hint="--report")


def _show(reply: CheckReply) -> None:
    styles = [style.label.capitalize() for style in STYLES]
    header = ["Sample", *(axis.label for axis in LAB), "Verdict", *styles, "Paper's SVM"]
    header += ["Margin", "Aim for"]
    if any(isinstance(sample, CheckedWine) for sample in reply.samples):
        header += ["C*", "h", "Intensity", "Shade", "Scans", "Spread", "Path"]
    print_table(header, map(_row, reply.samples))
    for sample in reply.samples:
        for warning in sample.warnings:
            print(printable(f"{sample.name}: {warning}"))
    if reply.samples:
        print(f"\n{CONDITIONS}. Model {reply.model}. This is no official ruling.")


def _row(sample: CheckedSample) -> list[str]:
    chances = sample.probabilities
    cells = [
        sample.name,
        *(axis.format(getattr(sample, axis.key)) for axis in LAB),
        sample.label,
        *(format_probability(chances[style]) if chances else "" for style in STYLES),
        {True: "yes", False: "no", None: ""}[sample.published_svm],
        "" if sample.margin is None else format_number(sample.margin, 2),
        Lab(**vars(sample.advice)).text if sample.advice else "",
    ]
    if not isinstance(sample, CheckedWine):
        return cells
    figures = [(sample.chroma, 2), (sample.hue, 1), (sample.intensity, 3), (sample.shade, 2)]
    figures += [(len(sample.replicates), 0), (sample.spread, 2)]
    shown = ["" if value is None else format_number(value, places) for value, places in figures]
    return [*cells, *shown, sample.path]
