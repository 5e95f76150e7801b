"""Plotly figures as plain dictionaries, which cost a callback almost nothing to build.

Colours are the stylesheet's variables. graph.js resolves them and adds the one figure theme, so
a figure follows light and dark with no request.
"""

import html
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Figure = dict[str, Any]
Trace = dict[str, Any]

INK = "var(--ink)"
MUTED = "var(--muted)"
RULE = "var(--rule)"
SURFACE = "var(--surface)"
ACCENT = "var(--accent)"
POSITIVE = "var(--series-1)"
NEGATIVE = "var(--series-6)"
SEQUENTIAL = [[0, "var(--scale-low)"], [0.5, "var(--scale-middle)"], [1, "var(--scale-high)"]]
DIVERGING = [[0, NEGATIVE], [0.5, "var(--sunken)"], [1, POSITIVE]]

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star")


def figure(traces: list[Trace], **layout: Any) -> Figure:
    """A figure of these traces."""
    return {"data": traces, "layout": layout}


def blank() -> Figure:
    """What a graph shows while there is nothing to draw."""
    return figure([], xaxis={"visible": False}, yaxis={"visible": False})


def axis(title: str, **settings: Any) -> dict[str, Any]:
    """An axis with a title."""
    return {"title": {"text": plain(title)}, **settings}


def level(y: object, **line: object) -> dict[str, Any]:
    """The shape of a line right across a figure."""
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": line}


def upright(x: object, **line: object) -> dict[str, Any]:
    """The shape of a line from the foot of a figure to its top."""
    return {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "x0": x, "x1": x, "line": line}


def series_colour(index: int) -> str:
    """One of ten colours, picked to stay apart for colour-blind readers too."""
    return f"var(--series-{index % 10 + 1})"


def series_symbol(index: int) -> str:
    """A marker shape, so that colour is never the only difference."""
    return _SYMBOLS[index % len(_SYMBOLS)]


def faded(colour: str, opacity: float) -> str:
    """One of the stylesheet's colours, partly transparent."""
    return f"{colour[:-1]} / {opacity})"


def rounded(values: ArrayLike, decimals: int = 3) -> list[Any]:
    """Numbers as short as they need be in JSON. NaN becomes a gap in a line."""
    return np.round(np.asarray(values, dtype=float), decimals).tolist()


def plain(text: str) -> str:
    """A user's text for a figure, where Plotly would read tags and `%{…}` as markup."""
    return html.escape(text, quote=False).replace("%{", "%&#123;")
