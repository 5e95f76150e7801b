"""The report as a PDF: a summary, a page a wine, and the method."""

from collections import Counter
from collections.abc import Sequence

from data.errors import InputError
from data.lab import CONDITIONS, LAB
from data.limits import BATCH_SIZE
from data.messages.numbers import format_number
from models.colour.batch.wine import FIGURES, Wine, simulated_share
from models.colour.model import ColourModel
from models.colour.verdict import Verdict
from service.reports import charts
from service.reports.content import Report
from service.reports.paper import (
    ACCENT,
    BODY,
    LEFT,
    MUTED,
    RIGHT,
    SMALL,
    WIDTH,
    Paper,
    PrintedColumn,
    Type,
)

_GOOD, _CAUTION, _BAD = "#1d6a4f", "#8a5a00", "#b02a2a"
_TITLE = Type(20, bold=True)
_HALF = (WIDTH - 22) / 2
_MOST_LISTED = 200
_SUMMARY = [
    PrintedColumn("", 14),
    PrintedColumn("Wine", 139),
    PrintedColumn("Verdict", 94),
    *(PrintedColumn(label, 34, right=True) for label in list(FIGURES)[:4]),
    PrintedColumn("", 12),
    PrintedColumn("Path", 104),
]
_SCANS = [
    PrintedColumn("Scan", 205),
    *(PrintedColumn(axis.label, 38, right=True) for axis in LAB),
    PrintedColumn("ΔE*ab", 44, right=True),
    PrintedColumn("", 14),
    PrintedColumn("Verdict", 122),
]


def batch_pdf(report: Report) -> bytes:
    """The document. One wine alone needs no summary."""
    if len(report.wines) > BATCH_SIZE:
        raise InputError(
            f"The limit is {BATCH_SIZE:,} wines a PDF. Choose fewer, or take Excel or CSV."
        )
    foot = f"{CONDITIONS} · Model {report.bundle.version} · {report.day} · No official ruling"
    paper = Paper("Wine colour report", foot)
    if len(report.wines) > 1:
        _summary(paper, report)
        _not_judged(paper, report)
    for number, wine in enumerate(report.wines, start=1):
        if len(report.wines) > 1:
            paper.turn()
        place = (
            f"Wine {number} of {len(report.wines)}"
            if len(report.wines) > 1
            else "Wine colour report"
        )
        _wine_page(paper, report.bundle.model, wine, place)
    if len(report.wines) > 1:
        paper.turn()
    else:
        _not_judged(paper, report)
    paper.need(180)
    paper.heading("Method")
    for heading, text in report.method.items():
        paper.paragraph(heading, Type(8, bold=True), after=0)
        paper.paragraph(text, Type(8))
    return paper.finish()


def _title(paper: Paper, above: str, title: str, wines: Sequence[Wine]) -> None:
    paper.paragraph(above.upper(), Type(7.5, ACCENT, bold=True), after=1)
    paper.canvas.bookmarkPage(above)
    paper.canvas.addOutlineEntry(title, above)
    for line in paper.lines(title, _TITLE, WIDTH - 60)[:4]:
        paper.paragraph(line, _TITLE, after=0)
    paper.y -= 3
    if simulated := sum(wine.simulated for wine in wines):
        paper.paragraph(
            simulated_share(simulated, len(wines)), Type(9, _CAUTION, bold=True), after=2
        )


def _summary(paper: Paper, report: Report) -> None:
    wines = report.wines
    _title(paper, f"Vinoscope · {report.day}", "Wine colour report", wines)
    counts = [f"{status}: {n}" for status, n in Counter(w.status for w in wines).most_common()]
    refused = [f"Not judged: {len(report.problems)}"] if report.problems else []
    _box(
        paper,
        report.headline,
        " · ".join(each.replace(" ", "\u00a0") for each in counts + refused),
        ACCENT,
    )
    spectra = any(wine.spectrum is not None for wine in wines)
    charts.batch_plane(paper, LEFT, _HALF if spectra else WIDTH, report.bundle.model, wines)
    if spectra:
        charts.spectra_chart(paper, RIGHT - _HALF, _HALF, wines)
    paper.y -= charts.HEIGHT
    charts.key(paper, LEFT + 20)
    if any(wine.check.probabilities is None for wine in wines):
        paper.paragraph(
            "Wines out of range are rings, and may lie outside the chart.", SMALL, 20, 0
        )
    paper.y -= 6
    rows = (
        ["", w.name, w.status + " †" * bool(w.warnings), *list(w.figures.values())[:4], "", w.path]
        for w in wines
    )
    paper.table(_SUMMARY, rows, lambda index, y: _swatch(paper, wines[index], LEFT, y + 3.2, 9))
    if any(wine.warnings for wine in wines):
        paper.paragraph("† See the remarks on the wine's page.", SMALL)


