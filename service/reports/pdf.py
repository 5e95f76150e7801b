"""The report as a PDF: a summary, a page a wine, and the method."""

from collections import Counter
from collections.abc import Sequence

from data.lab import CONDITIONS, LAB
from data.messages import say
from data.messages.numbers import format_number
from data.spectra.colorimetry import FIGURES
from models.colour.batch.wine import Wine, simulated_share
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
_SUMMARY_FIGURES = 4


def batch_pdf(report: Report) -> bytes:
    """The document. One wine alone needs no summary."""
    foot = say("report.foot", conditions=CONDITIONS, model=report.bundle.version, day=report.day)
    paper = Paper(say("report.title"), foot)
    if len(report.wines) > 1:
        _summary(paper, report)
        _not_judged(paper, report)
    for number, wine in enumerate(report.wines, start=1):
        if len(report.wines) > 1:
            paper.turn()
        place = say("report.wine_of", number=number, total=len(report.wines))
        _wine_page(
            paper,
            report.bundle.model,
            wine,
            place if len(report.wines) > 1 else say("report.title"),
        )
    if len(report.wines) > 1:
        paper.turn()
    else:
        _not_judged(paper, report)
    paper.need(180)
    paper.heading(say("report.method"))
    for heading, text in report.method.items():
        paper.paragraph(str(heading), Type(7, bold=True), after=0)
        paper.paragraph(str(text), Type(7))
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
    _title(paper, f"Vinoscope · {report.day}", say("report.title"), wines)
    counts: list[tuple[str, int]] = Counter(wine.status for wine in wines).most_common()
    counts += [(say("table.not_judged"), len(report.problems))] if report.problems else []
    tally = " · ".join(f"{status}: {count}".replace(" ", "\u00a0") for status, count in counts)
    _box(paper, report.headline, tally, ACCENT)
    if coloured := [wine for wine in wines if wine.check.has_colour]:
        _batch_charts(paper, report.bundle.model, coloured)
    paper.y -= 6
    columns = [
        PrintedColumn("", 14),
        PrintedColumn(say("column.wine"), 123),
        PrintedColumn(say("column.verdict"), 94),
        *(PrintedColumn(each.label, 38, right=True) for each in FIGURES[:_SUMMARY_FIGURES]),
        PrintedColumn("", 12),
        PrintedColumn(say("report.path"), 104),
    ]
    rows = (
        [
            "",
            w.name,
            w.status + " †" * bool(w.warnings),
            *list(w.figures.values())[:_SUMMARY_FIGURES],
            "",
            w.path,
        ]
        for w in wines
    )
    paper.table(columns, rows, lambda index, y: _swatch(paper, wines[index], LEFT, y + 3.2, 9))
    if any(wine.warnings for wine in wines):
        paper.paragraph(say("report.see_remarks"), SMALL)
    if any(wine.error for wine in wines):
        paper.paragraph(say("report.estimates"), SMALL)


def _batch_charts(paper: Paper, model: ColourModel, wines: Sequence[Wine]) -> None:
    spectra = any(wine.spectrum is not None for wine in wines)
    charts.batch_plane(paper, LEFT, _HALF if spectra else WIDTH, model, wines)
    if spectra:
        charts.spectra_chart(paper, RIGHT - _HALF, _HALF, wines)
    paper.y -= charts.HEIGHT
    charts.key(paper, LEFT + 20)
    if any(wine.check.probabilities is None for wine in wines):
        paper.paragraph(say("report.rings"), SMALL, 20, 0)


def _not_judged(paper: Paper, report: Report) -> None:
    if report.problems:
        paper.heading(say("table.not_judged"))
    for problem in report.problems[:_MOST_LISTED]:
        paper.paragraph(str(problem), Type(8), after=3)
    if (more := len(report.problems) - _MOST_LISTED) > 0:
        paper.paragraph(say("report.more_refused", more=more), SMALL)


def _wine_page(paper: Paper, model: ColourModel, wine: Wine, place: str) -> None:
    check = wine.check
    _swatch(paper, wine, RIGHT - 44, paper.y - 46, 44)
    _title(paper, place, wine.name, [wine])
    paper.paragraph(wine.how_read, Type(8, MUTED), after=2)
    tone = _GOOD if wine.clear_of_rose else _BAD if check.verdict is Verdict.ROSE else _CAUTION
    _box(paper, wine.headline, wine.explanation, tone)
    _figures(
        paper, {label: text for label, text in wine.figures.items() if text != "–"}, len(FIGURES)
    )
    if check.probabilities and not wine.if_1mm:
        _figures(paper, check.figures, len(FIGURES))
    if check.has_colour:
        charts.wine_plane(paper, LEFT, WIDTH if wine.spectrum is None else _HALF, model, wine)
        if wine.spectrum is not None:
            charts.spectra_chart(paper, RIGHT - _HALF, _HALF, [wine])
        paper.y -= charts.HEIGHT
        charts.key(paper, LEFT + 20)
    if wine.warnings or wine.notes:
        paper.heading(say("column.remarks"))
    for remark in (*wine.warnings, *wine.notes):
        paper.paragraph(remark, Type(8.5), after=2)
    if wine.spread is not None:
        paper.heading(say("report.replicates", count=len(wine.replicates), spread=wine.spread))
        _replicates(paper, wine)


def _replicates(paper: Paper, wine: Wine) -> None:
    columns = [
        PrintedColumn(say("column.scan"), 205),
        *(PrintedColumn(axis.label, 38, right=True) for axis in LAB),
        PrintedColumn("ΔE*ab", 44, right=True),
        PrintedColumn("", 14),
        PrintedColumn(say("column.verdict"), 122),
    ]
    rows = (
        [
            each.scan.name,
            *(format_number(value, 2) for value in (*each.check.colour, each.distance)),
            "",
            each.status,
        ]
        for each in wine.replicates[:_MOST_LISTED]
        if each.check.has_colour
    )
    paper.table(columns, rows)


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
    if not wine.check.has_colour:
        return
    paper.canvas.setFillColor(wine.check.colour.hex)
    paper.canvas.setStrokeColor("#c9beb2")
    paper.canvas.setLineWidth(0.5)
    paper.canvas.roundRect(x, y, size, size, size / 5, stroke=1, fill=1)
