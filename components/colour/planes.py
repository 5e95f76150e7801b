"""Slices of the colour model through a wine.

All that moves with the wine is a shape, and only the reference wines are traces. Told by
`datarevision` that the traces are unchanged, Plotly then redraws in a third of the time.
"""

from typing import Any

import numpy as np

from components.colour.styles import COLOURS, SYMBOLS, region_opacity
from components.figure import INK, SURFACE, Figure, Trace, axis, faded, figure, rounded
from data.arrays import FloatArray
from data.dataset import Dataset
from data.lab import LAB, Lab
from data.messages import Message, say
from data.styles import STYLES
from models.colour.slices import Slice
from models.colour.verdict import Verdict

Shape = dict[str, Any]

_AXES = Message("check.lightness_axis"), Message("spectra.axis.a"), Message("spectra.axis.b")
_STAR = "M0,10L2.9,4L9.5,3.1L4.8,-1.5L5.9,-8.1L0,-5L-5.9,-8.1L-4.8,-1.5L-9.5,3.1L-2.9,4Z"


def plane_figure(plane: Slice, colour: Lab, wines: Dataset | None, *, with_svm: bool) -> Figure:
    """Verdict regions, the reference wines if there are any, and this wine."""
    layout = plane_layout(plane, with_svm=with_svm)
    layout["shapes"].append(star(*(colour[index] for index in plane.axes)))
    if wines is None:
        return figure([], **layout)
    layout |= outside_note(wines.values[:, plane.axes], plane.limits)
    return figure(_reference(plane, wines), datarevision=wines.digest, **layout)


def outside_note(points: FloatArray, limits: FloatArray) -> dict[str, Any]:
    """The layout that says, above a figure, how many reference wines its axes leave out."""
    count = int(((points < limits[0]) | (points > limits[1])).any(axis=1).sum())
    place = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "yanchor": "bottom"}
    said = {"text": say("check.outside_axes", count=count), "showarrow": False, **place}
    return {"annotations": [said] if count else [], "margin": {"t": 24}}


def plane_layout(plane: Slice, *, with_svm: bool = True) -> dict[str, Any]:
    """The axes of a plane, with the verdict regions, the SVM's lines, and where rosé is a risk."""
    x, y = (
        axis(str(_AXES[index]), range=rounded(limits), automargin=False, zeroline=False)
        for index, limits in zip(plane.axes, plane.limits.T, strict=True)
    )
    regions = [
        _path(outline, width=0) | {"fillcolor": faded(COLOURS[verdict], region_opacity(verdict))}
        for verdict, outline in plane.regions.items()
    ]
    margins = _path(plane.margins, color=faded(INK, 0.55), width=1, dash="dot")
    boundary = _path(plane.boundary, color=faded(INK, 0.8), width=1.5)
    edge = _path(plane.edge_of_rose, color=COLOURS[Verdict.ROSE], width=2)
    shapes = [*regions, *[margins, boundary] * with_svm, edge]
    return {"xaxis": x, "yaxis": y, "shapes": shapes, "showlegend": False}


def star(x: float, y: float) -> Shape:
    """The mark of the user's wine."""
    place = {"xanchor": x, "yanchor": y, "xsizemode": "pixel", "ysizemode": "pixel"}
    look = {"fillcolor": INK, "line": {"color": SURFACE, "width": 1.5}}
    return {"type": "path", "path": _STAR, **place, **look}


def _path(points: FloatArray, **line: object) -> Shape:
    starts = np.r_[True, np.isnan(points[:-1, 0])].tolist()
    steps = (
        f"{'M' if start else 'L'}{x:.2f},{y:.2f}"
        for start, (x, y) in zip(starts, points.tolist(), strict=False)
        if x == x  # NaN lifts the pen.
    )
    return {"type": "path", "path": "".join(steps) or "M0,0", "line": line, "layer": "below"}


def _reference(plane: Slice, wines: Dataset) -> list[Trace]:
    hover = ", ".join(
        f"{LAB[i].label} %{{{name}}}" for name, i in zip("xy", plane.axes, strict=True)
    )
    traces = []
    for style in STYLES:
        x, y = rounded(wines.values[wines.labels == style][:, plane.axes].T, 2)
        marker = {"color": faded(COLOURS[style], 0.8), "symbol": SYMBOLS[style], "size": 5}
        look = {"name": style.label, "mode": "markers", "marker": marker, "hovertemplate": hover}
        traces.append({"x": x, "y": y, **look})
    return traces
