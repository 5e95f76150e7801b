"""The profiler: a small graph for each measurement, all through one wine."""

import math
from typing import Any

import numpy as np

from components.figure import (
    ACCENT,
    INK,
    MUTED,
    SURFACE,
    Figure,
    Trace,
    faded,
    figure,
    plain,
    rounded,
)
from data.arrays import FloatArray
from data.chemistry import KEYS
from data.lab_units import LabUnits
from data.messages import say
from models.quality.scorers import Scorer
from models.quality.slices import Profiles

_ACROSS = 3


def profiler_figure(
    profiles: Profiles, wine: FloatArray, units: LabUnits, score: float, kind: Scorer
) -> Figure:
    """`score` is the equation's for the wine. A curve's `meta` tells a click what to set."""
    curves = np.array([profiles.estimate.score, profiles.best])
    span = [min(curves.min(), score - 1.2) - 0.2, max(curves.max(), score + 1.2) + 0.2]
    layout: dict[str, Any] = {
        "grid": {
            "rows": math.ceil(len(profiles.columns) / _ACROSS),
            "columns": _ACROSS,
            "pattern": "independent",
            "xgap": 0.18,
            "ygap": 0.44,
        },
        "margin": {"l": 24, "r": 8, "b": 60},
        "hovermode": "x",
        "dragmode": False,
    }
    traces = []
    for place, column in enumerate(profiles.columns):
        number = place + 1 if place else ""
        # A phone has no room for the unit beside the name, nor for the basis.
        lines = units.measurements[column].name, units.notations[column].unit
        title = {"text": "<br>".join(map(plain, lines)), "font": {"size": 11, "color": INK}}
        across: dict[str, Any] = {"nticks": 4, "showgrid": False, "showline": True, "tickangle": 0}
        across["title"] = title | {"standoff": 4}
        layout[f"xaxis{number}"] = across | {"zeroline": False, "automargin": False}
        layout[f"yaxis{number}"] = {"range": span, "showticklabels": place % _ACROSS == 0}
        shared = {"xaxis": f"x{number}", "yaxis": f"y{number}", "showlegend": place == 0}
        traces += [each | shared for each in _curves(profiles, place, units, wine, score, kind)]
    return figure(traces, **layout)


def _curves(
    profiles: Profiles, place: int, units: LabUnits, wine: FloatArray, score: float, kind: Scorer
) -> list[Trace]:
    column = profiles.columns[place]
    x = rounded(profiles.values[place], units.decimals[column] + 1)
    scores, low, high = (rounded(part[place], 2) for part in profiles.estimate)
    line = {"mode": "lines", "hoverinfo": "skip"}
    band = {"fill": "toself", "fillcolor": faded(ACCENT, 0.1), "line": {"width": 0}}
    best = {
        "line": {"color": MUTED, "width": 1.5, "dash": "dot"},
        "name": say("capitalised", name=Scorer.BEST),
    }
    ours = {"line": {"color": ACCENT}, "name": say("capitalised", name=kind), "hoverinfo": "x+y"}
    ours |= {"meta": {"key": KEYS[column], "decimals": units.decimals[column]}}
    marker = {"color": INK, "size": 9, "line": {"color": SURFACE, "width": 1.5}}
    return [
        line | band | {"x": x + x[::-1], "y": low + high[::-1], "name": say("score.interval")},
        line | best | {"x": x, "y": rounded(profiles.best[place], 2)},
        line | ours | {"x": x, "y": scores},
        line
        | {
            "mode": "markers",
            "marker": marker,
            "x": [units.shown(wine)[column]],
            "y": [score],
            "name": say("score.this_wine"),
        },
    ]
