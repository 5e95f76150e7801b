"""What the marks in a figure mean. They are text, and so are saved with it."""

from collections.abc import Iterable
from typing import Any

from dash import html
from dash.development.base_component import Component

from components.blocks import in_one_piece

_UNSPOKEN: dict[str, Any] = {"aria-hidden": "true"}


def key(entries: Iterable[tuple[str, str, str]]) -> Component:
    """Each entry is a mark, its colour and its meaning, which no line break parts."""
    items = [
        html.Li([html.Span(mark, style={"color": colour}, **_UNSPOKEN), meaning])
        for mark, colour, meaning in entries
    ]
    return in_one_piece(html.Ul(items, className="key"))
