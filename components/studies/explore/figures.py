"""The explorer's figures."""

from collections.abc import Sequence

import numpy as np

from components.colour.styles import COLOURS
from components.figure import (
    ACCENT,
    DIVERGING,
    INK,
    MUTED,
    SEQUENTIAL,
    Figure,
    Trace,
    axis,
    faded,
    figure,
    rounded,
    series_colour,
    series_symbol,
)
from data.arrays import FloatArray
from data.measurements import Measurement
from data.messages import Coded, say
from data.styles import STYLES
from models.studies.explore.describe import Box, Components, Histogram, density
from models.studies.explore.results import DistributionFit
from models.studies.explore.subject import Grouping, PublicSet
from models.studies.explore.transforms import normal_quantiles

MOST_POINTS = 1600
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


class Distribution(Coded):
    """A distribution that is fitted to the score."""

    NORMAL = "normal"
    LOG_NORMAL = "log-normal"
    WEIBULL = "weibull"
    GAMMA = "gamma"
    EXPONENTIAL = "exponential"


def distribution_name(fit: DistributionFit) -> str:
    """Bundles hold the code with a capital."""
    return Distribution(fit.name.lower()).label


def histogram_figure(column: FloatArray, title: str, decimals: int) -> Figure:
    """A histogram with its density, under a box plot on the same axis."""
    histogram, fine = Histogram.of(column), decimals + 2
    bars = {
        "type": "bar",
        "name": say("sheet.wines"),
        "x": rounded(histogram.centres, fine),
        "y": histogram.counts.astype(int).tolist(),
        "marker": {"color": faded(ACCENT, 0.35)},
    }
    curve = {
        "x0": histogram.grid[0],
        "dx": histogram.grid[1] - histogram.grid[0],
        "y": rounded(histogram.density, 1),
        "mode": "lines",
        "line": {"color": ACCENT, "width": 2, "shape": "spline"},
        "hoverinfo": "skip",
    }
    box = [trace | {"yaxis": "y2"} for trace in _box(column, say("explore.all"), ACCENT, fine)]
    return figure(
        [bars, curve, *box],
        xaxis=axis(title, zeroline=False),
        yaxis=axis(say("sheet.wines"), domain=[0, 0.84]),
        yaxis2={"domain": [0.87, 1], "visible": False},
        bargap=0.08,
        showlegend=False,
    )


def group_figure(subject: PublicSet, column: FloatArray, variable: Measurement) -> Figure:
    """A box for each score, cultivar or style."""
    traces = [
        trace
        for index, (name, rows) in enumerate(subject.groups.items())
        for trace in _box(column[rows], name, _colour(subject, index), variable.decimals + 2)
    ]
    groups = axis(say("column.score") if subject.scored else "", type="category", showgrid=False)
    xaxis = axis(variable.title, zeroline=False)
    return figure(traces, xaxis=xaxis, yaxis=groups, showlegend=False)


def correlation_figure(labels: Sequence[str], matrix: FloatArray) -> Figure:
    """Each pair once, below the diagonal."""
    lower = np.where(np.tri(len(matrix), k=-1), matrix, np.nan)[1:, :-1]
    return signed_grid(labels[:-1], labels[1:], lower)


def signed_grid(across: Sequence[str], down: Sequence[str], cells: FloatArray) -> Figure:
    """Numbers from −1 to 1, written on their colours."""
    scale = [[at, faded(colour, 0.65)] for at, colour in DIVERGING]  # type: ignore[arg-type]
    heatmap = {
        "type": "heatmap",
        "x": list(across),
        "y": list(down),
        "z": rounded(cells, 2),
        "zmin": -1,
        "zmax": 1,
        "colorscale": scale,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "texttemplate": "%{z:.2f}",
        "textfont": {"color": INK},
        "hoverongaps": False,
        "hovertemplate": "%{y}, %{x}: %{z:.2f}<extra></extra>",
    }
    yaxis = {"autorange": "reversed", "showgrid": False}
    return figure([heatmap], xaxis={"showgrid": False}, yaxis=yaxis)