def _not_judged(paper: Paper, report: Report) -> None:
    if report.problems:
        paper.heading("Not judged")
    for problem in report.problems[:_MOST_LISTED]:
        paper.paragraph(str(problem), Type(8), after=3)
    if (more := len(report.problems) - _MOST_LISTED) > 0:
        paper.paragraph(f"And {more:,} more, which the Excel and CSV reports list.", SMALL)


def _wine_page(paper: Paper, model: ColourModel, wine: Wine, place: str) -> None:
    check = wine.check
    _swatch(paper, wine, RIGHT - 44, paper.y - 46, 44)
    _title(paper, place, wine.name, [wine])
    paper.paragraph(f"Path length {wine.path}. Read as {wine.quantity}.", Type(8, MUTED), after=2)
    tone = _GOOD if wine.clear_of_rose else _BAD if check.verdict is Verdict.ROSE else _CAUTION
    _box(paper, wine.headline, wine.explanation, tone)
    _figures(
        paper, {label: text for label, text in wine.figures.items() if text != "–"}, len(FIGURES)
    )
    if check.probabilities and not wine.if_1mm:
        _figures(paper, check.figures, len(FIGURES))
    charts.wine_plane(paper, LEFT, WIDTH if wine.spectrum is None else _HALF, model, wine)
    if wine.spectrum is not None:
        charts.spectra_chart(paper, RIGHT - _HALF, _HALF, [wine])
    paper.y -= charts.HEIGHT
    charts.key(paper, LEFT + 20)
    if wine.warnings or wine.notes:
        paper.heading("Remarks")
    for remark in (*wine.warnings, *wine.notes):
        paper.paragraph(remark, Type(8.5), after=2)
    if wine.spread is not None:
        paper.heading(
            f"{len(wine.replicates)} replicates, within ΔE*ab {wine.spread:.2f} of their mean"
        )
        rows = (
            [
                each.scan.name,
                *(format_number(value, 2) for value in (*each.check.colour, each.distance)),
                "",
                wine.status_of(each),
            ]
            for each in wine.replicates[:_MOST_LISTED]
        )
        paper.table(_SCANS, rows)


def _box(paper: Paper, headline: str, text: str, tone: str) -> None:
    height = 42 + 1.45 * BODY.size * len(paper.lines(text, BODY, WIDTH - 28))
    paper.y -= 8
    paper.canvas.setFillColor(tone, alpha=0.07)
    paper.canvas.roundRect(LEFT, paper.y - height, WIDTH, height, 7, stroke=0, fill=1)
    paper.canvas.setFillAlpha(1)
    paper.y -= 10
    paper.paragraph(headline, Type(14, tone, bold=True), indent=14, after=1)
    paper.paragraph(text, indent=14, after=22)


def _figures(paper: Paper, figures: dict[str, str], across: int) -> None:
    for at, (label, text) in enumerate(figures.items()):
        paper.write(LEFT + at * WIDTH / across, paper.y - 8, label, SMALL)
        paper.write(LEFT + at * WIDTH / across, paper.y - 24, text, Type(12))
    paper.y -= 38


def _swatch(paper: Paper, wine: Wine, x: float, y: float, size: float) -> None:
    paper.canvas.setFillColor(wine.check.colour.hex)
    paper.canvas.setStrokeColor("#c9beb2")
    paper.canvas.setLineWidth(0.5)
    paper.canvas.roundRect(x, y, size, size, size / 5, stroke=1, fill=1)
