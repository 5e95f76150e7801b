"""An equation over two measurements, in words and in 3D."""

from typing import Any

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer
from components.figure import SEQUENTIAL, Figure, Trace, axis, figure, rounded
from components.quality.score_card import limit_warnings
from components.quality.slice_controls import SurfaceSettings, at_median, is_median
from components.quality.slice_parts import (
    IMPOSSIBLE,
    IMPOSSIBLE_NAME,
    LOWEST,
    NO_DATA,
    NO_DATA_NAME,
    TEN,
    TEN_NAME,
    TOP,
    held_marker,
    real_markers,
    slice_axes,
    slice_grid,
    thinned,
)
from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, can_exist
from data.dataset import Dataset
from data.messages import Message, say
from data.wine_quality import WineType
from models.quality.model import QualityModel
from models.quality.slices import Surface, best_on_slice


def surface_card(
    chosen: SurfaceSettings, wine: WineType, score: float, model: QualityModel
) -> Component:
    """What the slice says, in words."""
    held, axes = chosen.held, (chosen.x, chosen.y)
    past, lent = limit_warnings(wine, held), None
    if is_median(model, held):
        headline = say("surfaces.example_scores", wine=wine, score=score)
    else:
        headline = say("surfaces.held_scores", wine=wine, score=score)
        usual = at_median(model, held)
        names = [each.name for at, each in enumerate(CHEMISTRY) if usual[at] and chosen.adjusts(at)]
        lent = say("surfaces.at_median", names=names) if names else None
    if not can_exist(held):
        return answer(headline, lent, say("surfaces.cannot_exist"), *past, tone="bad")
    if (best := best_on_slice(chosen.equation, chosen.cloud, wine, held, *axes)) is None:
        return answer(headline, lent, *past, say("surfaces.all_remote"), tone="caution")
    x, y = (
        f"{each.name} {each.format(best[at])}\u00a0{each.unit}".rstrip()
        for at, each in ((at, CHEMISTRY[at]) for at in axes)
    )
    peak = say(
        "surfaces.peak", score=float(chosen.equation.predict(best)), x=x, y=y, top=model.top_score
    )
    return answer(headline, lent, *past, peak, tone="caution" if past else "neutral")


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
        | _flat(TEN, TEN_NAME, 0.2)
        | {"x": surface.xs[[0, -1]], "y": surface.ys[[0, -1]], "z": [[TOP] * 2] * 2}
        | {"hoverinfo": "skip"},
        held_marker(surface, wine, "diamond", 6) | {"type": "scatter3d", "z": [score]},
    ]
    if real:
        tasted = real.labels[thinned(real)].tolist()
        traces.append(real_markers(surface, real, 2) | {"type": "scatter3d", "z": tasted})
    walls = {"nticks": 6}
    axes = slice_axes(surface) | {"zaxis": axis(say("column.score"))}
    scene = {name: each | walls for name, each in axes.items()} | {
        "aspectratio": {"x": 1, "y": 1, "z": 0.75},
        "camera": {"eye": {"x": -1.35, "y": -1.8, "z": 0.75}, "center": {"z": -0.35}},
    }
    return figure(traces, scene=scene, margin=dict.fromkeys("lrtb", 0), uirevision="camera")


def _patch(surface: Surface, where: BoolArray) -> list[Any]:
    return rounded(np.where(where, surface.scores, np.nan), 2)


def _grown(where: BoolArray) -> BoolArray:
    """One point wider all round, so that neighbouring patches meet."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(where, 1), (3, 3))
    return around.sum(axis=(2, 3)) > 0


def _flat(colour: str, name: Message, opacity: float) -> Trace:
    scale = [[0, colour], [1, colour]]
    return {"colorscale": scale, "opacity": opacity, "name": str(name), "showlegend": True}