def component_figure(subject: PublicSet, components: Components) -> Figure:
    """The wines on the first two components. Of a large set, evenly spaced rows."""
    count = len(subject.wines)
    shown = np.isin(np.arange(count), np.linspace(0, count - 1, MOST_POINTS).round())

    def points(rows: np.ndarray, name: str, **marker: object) -> Trace:
        x, y = rounded(components.scores[rows, :2].T, 2)
        return {"x": x, "y": y, "mode": "markers", "name": name, "marker": marker}

    if subject.scored:
        scores, bar = subject.wines.labels[shown].tolist(), {"title": {"text": say("column.score")}}
        colours = {"color": scores, "colorscale": SEQUENTIAL, "colorbar": bar | {"thickness": 10}}
        traces = [points(shown, "", size=6, opacity=0.8, **colours)]
    else:
        traces = [
            points(rows & shown, name, color=_colour(subject, i), symbol=series_symbol(i), size=7)
            for i, (name, rows) in enumerate(subject.groups.items())
        ]
    xaxis, yaxis = (
        axis(say("explore.component_axis", number=i + 1, share=components.shares[i]))
        for i in range(2)
    )
    return figure(traces, xaxis=xaxis, yaxis=yaxis)


def fit_figure(scores: FloatArray, grid: FloatArray, fits: Sequence[DistributionFit]) -> Figure:
    """The share of wines with each score, their kernel density, and the fitted densities."""
    levels, counts = np.unique(scores, return_counts=True)
    bars = {
        "type": "bar",
        "name": say("sheet.wines"),
        "x": levels.tolist(),
        "y": rounded(counts / len(scores)),
    }
    curves = [
        (say("explore.kernel_density"), density(scores, grid), {"color": MUTED, "width": 1})
    ] + [
        (
            distribution_name(fit),
            fit.density,
            {"color": series_colour(index), "dash": _DASHES[index]},
        )
        for index, fit in enumerate(fits)
    ]
    lines = [
        {"name": name, "x": rounded(grid), "y": rounded(heights), "mode": "lines", "line": line}
        for name, heights, line in curves
    ]
    return figure(
        [bars | {"marker": {"color": faded(MUTED, 0.25)}}, *lines],
        xaxis=axis(say("column.score"), dtick=1),
        yaxis=axis(say("explore.share_or_density")),
    )


def quantile_figure(column: FloatArray, title: str, decimals: int) -> Figure:
    """A Q-Q plot, with the line of a normal distribution of the same mean and spread."""
    expected, found = normal_quantiles(column)
    ends = expected[[0, -1]]
    line = {
        "x": rounded(ends, 2),
        "y": rounded(column.mean() + ends * column.std(), decimals + 2),
        "mode": "lines",
        "line": {"color": MUTED, "width": 1, "dash": "dash"},
    }
    points = {"x": rounded(expected, 2), "y": rounded(found, decimals + 2), "mode": "markers"}
    return figure(
        [
            line | {"name": say("distribution.normal")},
            points | {"name": "", "marker": {"color": ACCENT, "size": 5}},
        ],
        xaxis=axis(say("explore.normal_quantile"), zeroline=False),
        yaxis=axis(title, zeroline=False),
        showlegend=False,
    )


def _colour(subject: PublicSet, group: int) -> str:
    if subject.grouping is Grouping.STYLE:
        return COLOURS[STYLES[group]]
    return ACCENT if subject.scored else series_colour(group)


def _box(column: FloatArray, name: str, colour: str, decimals: int) -> list[Trace]:
    box = Box.of(column)
    parts = {"lowerfence": box.low, "q1": box.q1, "median": box.median, "q3": box.q3}
    outliers = rounded(np.unique(box.outliers), decimals)
    return [
        {
            "type": "box",
            "y": [name],
            "name": "",
            "orientation": "h",
            "line": {"color": colour, "width": 1.5},
            "fillcolor": faded(colour, 0.25),
            **{
                key: rounded([at], decimals)
                for key, at in (parts | {"upperfence": box.high}).items()
            },
        },
        {
            "x": outliers,
            "y": [name] * len(outliers),
            "name": "",
            "mode": "markers",
            "marker": {"color": faded(colour, 0.55), "size": 4},
        },
    ]
