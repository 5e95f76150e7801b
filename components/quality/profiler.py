"""The profiler: a small graph for each measurement, all through one wine."""

from typing import Any

import numpy as np

from components.figure import (
    ACCENT,
    INK,
    MUTED,
    SURFACE,
    Figure,
    Trace,
    axis,
    faded,
    figure,
    rounded,
)
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY
from data.messages import say
from models.quality.scorers import Scorer
from models.quality.slices import Profiles

_ACROSS, _DOWN = 3, 4


def profiler_figure(profiles: Profiles, wine: FloatArray, score: float, kind: Scorer) -> Figure:
    """`score` is the equation's for the wine. A curve's `meta` tells a click what to set."""
    curves = np.array([profiles.estimate.score, profiles.best])
    span = [min(curves.min(), score - 1.2) - 0.2, max(curves.max(), score + 1.2) + 0.2]
    layout: dict[str, Any] = {
        "grid": {
            "rows": _DOWN,
            "columns": _ACROSS,
            "pattern": "independent",
            "xgap": 0.12,
            "ygap": 0.36,
        },
        "margin": {"l": 24, "r": 8},
        "hovermode": "x",
        "dragmode": False,
    }
    traces = []
    for column, measurement in enumerate(CHEMISTRY):
        number = column + 1 if column else ""
        across = axis(measurement.title, nticks=4, showgrid=False, showline=True, tickangle=0)
        across["title"] |= {"font": {"size": 11, "color": INK}, "standoff": 4}
        layout[f"xaxis{number}"] = across | {"zeroline": False, "automargin": False}
        layout[f"yaxis{number}"] = {"range": span, "showticklabels": column % _ACROSS == 0}
        shared = {"xaxis": f"x{number}", "yaxis": f"y{number}", "showlegend": column == 0}
        traces += [each | shared for each in _curves(profiles, column, wine[column], score, kind)]
    return figure(traces, **layout)


def _curves(
    profiles: Profiles, column: int, value: float, score: float, kind: Scorer
) -> list[Trace]:
    x = rounded(profiles.values[column], CHEMISTRY[column].decimals + 1)
    scores, low, high = (rounded(part[column], 2) for part in profiles.estimate)
    line = {"mode": "lines", "hoverinfo": "skip"}
    band = {"fill": "toself", "fillcolor": faded(ACCENT, 0.1), "line": {"width": 0}}
    best = {
        "line": {"color": MUTED, "width": 1.5, "dash": "dot"},
        "name": say("capitalised", name=Scorer.BEST),
    }
    ours = {"line": {"color": ACCENT}, "name": say("capitalised", name=kind), "hoverinfo": "x+y"}
    ours |= {"meta": {"key": CHEMISTRY[column].key, "decimals": CHEMISTRY[column].decimals}}
    marker = {"color": INK, "size": 9, "line": {"color": SURFACE, "width": 1.5}}
    return [
        line | band | {"x": x + x[::-1], "y": low + high[::-1], "name": say("score.interval")},
        line | best | {"x": x, "y": rounded(profiles.best[column], 2)},
        line | ours | {"x": x, "y": scores},
        line
        | {
            "mode": "markers",
            "marker": marker,
            "x": [value],
            "y": [score],
            "name": say("score.this_wine"),
        },
    ]
