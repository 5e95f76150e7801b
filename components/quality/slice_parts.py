"""What the 3D surface and the flat maps share."""

from typing import Any

from components.figure import INK, SURFACE, Trace, axis, rounded
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY
from data.dataset import Dataset
from data.messages import Message, say
from models.quality.slices import Surface

LOWEST, TOP = 3, 10
"""The ends of the colour scale. The second is also the end of the tasters' scale."""

_MOST_WINES = 500
NO_DATA, IMPOSSIBLE, TEN = "var(--series-8)", "var(--series-1)", "var(--series-4)"
NO_DATA_NAME, IMPOSSIBLE_NAME = Message("surfaces.no_wines"), Message("surfaces.impossible")
TEN_NAME = Message("surfaces.score_of", score=TOP)


def slice_axes(surface: Surface) -> dict[str, Any]:
    """The two axes, in lab units."""
    return {"xaxis": axis(CHEMISTRY[surface.x].title), "yaxis": axis(CHEMISTRY[surface.y].title)}


def places(column: int, values: FloatArray) -> list[float]:
    """Values of a measurement, a little finer than a lab gives them."""
    return rounded(values, CHEMISTRY[column].decimals + 1)


def slice_grid(surface: Surface) -> Trace:
    """A surface's coordinates, and what hovering over it shows."""
    labels = f"{CHEMISTRY[surface.x].name} %{{x}}<br>{CHEMISTRY[surface.y].name} %{{y}}"
    return {
        "x": places(surface.x, surface.xs),
        "y": places(surface.y, surface.ys),
        "hovertemplate": f"{labels}<br>{say('surfaces.score_of', score='%{z}')}<extra></extra>",
    }


def held_marker(surface: Surface, wine: FloatArray, symbol: str, size: int) -> Trace:
    """The wine that the slice goes through."""
    marker = {"symbol": symbol, "size": size, "color": INK, "line": {"color": SURFACE, "width": 1}}
    place = {"x": [wine[surface.x]], "y": [wine[surface.y]]}
    name = say("surfaces.held_marker")
    return place | {"mode": "markers", "marker": marker, "name": name, "hoverinfo": "skip"}


def thinned(real: Dataset) -> slice:
    """As many of the real wines as a figure can show."""
    return slice(None, None, -(-len(real) // _MOST_WINES))


def real_markers(surface: Surface, real: Dataset, size: int) -> Trace:
    """Real wines, whatever their other values."""
    x, y = real.values[thinned(real)][:, [surface.x, surface.y]].T
    return {
        "x": places(surface.x, x),
        "y": places(surface.y, y),
        "mode": "markers",
        "marker": {"size": size, "color": INK},
        "opacity": 0.35,
        "name": say("surfaces.real_markers", shown=len(x)),
        "hoverinfo": "skip",
    }
