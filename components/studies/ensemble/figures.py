"""Figures that compare quality models."""

from collections.abc import Mapping, Sequence

import numpy as np

from components.figure import (
    ACCENT,
    INK,
    MUTED,
    Figure,
    Trace,
    axis,
    faded,
    figure,
    rounded,
    series_colour,
    upright,
)
from data.chemistry import CHEMISTRY
from data.messages import Message, say
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.results import MeanAndInterval
from models.studies.ensemble.stack import Stack

SAME_SPLIT, DUPLICATES_TOGETHER = (
    Message("models.same_split"),
    Message("models.duplicates_together"),
)


def estimate_figure(
    title: str,
    published: Mapping[Learner, float],
    same_split: Mapping[Learner, MeanAndInterval],
    twins_together: Mapping[Learner, MeanAndInterval],
    tickformat: str,
) -> Figure:
    """A row a model: the published figure and our two with their intervals, over the baseline."""
    names = list(twins_together)
    printed = {
        "name": say("column.published"),
        "x": list(published.values()),
        "y": [names.index(name) - 0.17 for name in published],
        "mode": "markers",
        "marker": {"symbol": "diamond-open", "size": 9, "color": INK},
        "hovertemplate": "%{x:.4f}",
    }
    traces = [
        _intervals(SAME_SPLIT, [same_split[name] for name in names], -0.17, 1, "square"),
        _intervals(DUPLICATES_TOGETHER, list(twins_together.values()), 0.17, 0, "circle"),
    ]
    nothing = twins_together[Learner.BASELINE].value
    rows = {
        "tickvals": list(range(len(names))),
        "ticktext": [name.label for name in names],
        "zeroline": False,
    }
    return figure(
        [*traces, printed] if published else traces,
        xaxis=axis(title, tickformat=tickformat, nticks=6),
        yaxis=rows | {"range": [len(names) - 0.5, -0.5], "showgrid": False},
        shapes=[upright(nothing, color=MUTED, width=1, dash="dot")],
        legend={"x": 1, "xanchor": "right"},
    )


def importance_figure(stack: Stack) -> Figure:
    """What the two tree members rely on, in the forest's order."""
    order = stack.forest.importance.argsort()[::-1]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name.label,
            "x": rounded(member.importance[order]),
            "y": [CHEMISTRY[index].name for index in order],
            "marker": {"color": colour},
        }
        for name, member, colour in (
            (Learner.FOREST, stack.forest, ACCENT),
            (Learner.BOOSTING, stack.boosting, series_colour(4)),
        )
    ]
    xaxis = axis(say("models.share_of_gain"), tickformat=".0%")
    return figure(bars, xaxis=xaxis, yaxis={"autorange": "reversed", "ticksuffix": " "}, bargap=0.3)


def _intervals(
    name: Message, estimates: Sequence[MeanAndInterval], offset: float, series: int, symbol: str
) -> Trace:
    value, low, high = np.array([(each.value, each.low, each.high) for each in estimates]).T
    colour = series_colour(series)
    arms = {"array": rounded(high - value, 4), "arrayminus": rounded(value - low, 4)}
    return {
        "name": str(name),
        "x": rounded(value, 4),
        "y": rounded(np.arange(len(value)) + offset),
        "mode": "markers",
        "marker": {"color": colour, "symbol": symbol, "size": 7},
        "error_x": arms | {"color": faded(colour, 0.6), "width": 0, "thickness": 2},
        "hovertemplate": "%{x:.4f}",
    }
