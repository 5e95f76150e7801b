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
)
from data.chemistry import CHEMISTRY
from data.grades import GRADES
from models.studies.ensemble.results import BASELINE, Confusion, MeanAndInterval
from models.studies.ensemble.stack import BOOSTING, FOREST, Stack

SAME_SPLIT, TWINS_TOGETHER = "Paper's split", "Duplicates in one fold"


def estimate_figure(
    title: str,
    published: Mapping[str, float],
    same_split: Mapping[str, MeanAndInterval],
    twins_together: Mapping[str, MeanAndInterval],
    tickformat: str,
) -> Figure:
    """A row a model: the published figure and our two with their intervals, over the baseline."""
    names = list(twins_together)
    printed = {
        "name": "Published",
        "x": list(published.values()),
        "y": [names.index(name) - 0.17 for name in published],
        "mode": "markers",
        "marker": {"symbol": "diamond-open", "size": 9, "color": INK},
        "hovertemplate": "%{x:.4f}",
    }
    traces = [
        _intervals(SAME_SPLIT, [same_split[name] for name in names], -0.17, 1, "square"),
        _intervals(TWINS_TOGETHER, list(twins_together.values()), 0.17, 0, "circle"),
    ]
    nothing = twins_together[BASELINE].value
    rule = {"type": "line", "x0": nothing, "x1": nothing, "y0": 0, "y1": 1, "yref": "paper"}
    rows = {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}
    return figure(
        [*traces, printed] if published else traces,
        xaxis=axis(title, tickformat=tickformat, nticks=6),
        yaxis=rows | {"range": [len(names) - 0.5, -0.5], "showgrid": False},
        shapes=[rule | {"line": {"color": MUTED, "width": 1, "dash": "dot"}}],
        legend={"x": 1, "xanchor": "right"},
    )


def confusion_figure(confusion: Confusion) -> Figure:
    """Counts of wines, shaded by their share of the row. Grades without a wine are left out."""
    used = np.flatnonzero(confusion.wines + confusion.called)
    counts = confusion.counts[np.ix_(used, used)]
    names = [GRADES[index].capitalize() for index in used]
    heatmap = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": rounded(counts / counts.sum(axis=1, keepdims=True).clip(min=1)),
        "text": [[f"{count:,.0f}" for count in row] for row in counts],
        "texttemplate": "%{text}",
        "textfont": {"color": INK, "size": 15},
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, faded(ACCENT, 0.04)], [1, faded(ACCENT, 0.5)]],
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
        "hovertemplate": "%{z:.0%} of %{y} called %{x}<extra></extra>",
    }
    return figure(
        [heatmap],
        xaxis=axis("The model's grade", showgrid=False),
        yaxis=axis("The tasters' grade", autorange="reversed", showgrid=False),
    )


def importance_figure(stack: Stack) -> Figure:
    """What the two tree members rely on, in the forest's order."""
    order = stack.forest.importance.argsort()[::-1]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": rounded(member.importance[order]),
            "y": [CHEMISTRY[index].label for index in order],
            "marker": {"color": colour},
        }
        for name, member, colour in (
            (FOREST, stack.forest, ACCENT),
            (BOOSTING, stack.boosting, series_colour(4)),
        )
    ]
    xaxis = axis("Share of the gain from splits", tickformat=".0%")
    return figure(bars, xaxis=xaxis, yaxis={"autorange": "reversed", "ticksuffix": " "}, bargap=0.3)


def _intervals(
    name: str, estimates: Sequence[MeanAndInterval], offset: float, series: int, symbol: str
) -> Trace:
    value, low, high = np.array([(each.value, each.low, each.high) for each in estimates]).T
    colour = series_colour(series)
    arms = {"array": rounded(high - value, 4), "arrayminus": rounded(value - low, 4)}
    return {
        "name": name,
        "x": rounded(value, 4),
        "y": rounded(np.arange(len(value)) + offset),
        "mode": "markers",
        "marker": {"color": colour, "symbol": symbol, "size": 7},
        "error_x": arms | {"color": faded(colour, 0.6), "width": 0, "thickness": 2},
        "hovertemplate": "%{x:.4f}",
    }
