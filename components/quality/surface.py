"""An equation over two measurements: in 3D, as contours, and for every pair at once."""

from typing import Any

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer
from components.figure import (
    INK,
    MUTED,
    RULE,
    SEQUENTIAL,
    SURFACE,
    Figure,
    Trace,
    axis,
    faded,
    figure,
    rounded,
)
from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, FREE, KEYS, TOTAL
from data.dataset import Dataset
from data.numbers import format_number
from models.quality.slices import Surface

TOP = 10
"""The end of the tasters' scale."""

_MOST_WINES = 500
_IMPOSSIBLE, _TEN = "var(--series-1)", "var(--series-4)"
_NO_DATA_NAME, _IMPOSSIBLE_NAME = "No real wines here", "Free SO₂ above total"
_COLOURS = {"colorscale": SEQUENTIAL, "cmin": 3, "cmax": TOP}
_BAR = {"thickness": 10, "len": 0.8, "outlinewidth": 0, "title": {"text": "Score"}, "xpad": 2}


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
    place = f"{across.label} {across.format(x)} {across.unit}".strip()
    place += f" and {up.label} {up.format(y)} {up.unit}".rstrip()
    return answer(
        headline,
        f"Outside the shaded regions, the equation rises to {format_number(top, 1)} at {place}. "
        f"No taster gave one of these wines more than {top_score:g}.",
    )


def space_figure(surface: Surface, wine: FloatArray, score: float, real: Dataset | None) -> Figure:
    """The surface in 3D, with the real wines at their tasters' scores."""
    grid = {"type": "surface", "showscale": False} | _grid(surface)
    impossible = surface.excess > 0
    remote = (surface.remoteness > 0) & ~impossible
    light = {"lighting": {"ambient": 0.85, "diffuse": 0.35, "specular": 0.05}}
    traces = [
        grid | _COLOURS | light | {"z": _patch(surface, ~remote & ~impossible)},
        *(
            grid | _flat(colour, name, 0.4) | {"z": _patch(surface, _grown(where))}
            for where, colour, name in (
                (remote, MUTED, _NO_DATA_NAME),
                (impossible, _IMPOSSIBLE, _IMPOSSIBLE_NAME),
            )
            if where.any()
        ),
        grid
        | _flat(_TEN, f"Score {TOP}", 0.2)
        | {"x": surface.xs[[0, -1]], "y": surface.ys[[0, -1]], "z": [[TOP] * 2] * 2}
        | {"hoverinfo": "skip"},
        _held(surface, wine, "diamond", 6) | {"type": "scatter3d", "z": [score]},
    ]
    if real:
        tasted = real.labels[_thinned(real)].tolist()
        traces.append(_real(surface, real, 2) | {"type": "scatter3d", "z": tasted})
    walls = {"gridcolor": RULE, "nticks": 6}
    axes = _axes(surface) | {"zaxis": axis("Score")}
    scene = {name: each | walls for name, each in axes.items()} | {
        "aspectratio": {"x": 1, "y": 1, "z": 0.75},
        "camera": {"eye": {"x": -1.05, "y": -1.4, "z": 0.7}, "center": {"z": -0.14}},
    }
    return figure(traces, scene=scene, margin=dict.fromkeys("lrtb", 0), uirevision="camera")


def contour_figure(surface: Surface, wine: FloatArray, real: Dataset | None) -> Figure:
    """The surface from above."""
    steps = {"start": -5, "end": 20, "size": 0.5, "coloring": "heatmap", "showlabels": True}
    lines = {"contours": steps, "line": {"color": faded(INK, 0.35), "width": 0.6}}
    traces = [_map(surface, 2) | lines | {"type": "contour"}, *_shading(surface)]
    if real:
        traces.append(_real(surface, real, 4))
    traces.append(_held(surface, wine, "star", 16))
    axes = _axes(surface)
    for name, ticks in zip(axes, (surface.xs, surface.ys), strict=True):
        axes[name] |= {"range": ticks[[0, -1]], "showgrid": False, "zeroline": False}
    return figure(traces, coloraxis=_COLOURS | {"colorbar": _BAR}, **axes)


