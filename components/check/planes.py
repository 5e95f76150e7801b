"""Slices of the colour model through a wine."""

from typing import Any

from components.check.styles import COLOURS, SYMBOLS
from components.figure import INK, SURFACE, Figure, Trace, axis, faded, figure, rounded
from data.arrays import FloatArray
from data.dataset import Dataset
from data.lab import LAB, Lab
from data.styles import STYLES
from models.blanc_de_noir.slices import Slice
from models.blanc_de_noir.verdict import Verdict

WINE_MARKER = {"symbol": "star", "size": 17, "color": INK, "line": {"color": SURFACE, "width": 1.5}}


def plane_figure(plane: Slice, colour: Lab, wines: Dataset | None) -> Figure:
    """Verdict regions, the SVM's lines, the reference wines if there are any, and this wine."""
    x, y = plane.axes
    wine = {"x": [colour[x]], "y": [colour[y]], "name": "Your wine", "marker": WINE_MARKER}
    traces = [*backdrop(plane), *_reference(plane, wines), wine | _points(plane)]
    return figure(traces, **plane_layout(plane))


def plane_layout(plane: Slice) -> dict[str, Any]:
    """The axes of a plane."""
    x, y = (
        axis(LAB[index].label, range=rounded(limits), automargin=False, zeroline=False)
        for index, limits in zip(plane.axes, plane.limits.T, strict=True)
    )
    return {"xaxis": x, "yaxis": y, "showlegend": False}


def backdrop(plane: Slice) -> list[Trace]:
    """The verdict regions and the SVM's boundary and margins."""
    regions = [
        _line(outline, width=0)
        | {
            "fill": "toself",
            "fillcolor": faded(COLOURS[verdict], 0.12 if verdict is Verdict.BORDERLINE else 0.3),
        }
        for verdict, outline in plane.regions.items()
    ]
    return [
        *regions,
        _line(plane.margins, color=faded(INK, 0.55), width=1, dash="dot"),
        _line(plane.boundary, color=faded(INK, 0.8), width=1.5),
    ]


def _line(points: FloatArray, **line: object) -> Trace:
    x, y = rounded(points.T, 2)
    return {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip", "showlegend": False}


def _reference(plane: Slice, wines: Dataset | None) -> list[Trace]:
    if wines is None:
        return []
    traces = []
    for style in STYLES:
        x, y = rounded(wines.values[wines.labels == style][:, plane.axes].T, 2)
        marker = {"color": faded(COLOURS[style], 0.8), "symbol": SYMBOLS[style], "size": 5}
        traces.append({"x": x, "y": y, "name": style.label, "marker": marker} | _points(plane))
    return traces


def _points(plane: Slice) -> Trace:
    x, y = (LAB[index].label for index in plane.axes)
    return {"mode": "markers", "hovertemplate": f"{x} %{{x}}, {y} %{{y}}"}
