"""Wines on paper: many as a table, or one at length."""

from collections.abc import Mapping, Sequence

from data.dates import format_stated
from data.details import Details
from data.lab import LAB
from data.messages import say
from data.messages.numbers import format_number
from models.colour.batch.wine import Wine
from models.colour.verdict import Verdict, VerdictLabel
from service.reports import charts
from service.reports.content import Report
from service.reports.paper import (
    BODY,
    INK,
    LEFT,
    MUTED,
    RIGHT,
    SMALL,
    WIDTH,
    Paper,
    PrintedColumn,
    Type,
)

CAUTION = "#8a5a00"
MOST_LISTED = 200

_GOOD, _BAD = "#1d6a4f", "#b02a2a"
_HEAD, _NAME, _FIGURE = Type(7, MUTED, bold=True), Type(8.5, bold=True), Type(8)
_REMARK, _HOW = Type(7.5), Type(7, MUTED)
_NARROWEST_NAME, _WIDEST_HEAD = 100, 42
_FIGURES_ACROSS = 8
_UNKNOWN = "–"


def wine_table(paper: Paper, report: Report) -> None:
    """Each wine's name and figures, and below them how it was measured and what was found."""
    figures = [wine.figures for wine in report.wines]
    heads = {label: paper.lines(label, _HEAD, _WIDEST_HEAD) for label in set().union(*figures)}
    widths = _widths(figures, heads)
    indent = 22 + _HOW.width(str(len(figures)))
    room = WIDTH - indent - sum(widths.values())
    for at, (wine, details) in enumerate(zip(report.wines, report.details, strict=True)):
        how = _how_measured(report, wine, details)
        # Among a client's wines a rosé is no failed blanc de noir, and needs no advice.
        outlook = "" if wine.label is VerdictLabel.ROSE else wine.outlook
        said = list(filter(None, [outlook, *wine.alerts, *wine.notes]))
        name = paper.lines(wine.name, _NAME, room)
        lines = [(line, _HOW) for line in paper.lines(how, _HOW, WIDTH - indent)]
        lines.append((wine.status, Type(7.5, _tone(wine), bold=True)))
        if said:
            lines += [(s, _REMARK) for s in paper.lines(" ".join(said), _REMARK, WIDTH - indent)]
        height = 8 + len(name) * _NAME.leading + sum(look.leading for _, look in lines[:12])
        if paper.need(height + 24 * (not at)) or not at:
            _head(paper, indent, heads, widths)
        paper.y -= 4
        paper.write(LEFT, paper.y - 9.3, str(at + 1), _HOW)
        _swatch(paper, wine, LEFT + indent - 17, paper.y - 12.5, 11)
        _across(paper, paper.y - 9.3, figures[at], widths, _FIGURE)
        for line, look in [*((each, _NAME) for each in name), *lines]:
            paper.line(line, look, indent)
        paper.y -= 4
        paper.rule(paper.y)
    paper.y -= 4
    if any(wine.error for wine in report.wines):
        paper.paragraph(say("report.estimates"), SMALL)


def one_wine(paper: Paper, report: Report, at: int, size: float) -> None:
    """All that is known of a wine, under its name in type of this size."""
    wine, look = report.wines[at], Type(size, bold=True)
    _swatch(paper, wine, RIGHT - 2 * size, paper.y - 2.1 * size, 2 * size)
    paper.y = paper.block(LEFT, paper.y, wine.name, look, WIDTH - 3 * size)
    how = _how_measured(report, wine, report.details[at], at_length=True)
    paper.y = paper.block(LEFT, paper.y, how, SMALL, WIDTH - 3 * size)
    if wine.control_failed:
        box(paper, VerdictLabel.CONTROL_FAILED.label, say("fault.control_failed"), _BAD)
    box(paper, wine.headline, wine.explanation, _tone(wine))
    _figures(paper, {label: text for label, text in wine.figures.items() if text != _UNKNOWN})
    if chances := wine.check.chances if wine.is_settled else {}:
        listed = [f"{style} {chance}" for style, chance in chances.items()]
        paper.paragraph(say("report.chances", chances=listed), SMALL, after=0)
    for remark in (*wine.warnings, *wine.notes):
        paper.paragraph(remark, Type(8), after=1)
    charts.of_wines(paper, report.bundle.model, [wine])
    if wine.spread is not None:
        paper.heading(say("report.replicates", count=len(wine.replicates), spread=wine.spread))
        _replicates(paper, report, wine)


