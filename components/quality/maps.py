"""An equation from above: the contours of one pair of measurements, or of every pair."""

from typing import Any

from components.figure import INK, MUTED, SEQUENTIAL, Figure, Trace, faded, figure, rounded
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
    places,
    real_markers,
    slice_axes,
    slice_grid,
)
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, KEYS
from data.dataset import Dataset
from data.messages import Message, say
from models.quality.slices import Surface

_HEADROOM = 0.5  # In maps, for the first name.
_NAME_FONT = {"size": 11}


def contour_figure(surface: Surface, wine: FloatArray, real: Dataset | None) -> Figure:
    """The surface from above."""
    steps = {"start": -5, "end": 20, "size": 0.5, "coloring": "heatmap", "showlabels": True}
    steps |= {"labelfont": {"color": INK}}
    lines = {"contours": steps, "line": {"color": faded(INK, 0.35), "width": 0.6}}
    traces = [
        _map(surface, 2) | lines | {"type": "contour", "colorbar": _bar()},
        *_shading(surface),
    ]
    if real:
        traces.append(real_markers(surface, real, 4))
    traces.append(held_marker(surface, wine, "star", 16))
    axes = slice_axes(surface)
    for name, ticks in zip(axes, (surface.xs, surface.ys), strict=True):
        axes[name] |= {"range": ticks[[0, -1]], "showgrid": False, "zeroline": False}
    return figure(traces, **axes)


def gallery_figure(surfaces: list[Surface], columns: tuple[int, ...]) -> Figure:
    """Every pair in a triangle. A map's `meta` tells a click which pair to open."""
    count, traces, named = len(columns) - 1, [], set()
    layout: dict[str, Any] = {}
    for each in surfaces:
        across, down = columns.index(each.x), columns.index(each.y) - 1
        x, y = (place + 1 if place else "" for place in (across, down))
        layout[f"xaxis{x}"] = _strip(each.xs, across, count) | {"tickangle": -90}
        layout[f"yaxis{y}"] = _strip(each.ys, count - 1 - down, count + _HEADROOM)
        pair = {"x": KEYS[each.x], "y": KEYS[each.y]}
        picture = {"type": "heatmap", "zsmooth": "best", "showscale": False, "meta": pair}
        picture |= {"hovertemplate": say("surfaces.score_of", score="%{z}") + "<extra></extra>"}
        for trace in (_map(each, 1) | picture, *_shading(each)):
            shown = "name" in trace and trace["name"] not in named
            named.add(trace.get("name"))
            traces.append(trace | {"xaxis": f"x{x}", "yaxis": f"y{y}", "showlegend": shown})
    last = layout[f"yaxis{count if count > 1 else ''}"]
    last["title"] = {"text": CHEMISTRY[columns[-1]].name, "font": _NAME_FONT}
    corner = {"len": 0.5, "x": 0.9, "y": 1, "yanchor": "top"}
    traces[0] |= {"showscale": True, "colorbar": _bar() | corner}
    return figure(
        traces,
        annotations=[_name(column, at, count) for at, column in enumerate(columns[:-1])],
        dragmode=False,
        legend={"title": {"text": say("surfaces.click_a_map"), "side": "top"}},
        margin={"l": 48, "b": 48, "r": 0},
        **layout,
    )


def _bar() -> dict[str, Any]:
    title = {"text": say("column.score")}
    return {"thickness": 10, "len": 0.8, "outlinewidth": 0, "title": title, "xpad": 2}


def _name(column: int, place: int, count: int) -> dict[str, Any]:
    """On the diagonal, above its column and beside its row, a name has a line to itself."""
    corner = {"x": place / count, "y": (count - place) / (count + _HEADROOM)}
    anchors = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    return (
        {"text": CHEMISTRY[column].name, "font": _NAME_FONT, "showarrow": False} | corner | anchors
    )


def _strip(ticks: FloatArray, place: int, count: float) -> dict[str, Any]:
    return {
        "anchor": "free",
        "domain": [place / count, (place + 0.94) / count],
        "range": ticks[[0, -1]],
        "nticks": 3,
        "tickfont": {"size": 9},
        "showgrid": False,
        "zeroline": False,
    }


def _map(surface: Surface, decimals: int) -> Trace:
    colours = {"colorscale": SEQUENTIAL, "zmin": LOWEST, "zmax": TOP}
    return slice_grid(surface) | colours | {"z": rounded(surface.scores, decimals)}


def _shading(surface: Surface) -> list[Trace]:
    """Veils over where there are no wines or can be none, and the line of score 10."""
    veil = {"fill": "toself", "line": {"color": MUTED, "width": 0.7}}
    styles: list[tuple[Message, Trace]] = [
        (NO_DATA_NAME, veil | {"fillcolor": faded(NO_DATA, 0.6)}),
        (IMPOSSIBLE_NAME, veil | {"fillcolor": faded(IMPOSSIBLE, 0.5)}),
        (TEN_NAME, {"line": {"color": TEN, "width": 2.5}}),
    ]
    outlines = map(surface.outlines, (surface.remoteness, surface.excess))
    return [
        {"x": places(surface.x, line[:, 0]), "y": places(surface.y, line[:, 1]), "name": str(name)}
        | {"mode": "lines", "hoverinfo": "skip"}
        | style
        for line, (name, style) in zip([*outlines, surface.level(TOP)], styles, strict=True)
        if len(line)
    ]
