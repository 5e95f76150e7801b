"""One model's weights, drawn four ways."""

from collections.abc import Sequence

import numpy as np

from components import figure as fig
from components.cultivar.words import WIDE_LEGEND, assay_names, named_axis, short
from data.arrays import FloatArray
from data.messages import say
from data.messages.numbers import format_number
from models.cultivar.logistic import Method, kept
from models.cultivar.model import Study

_MOST_LABELLED_COLUMNS = 6
_MOST_SPOKES = 13


def signed_bars(model: Study, method: Method, cultivar: int) -> fig.Figure:
    """One cultivar's weights with their bootstrap intervals, on the scale that all share."""
    fit, stability = model.fits[method], model.stability[method]
    order = fit.ranking
    low, high = stability.low[order, cultivar], stability.high[order, cultivar]
    reach = 1.05 * max(np.abs([stability.low, stability.high, fit.weights[:-1]]).max(), 0.01)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": fig.rounded(fit.weights[order, cultivar]),
        "marker": {"color": fig.series_colour(cultivar)},
        "hovertemplate": "%{y}: %{x}<extra></extra>",
    }
    whiskers = {
        "mode": "lines",
        "x": fig.rounded(np.column_stack([low, high, np.full(len(order), np.nan)]).ravel()),
        "y": np.repeat(np.arange(len(order)), 3).tolist(),
        "line": {"color": fig.INK, "width": 1.2},
        "hoverinfo": "skip",
    }
    return fig.figure(
        [bars, whiskers],
        xaxis=fig.axis(say("weights.weight"), range=fig.rounded([-reach, reach])),
        yaxis=named_axis(assay_names(model, order), downwards=True),
        showlegend=False,
        bargap=0.3,
    )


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
        xaxis=named_axis(model.classes) | {"side": "top"},
        yaxis=named_axis(assay_names(model, order), downwards=True),
        margin={"b": 4},
    )


def radar(model: Study, method: Method, cultivars: Sequence[int]) -> fig.Figure:
    """|Weights| as shares of the largest one, on a spoke for each leading measurement."""
    fit = model.fits[method]
    spokes = np.sort(fit.ranking[:_MOST_SPOKES])
    sizes = np.abs(fit.weights[spokes]) / max(np.abs(fit.weights[:-1]).max(), 1e-9)
    angles = np.linspace(0, 360, len(spokes) + 1)
    outlines = [
        {
            "type": "scatterpolar",
            "name": short(model.classes[cultivar]),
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
        "ticktext": [short(name).replace(" ", "<br>", 1) for name in assay_names(model, spokes)],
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
    """Each measurement's |weights|, stacked by cultivar."""
    fit = model.fits[method]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": short(name),
            "x": fig.rounded(np.abs(fit.weights[fit.ranking, cultivar]), 2),
            "marker": {"color": fig.series_colour(cultivar)},
        }
        for cultivar, name in enumerate(model.classes)
    ]
    return fig.figure(
        bars,
        xaxis=fig.axis(say("weights.summed")),
        yaxis=named_axis(assay_names(model, fit.ranking), downwards=True),
        barmode="stack",
        bargap=0.3,
        showlegend=len(bars) <= _MOST_LABELLED_COLUMNS,
        legend=WIDE_LEGEND,
    )
