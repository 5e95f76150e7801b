"""An equation over two measurements, in words and in 3D."""

from typing import Any

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer
from components.figure import SEQUENTIAL, Figure, Trace, axis, figure, rounded
from components.quality.slice_parts import (
    IMPOSSIBLE,
    IMPOSSIBLE_NAME,
    LOWEST,
    NO_DATA,
    NO_DATA_NAME,
    TEN,
    TOP,
    held_marker,
    real_markers,
    slice_axes,
    slice_grid,
    thinned,
)
from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, FREE, TOTAL
from data.dataset import Dataset
from data.numbers import format_number
from models.quality.slices import Surface


def surface_card(surface: Surface, wine: FloatArray, score: float, top_score: float) -> Component:
    """What the slice says, in words."""
    across, up = CHEMISTRY[surface.x], CHEMISTRY[surface.y]
    headline = f"The held wine scores {format_number(score, 2)}"
    if wine[FREE] > wine[TOTAL]:
        return answer(headline, "But it cannot exist: its free SO₂ is above its total.", tone="bad")
    if (best := surface.best_supported()) is None:
        remote = "No real wine is near any part of this slice, so all of it is extrapolation."
        return answer(headline, remote, tone="caution")
    x, y, top = best
    place = f"{across.label} {across.format(x)}\u00a0{across.unit}".strip()
    place += f" and {up.label} {up.format(y)}\u00a0{up.unit}".rstrip()
    return answer(
        headline,
        f"Outside the shaded regions, the equation rises to {format_number(top, 1)} at {place}. "
        f"No taster gave one of these wines more than {top_score:g}.",
    )


def space_figure(surface: Surface, wine: FloatArray, score: float, real: Dataset | None) -> Figure:
    """The surface in 3D, with the real wines at their tasters' scores."""
    grid = {"type": "surface", "showscale": False} | slice_grid(surface)
    impossible = surface.excess > 0
    remote = (surface.remoteness > 0) & ~impossible
    colours = {"colorscale": SEQUENTIAL, "cmin": LOWEST, "cmax": TOP}
    light = {"lighting": {"ambient": 0.85, "diffuse": 0.35, "specular": 0.05}}
    traces = [
        grid | colours | light | {"z": _patch(surface, ~remote & ~impossible)},
        *(
            grid | _flat(colour, name, 0.4) | {"z": _patch(surface, _grown(where))}
            for where, colour, name in (
                (remote, NO_DATA, NO_DATA_NAME),
                (impossible, IMPOSSIBLE, IMPOSSIBLE_NAME),
            )
            if where.any()
        ),
        grid
        | _flat(TEN, f"Score {TOP}", 0.2)
        | {"x": surface.xs[[0, -1]], "y": surface.ys[[0, -1]], "z": [[TOP] * 2] * 2}
        | {"hoverinfo": "skip"},
        held_marker(surface, wine, "diamond", 6) | {"type": "scatter3d", "z": [score]},
    ]
    if real:
        tasted = real.labels[thinned(real)].tolist()
        traces.append(real_markers(surface, real, 2) | {"type": "scatter3d", "z": tasted})
    walls = {"nticks": 6}
    axes = slice_axes(surface) | {"zaxis": axis("Score")}
    scene = {name: each | walls for name, each in axes.items()} | {
        "aspectratio": {"x": 1, "y": 1, "z": 0.75},
        "camera": {"eye": {"x": -1.25, "y": -1.65, "z": 0.8}, "center": {"z": -0.2}},
    }
    return figure(traces, scene=scene, margin=dict.fromkeys("lrtb", 0), uirevision="camera")


def _patch(surface: Surface, where: BoolArray) -> list[Any]:
    return rounded(np.where(where, surface.scores, np.nan), 2)


def _grown(where: BoolArray) -> BoolArray:
    """One point wider all round, so that neighbouring patches meet."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(where, 1), (3, 3))
    return around.sum(axis=(2, 3)) > 0


def _flat(colour: str, name: str, opacity: float) -> Trace:
    scale = [[0, colour], [1, colour]]
    return {"colorscale": scale, "opacity": opacity, "name": name, "showlegend": True}
