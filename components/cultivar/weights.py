"""One model's weights, drawn four ways."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from components import figure as fig
from components.cultivar.short_names import short_names
from components.cultivar.words import (
    WIDE_LEGEND,
    assay_labels,
    assay_names,
    labels,
    named_axis,
    rows_height,
)
from data.arrays import FloatArray
from data.messages import say
from data.messages.numbers import format_number
from models.cultivar.logistic import Method, kept
from models.cultivar.model import Study

_MOST_LABELLED_COLUMNS = 6
_MOST_SPOKES = 13
_WHOLE_WITHIN, _CUT_AT = 2, 1.3  # Of an interval, in multiples of the largest weight.
_LETTER_REM = 0.42


def weight_reach(model: Study, method: Method, cultivars: Sequence[int]) -> float:
    """The end of an axis that these cultivars share.

    Their weights set it, since a refit on separable rows can be hundreds of times as large.
    """
    stability = model.stability[method]
    largest = np.abs(model.fits[method].weights[:-1, cultivars]).max()
    widest = np.abs([stability.low[:, cultivars], stability.high[:, cultivars]]).max()
    is_near = widest <= max(_WHOLE_WITHIN * largest, 1)
    return float(max(largest, widest if is_near else _CUT_AT * largest, 0.01))


def signed_bars(model: Study, method: Method, cultivar: int, reach: float) -> fig.Figure:
    """One cultivar's weights. A bootstrap interval that passes `reach` ends in an arrowhead."""
    fit, stability = model.fits[method], model.stability[method]
    order = fit.ranking
    ends = np.column_stack([stability.low[order, cultivar], stability.high[order, cultivar]])
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": fig.rounded(fit.weights[order, cultivar]),
        "customdata": fig.rounded(ends),
        "marker": {"color": fig.series_colour(cultivar)},
        "hovertemplate": "%{y}: %{x} (%{customdata[0]} … %{customdata[1]})<extra></extra>",
    }
    points = np.column_stack([ends, np.full(len(order), np.nan)]).ravel()
    whiskers = {
        "mode": "lines+markers",
        "x": fig.rounded(points.clip(-reach, reach)),
        "y": np.repeat(np.arange(len(order)), 3).tolist(),
        "line": {"color": fig.INK, "width": 1.2},
        "marker": {
            "symbol": np.where(points < 0, "triangle-left", "triangle-right").tolist(),
            "size": np.where(np.abs(points) > reach, 7, 0).tolist(),
            "line": {"width": 0},
        },
        "hoverinfo": "skip",
    }
    return fig.figure(
        [bars, whiskers],
        xaxis=fig.axis(say("weights.weight"), range=fig.rounded([-1.08 * reach, 1.08 * reach])),
        yaxis=named_axis(assay_names(model, order), downwards=True),
        showlegend=False,
        bargap=0.3,
    )


def heat_map_size(model: Study) -> dict[str, Any]:
    """A heat map's room, for `graph`: a column a cultivar, under names that may stand upright."""
    names = ([each.name for each in model.measurements], model.classes)
    beside, above = (_LETTER_REM * max(map(len, short_names(each))) for each in names)
    count = len(model.classes)
    cells = 2.8 * count if count <= _MOST_LABELLED_COLUMNS else 1.2 * count + 4.5
    return {
        "height_rem": rows_height(len(model.measurements)) + above,
        "least_width_rem": beside + cells,
    }


def heat_map(model: Study, weights: FloatArray, order: Sequence[int]) -> fig.Figure:
    """A cell for each measurement and cultivar. A zeroed weight is an empty cell."""
    cells = np.where(kept(weights), weights[:-1], np.nan)[order]
    # Colours stop short of full strength, so that one ink reads on every cell.
    scale = [[0, fig.faded(fig.NEGATIVE, 0.65)], [0.5, fig.faded(fig.MUTED, 0.12)]]
    scale.append([1, fig.faded(fig.POSITIVE, 0.65)])
    reach = float(max(np.abs(weights[:-1]).max(), 0.01))
    labelled = len(model.classes) <= _MOST_LABELLED_COLUMNS
    trace = {
        "type": "heatmap",
        "z": fig.rounded(cells),
        "zmin": -reach,
        "zmax": reach,
        "colorscale": scale,
        "showscale": not labelled,
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "xgap": 3,
        "ygap": 3,
        "hoverongaps": False,
        "hovertemplate": "%{x}, %{y}: %{z}<extra></extra>",
    }
    if labelled:
        text = [
            ["·" if np.isnan(w) else format_number(w, 2, signed=True) for w in r] for r in cells
        ]
        trace |= {"text": text, "texttemplate": "%{text}", "textfont": {"color": fig.INK}}
    return fig.figure(
        [trace],
        xaxis=named_axis(model.classes) | {"side": "top", "autotickangles": [0, -90]},
        yaxis=named_axis(assay_names(model, order), downwards=True),
        margin={"b": 4},
    )


def radar(model: Study, method: Method, cultivars: Sequence[int]) -> fig.Figure:
    """|Weights| as shares of the largest one shown, on a spoke for each leading measurement."""
    fit = model.fits[method]
    spokes = np.sort(fit.ranking[:_MOST_SPOKES])
    sizes = np.abs(fit.weights[spokes])
    sizes /= max(sizes[:, cultivars].max(), 1e-9)
    classes, assays = labels(model.classes), assay_labels(model)
    angles = np.linspace(0, 360, len(spokes) + 1)
    outlines = [
        {
            "type": "scatterpolar",
            "name": classes[cultivar],
            "r": fig.rounded(np.append(sizes[:, cultivar], sizes[0, cultivar])),
            "theta": fig.rounded(angles, 1),
            "fill": "toself",
            "fillcolor": fig.faded(fig.series_colour(cultivar), 0.14),
            "line": {"color": fig.series_colour(cultivar)},
            "marker": {"symbol": fig.series_symbol(cultivar)},
            "hoverinfo": "r+name",
        }
        for cultivar in cultivars
    ]
    around = {
        "tickvals": fig.rounded(angles[:-1], 1),
        "ticktext": [re.sub("(?<=[ …])", "<br>", assays[spoke], count=1) for spoke in spokes],
        "tickfont": {"size": 10},
        "direction": "clockwise",
    }
    outwards = {"range": [0, 1], "showticklabels": False, "showline": False, "ticks": ""}
    return fig.figure(
        outlines,
        polar={"angularaxis": around, "radialaxis": outwards},
        margin={"l": 80, "r": 80, "t": 40, "b": 30},
        legend=WIDE_LEGEND,
    )


def summed_ranking(model: Study, method: Method) -> fig.Figure:
    """Each measurement's |weights|, stacked by cultivar. `class_key` names them."""
    fit = model.fits[method]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": fig.rounded(np.abs(fit.weights[fit.ranking, cultivar]), 2),
            "marker": {
                "color": fig.series_colour(cultivar),
                "line": {"color": fig.SURFACE, "width": 0.5},
            },
        }
        for cultivar, name in enumerate(labels(model.classes))
    ]
    return fig.figure(
        bars,
        xaxis=fig.axis(say("weights.summed")),
        yaxis=named_axis(assay_names(model, fit.ranking), downwards=True),
        barmode="stack",
        bargap=0.3,
        showlegend=False,
    )