def gallery_figure(surfaces: list[Surface], columns: tuple[int, ...], wine: FloatArray) -> Figure:
    """Every pair in a triangle. A map's `meta` tells a click which pair to open."""
    count, traces, named = len(columns) - 1, [], set()
    layout: dict[str, Any] = {"coloraxis": _COLOURS | {"colorbar": _BAR | {"len": 0.5}}}
    layout["coloraxis"]["colorbar"] |= {"x": 0.9, "y": 1, "yanchor": "top"}
    for each in surfaces:
        across, down = columns.index(each.x), columns.index(each.y) - 1
        x, y = (place + 1 if place else "" for place in (across, down))
        layout[f"xaxis{x}"] = _strip(each.x, each.xs, across, count) | {"anchor": "free"}
        layout[f"yaxis{y}"] = _strip(each.y, each.ys, count - 1 - down, count) | {"anchor": "free"}
        picture = {
            "type": "heatmap",
            "zsmooth": "best",
            "meta": {"x": KEYS[each.x], "y": KEYS[each.y]},
        }
        for trace in (_map(each, 1) | picture, *_shading(each), _held(each, wine, "star", 8)):
            shown = "name" in trace and trace["name"] not in named
            named.add(trace.get("name"))
            traces.append(trace | {"xaxis": f"x{x}", "yaxis": f"y{y}", "showlegend": shown})
    return figure(traces, dragmode=False, margin={"l": 48, "b": 48, "r": 0}, **layout)


def _strip(column: int, ticks: FloatArray, place: int, count: int) -> dict[str, Any]:
    return {
        "title": {"text": CHEMISTRY[column].label.replace(" ", "<br>"), "font": {"size": 10}},
        "domain": [place / count, (place + 0.94) / count],
        "range": ticks[[0, -1]],
        "nticks": 3,
        "tickfont": {"size": 9},
        "showgrid": False,
        "zeroline": False,
    }


def _axes(surface: Surface) -> dict[str, Any]:
    return {"xaxis": axis(CHEMISTRY[surface.x].title), "yaxis": axis(CHEMISTRY[surface.y].title)}


def _places(column: int, values: FloatArray) -> list[float]:
    return rounded(values, CHEMISTRY[column].decimals + 1)


def _grid(surface: Surface) -> Trace:
    labels = f"{CHEMISTRY[surface.x].label} %{{x}}<br>{CHEMISTRY[surface.y].label} %{{y}}"
    return {
        "x": _places(surface.x, surface.xs),
        "y": _places(surface.y, surface.ys),
        "hovertemplate": labels + "<br>Score %{z}<extra></extra>",
    }


def _map(surface: Surface, decimals: int) -> Trace:
    return _grid(surface) | {"z": rounded(surface.scores, decimals), "coloraxis": "coloraxis"}


def _shading(surface: Surface) -> list[Trace]:
    """Veils over where there are no wines or can be none, and the line of score 10."""
    veil = {"fill": "toself", "line": {"color": MUTED, "width": 0.7}}
    styles: list[tuple[str, Trace]] = [
        (_NO_DATA_NAME, veil | {"fillcolor": faded(SURFACE, 0.55)}),
        (_IMPOSSIBLE_NAME, veil | {"fillcolor": faded(_IMPOSSIBLE, 0.5)}),
        (f"Score {TOP}", {"line": {"color": _TEN, "width": 2.5}}),
    ]
    outlines = map(surface.outlines, (surface.remoteness, surface.excess))
    return [
        {"x": _places(surface.x, line[:, 0]), "y": _places(surface.y, line[:, 1]), "name": name}
        | {"mode": "lines", "hoverinfo": "skip"}
        | style
        for line, (name, style) in zip([*outlines, surface.level(TOP)], styles, strict=True)
        if len(line)
    ]


def _patch(surface: Surface, where: BoolArray) -> list[Any]:
    return rounded(np.where(where, surface.scores, np.nan), 2)


def _grown(where: BoolArray) -> BoolArray:
    """One point wider all round, so that neighbouring patches meet."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(where, 1), (3, 3))
    return around.sum(axis=(2, 3)) > 0


def _flat(colour: str, name: str, opacity: float) -> Trace:
    scale = [[0, colour], [1, colour]]
    return {"colorscale": scale, "opacity": opacity, "name": name, "showlegend": True}


def _held(surface: Surface, wine: FloatArray, symbol: str, size: int) -> Trace:
    marker = {"symbol": symbol, "size": size, "color": INK, "line": {"color": SURFACE, "width": 1}}
    place = {"x": [wine[surface.x]], "y": [wine[surface.y]]}
    return place | {"mode": "markers", "marker": marker, "name": "Held wine", "hoverinfo": "skip"}


def _thinned(real: Dataset) -> slice:
    return slice(None, None, -(-len(real) // _MOST_WINES))


def _real(surface: Surface, real: Dataset, size: int) -> Trace:
    x, y = real.values[_thinned(real)][:, [surface.x, surface.y]].T
    return {
        "x": _places(surface.x, x),
        "y": _places(surface.y, y),
        "mode": "markers",
        "marker": {"size": size, "color": INK},
        "opacity": 0.35,
        "name": f"{len(x)} of the real wines",
        "hoverinfo": "skip",
    }
