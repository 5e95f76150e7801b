"""The colour space in three dimensions."""

import numpy as np

from components.colour.planes import outside_note
from components.colour.styles import COLOURS, SYMBOLS
from components.figure import INK, Figure, Trace, axis, figure, rounded
from data.arrays import FloatArray
from data.dataset import Dataset
from data.lab import LAB, Lab
from data.messages import say
from data.styles import STYLES
from models.colour.model import ColourModel
from models.colour.slices import view


def space_figure(model: ColourModel, colour: Lab, wines: Dataset | None) -> Figure:
    """The shell that holds half of each style's wines, the reference wines, and this wine."""
    traces: list[Trace] = []
    for style, shell in zip(STYLES, model.styles.half_shells(), strict=True):
        look = {"name": say("capitalised", name=style), "legendgroup": style, "hoverinfo": "name"}
        mesh = {"type": "mesh3d", "alphahull": 0, "opacity": 0.2, "showlegend": True}
        traces.append(_at(shell) | look | mesh | {"color": COLOURS[style]})
        if wines is not None:
            marker = {"color": COLOURS[style], "symbol": SYMBOLS[style], "size": 2.5}
            points = _markers(wines.values[wines.labels == style], marker)
            traces.append(points | look | {"showlegend": False})
    wine = _markers(colour, {"color": INK, "size": 7}) | {"name": say("check.this_colour")}
    frame = view(model, np.array([colour]))
    limits = rounded(frame.T)
    lightness, a, b = (
        axis(each.label, range=ends, nticks=5) for each, ends in zip(LAB, limits, strict=True)
    )
    scene = {"xaxis": a, "yaxis": b, "zaxis": lightness, "aspectmode": "cube"}
    camera = {"eye": {"x": -0.75, "y": -2.1, "z": 0.7}, "center": {"z": -0.25}}
    outside = {} if wines is None else outside_note(wines.values, frame)
    return figure(
        [*traces, wine],
        annotations=outside.get("annotations", []),
        legend={"y": 0, "yanchor": "top"},
        scene=scene | {"camera": camera, "dragmode": "turntable"},
        margin={"l": 0, "r": 0, "b": 0, "t": 24},
        uirevision="camera",
    )


def _markers(colours: FloatArray | Lab, marker: dict[str, object]) -> Trace:
    return _at(colours) | {"type": "scatter3d", "mode": "markers", "marker": marker}


def _at(colours: FloatArray | Lab) -> Trace:
    lightness, a, b = rounded(np.atleast_2d(colours).T, 2)
    return {"x": a, "y": b, "z": lightness}
