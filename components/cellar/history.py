"""A lot's colour over time."""

from collections.abc import Sequence
from datetime import date, timedelta

from components.cellar.plane import plane, points
from components.colour.styles import COLOURS
from components.figure import (
    INK,
    MUTED,
    Figure,
    Trace,
    axis,
    figure,
    level,
    plain,
    rounded,
    series_colour,
    upright,
)
from data.arrays import FloatArray
from data.lab import LAB, Lab
from data.lots import LotEvent
from data.messages import say
from data.messages.numbers import format_date
from models.colour.model import ColourModel
from models.colour.verdict import Verdict


def room_figure(days: Sequence[date], room: FloatArray, events: Sequence[LotEvent]) -> Figure:
    """The margin, over the line under which the lot is not clear of rosé."""
    edge = level(0, color=COLOURS[Verdict.ROSE], width=2)
    trace = _line(days, room, say("column.room"), INK)
    return _over_time(
        [trace], events, [edge], yaxis=axis("ΔE*ab", rangemode="tozero"), showlegend=False
    )


def colour_figure(days: Sequence[date], colours: FloatArray, events: Sequence[LotEvent]) -> Figure:
    """a* and b*, and L* on an axis of its own."""
    lightness, *others = (
        _line(days, values, each.name, series_colour(at))
        for each, values, at in zip(LAB, colours.T, (0, 2, 1), strict=True)
    )
    right = axis(LAB[0].label, overlaying="y", side="right", showgrid=False, tickmode="auto")
    return _over_time(
        [*others, lightness | {"yaxis": "y2"}], events, [], yaxis=axis("a*, b*"), yaxis2=right
    )


def path_figure(model: ColourModel, days: Sequence[date], colours: Sequence[Lab]) -> Figure:
    """From the first colour to the star of the last."""
    marker = {"color": INK, "size": 8, "symbol": "arrow", "angleref": "previous"}
    path = points(
        colours,
        list(map(format_date, days)),
        mode="lines+markers",
        marker=marker,
        line={"color": INK, "width": 1.2},
    )
    start = points(
        colours[:1],
        [format_date(days[0])],
        mode="markers+text",
        marker={"color": INK},
        textposition="top center",
    )
    return plane(model, colours[-1], colours, path, start)


def _line(days: Sequence[date], values: FloatArray, name: str, colour: str) -> Trace:
    look = {"mode": "lines+markers", "line": {"color": colour}, "marker": {"color": colour}}
    return {
        "x": list(map(str, days)),
        "y": rounded(values, 2),
        "name": name,
        "cliponaxis": False,
        **look,
    }


def _over_time(
    traces: list[Trace], events: Sequence[LotEvent], shapes: list[object], **layout: object
) -> Figure:
    kinds: dict[date, dict[str, None]] = {}
    for event in events:
        kinds.setdefault(event.day, {})[event.kind.label] = None
    label = {"textposition": "end", "textangle": 0, "xanchor": "right", "yanchor": "top"}
    label |= {"font": {"size": 10, "color": MUTED}}
    marks = [
        upright(str(day), color=MUTED, width=1, dash="dot")
        | {"label": label | {"text": plain(", ".join(names))}}
        for day, names in kinds.items()
    ]
    days: dict[str, object] = {
        "type": "date",
        "tickformat": say("format.date"),
        "hoverformat": say("format.date"),
    }
    # Over less than a week, several ticks would name one day.
    last = date.fromisoformat(traces[0]["x"][-1])
    days["autorangeoptions"] = {"include": [str(last + timedelta(days=by)) for by in (-7, 1)]}
    return figure(traces, xaxis=days, shapes=[*shapes, *marks], **layout)