def box(paper: Paper, headline: str, text: str, tone: str) -> None:
    """An answer, on a tint."""
    look, width = Type(11.5, tone, bold=True), WIDTH - 24
    height = 14 + sum(
        each.leading * len(paper.lines(words, each, width))
        for words, each in ((headline, look), (text, BODY))
    )
    paper.y -= 6
    paper.canvas.setFillColor(tone, alpha=0.07)
    paper.canvas.roundRect(LEFT, paper.y - height, WIDTH, height, 5, stroke=0, fill=1)
    paper.canvas.setFillAlpha(1)
    below = paper.block(LEFT + 12, paper.y - 6, headline, look, width)
    paper.block(LEFT + 12, below, text, BODY, width)
    paper.y -= height + 5


def _tone(wine: Wine) -> str:
    if wine.clear_of_rose:
        return _GOOD
    if wine.check.probabilities is None:
        return INK
    return _BAD if wine.check.verdict is Verdict.ROSE else CAUTION


def _how_measured(report: Report, wine: Wine, details: Details, at_length: bool = False) -> str:
    parts = [
        details.sample_number and say("report.sample", number=details.sample_number),
        (details.client or say("report.no_client")) if len(report.clients) > 1 else "",
        details.date and say("report.measured_on", date=format_stated(details.date)),
        wine.how_read if at_length else say("report.path", path=wine.path),
    ]
    if wine.spread is not None and not at_length:
        parts.append(say("report.replicates", count=len(wine.replicates), spread=wine.spread))
    return " · ".join(filter(None, parts))


def _head(
    paper: Paper, indent: float, heads: Mapping[str, list[str]], widths: Mapping[str, float]
) -> None:
    paper.y -= 7
    for at in range(-max(map(len, heads.values())), 0):
        paper.y -= 9
        line = {label: lines[at] if -at <= len(lines) else "" for label, lines in heads.items()}
        _across(paper, paper.y + 5, line, widths, _HEAD)
    paper.write(LEFT + indent, paper.y + 5, say("column.wine"), _HEAD)
    paper.rule(paper.y, MUTED)


def _widths(
    figures: Sequence[Mapping[str, str]], heads: Mapping[str, list[str]]
) -> dict[str, float]:
    """A column for each figure that any wine has, with as much air as the names leave."""
    cells: dict[str, set[str]] = {}
    for own in figures:
        for label, text in own.items():
            cells.setdefault(label, set()).add(text)
    needed = {
        label: max(*map(_HEAD.width, heads[label]), _FIGURE.width(max(texts, key=len)))
        for label, texts in cells.items()
        if texts != {_UNKNOWN}
    }
    air = (WIDTH - 40 - _NARROWEST_NAME - sum(needed.values())) / (len(needed) or 1)
    return {label: width + min(max(air, 4), 14) for label, width in needed.items()}


def _across(
    paper: Paper, y: float, texts: Mapping[str, str], widths: Mapping[str, float], look: Type
) -> None:
    x = RIGHT - sum(widths.values())
    for label, width in widths.items():
        x += width
        paper.write(x, y, texts.get(label, _UNKNOWN), look, align=1)


def _figures(paper: Paper, figures: Mapping[str, str]) -> None:
    for at, (label, text) in enumerate(figures.items()):
        paper.y -= 30 * (at % _FIGURES_ACROSS == 0)
        x = LEFT + at % _FIGURES_ACROSS * WIDTH / _FIGURES_ACROSS
        paper.write(x, paper.y + 20, label, SMALL)
        paper.write(x, paper.y + 6, text, Type(11))


def _replicates(paper: Paper, report: Report, wine: Wine) -> None:
    columns = [
        PrintedColumn(say("column.scan"), 205, wraps=True),
        *(PrintedColumn(axis.label, 38, right=True) for axis in LAB),
        PrintedColumn("ΔE*ab", 44, right=True),
        PrintedColumn("", 14),
        PrintedColumn(say("column.verdict"), 122, wraps=True),
    ]
    rows = (
        [
            report.discretion.text(each.scan.name),
            *(format_number(value, 2) for value in (*each.check.colour, each.distance)),
            "",
            each.status,
        ]
        for each in wine.replicates[:MOST_LISTED]
        if each.check.has_colour
    )
    paper.table(columns, rows)


def _swatch(paper: Paper, wine: Wine, x: float, y: float, size: float) -> None:
    if not wine.check.has_colour:
        return
    paper.canvas.setFillColor(wine.check.colour.hex)
    paper.canvas.setStrokeColor("#c9beb2")
    paper.canvas.setLineWidth(0.5)
    paper.canvas.roundRect(x, y, size, size, size / 5, stroke=1, fill=1)
