"""Box plots of each coordinate by style."""

import numpy as np

from components.colour.planes import star
from components.colour.styles import COLOURS
from components.figure import INK, Figure, axis, faded, figure, rounded
from data.lab import LAB, Lab
from data.messages import say
from data.styles import STYLES
from models.colour.model import ColourModel

_PARTS = ("lowerfence", "q1", "median", "q3", "upperfence")


def box_figure(model: ColourModel, colour: Lab, index: int) -> Figure:
    """One coordinate's quartiles and 5th to 95th percentiles, with the wine as a line."""
    names = [say("capitalised", name=style) for style in STYLES]
    boxes = [
        {
            "type": "box",
            "y": [name],
            "name": name,
            "orientation": "h",
            "line": {"color": COLOURS[style], "width": 1.5},
            "fillcolor": faded(COLOURS[style], 0.3),
            **dict(zip(_PARTS, rounded(np.c_[percentiles], 2), strict=True)),
        }
        for style, name, percentiles in zip(
            STYLES, names, model.percentiles[:, :, index], strict=True
        )
    ]
    at = colour[index]
    low, high = np.sort(np.append(model.percentiles[:, :, index], at))[[0, -1]]
    limits = low - 0.06 * (high - low), high + 0.06 * (high - low)
    rule = {"type": "line", "x0": at, "x1": at, "y0": -1, "y1": len(STYLES)}
    dotted = {"color": faded(INK, 0.6), "width": 1, "dash": "dot"}
    return figure(
        boxes,
        xaxis=axis(LAB[index].label, range=rounded(limits), zeroline=False, automargin=False),
        yaxis={"range": [len(STYLES) - 0.5, -1.5], "showgrid": False, "automargin": False},
        # As in the planes, only shapes move with the wine.
        shapes=[rule | {"line": dotted}, star(at, -1)],
        datarevision=model.percentiles.sum(),
        margin={"l": 88},
        showlegend=False,
    )
