"""A lot's history as a PDF."""

from datetime import date

import numpy as np

from data.arrays import FloatArray
from data.lab import CONDITIONS, LAB
from data.messages import say
from data.messages.numbers import format_date, format_number
from models.colour.verdict import NO_RULING, Verdict
from service.reports import charts
from service.reports.paper import (
    ACCENT,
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
from service.tools.lots import words
from service.tools.lots.views import LotHistory

_HALF = (WIDTH - 22) / 2


def lot_pdf(history: LotHistory) -> bytes:
    """Where the lot stands, its two charts, its score, its measurements and its events."""
    lot = history.lot
    foot = say("report.foot", conditions=CONDITIONS, model=history.bundle.version, day=date.today())
    paper = Paper(lot.name, foot)
    paper.paragraph(words.about(lot, history.is_used_up), Type(8, ACCENT, True))
    paper.paragraph(f"{lot.name}: {words.headline(history)}", Type(18, bold=True))
    paper.paragraph(" ".join(words.explanation(history)))
    if history.colours:
        _charts(paper, history)
        _colours(paper, history)
    paper.heading(words.score_headline(history))
    for limit in words.past_limits(history):
        paper.paragraph(limit, Type(bold=True))
    paper.paragraph(" ".join(words.score_remarks(history)))
    if history.events:
        paper.heading(say("sheet.events"))
    for event in history.events:
        paper.paragraph(
            f"{format_date(event.day)} · {event.kind.label} · {words.event_text(event)}".rstrip(
                " ·"
            ),
            after=1,
        )
    paper.y -= 10
    paper.paragraph(f"{say('lots.room_means')} {NO_RULING}", SMALL)
    return paper.finish()


def _charts(paper: Paper, history: LotHistory) -> None:
    first, colours = history.colours[0].day, history.judged.checks.colours
    points = np.column_stack(
        [[(each.day - first).days for each in history.colours], history.judged.room]
    )[np.isfinite(history.judged.room)]
    framed = np.vstack([points, [[0, 0], [1, 0.5]]])
    limits = np.array([framed.min(axis=0), framed.max(axis=0)]) + np.ptp(framed, axis=0) * [
        [-0.06],
        [0.06],
    ]
    with charts.chart(
        paper, LEFT, _HALF, limits, say("lots.room_title"), say("lots.days_since", day=first)
    ) as axes:
        axes.line(np.column_stack([limits[:, 0], [0, 0]]), charts.COLOURS[Verdict.ROSE])
        for event in history.events:
            axes.line(np.column_stack([[(event.day - first).days] * 2, limits[:, 1]]), MUTED, 0.5)
        _path(axes, points)
    with charts.plane(
        paper, RIGHT - _HALF, _HALF, history.bundle.model, colours, say("lots.path")
    ) as axes:
        _path(axes, colours[:, 1:])
    paper.y -= charts.HEIGHT
    charts.key(paper, LEFT + 20)


def _path(axes: charts.Axes, points: FloatArray) -> None:
    axes.line(points, INK)
    for at, point in enumerate(points.tolist(), start=1):
        axes.dot(point, INK, 3.4 if at == len(points) else 1.8)


def _colours(paper: Paper, history: LotHistory) -> None:
    numbers = [*(axis.label for axis in LAB), say("column.room")]
    columns = [
        PrintedColumn(say("column.date"), 70),
        PrintedColumn(say("column.verdict"), 120),
        *(PrintedColumn(title, 42, right=True) for title in numbers),
        PrintedColumn("", 12),
        PrintedColumn("", WIDTH - 370),
    ]
    judged = history.judged
    rows = (
        [
            format_date(each.day),
            str(judged.label(at)),
            *(format_number(value, 2) for value in judged.check(at).colour),
            "" if np.isnan(judged.room[at]) else format_number(judged.room[at], 2),
            "",
            " ".join(words.kinds(each)),
        ]
        for at, each in enumerate(history.colours)
    )
    paper.table(columns, rows)
