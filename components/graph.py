"""The one way that a figure reaches a page."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from components.figure import Figure, blank

# Plotly's own toolbar offers to send a chart to its cloud, and cannot be reached by keyboard.
_CONFIG: Any = {"displayModeBar": False, "showSendToCloud": False, "showTips": False}


def graph(
    id: str | dict[str, str],
    title: str,
    figure: Figure | None = None,
    *,
    height_rem: float = 22,
    note: str | None = None,
) -> Component:
    """A titled panel with a figure that can be saved as an image."""
    save: dict[str, Any] = {"data-action": "image", "aria-label": f"Save image: {title}"}
    return html.Figure(
        [
            html.Header([html.H2(title), html.Button("Save image", className="save", **save)]),
            dcc.Graph(
                id=id,
                figure=figure or blank(),
                config=_CONFIG,
                responsive=True,
                className="result",
                style={"height": f"{height_rem}rem"},
            ),
            html.Figcaption(note, className="note") if note else None,
        ],
        className="panel",
    )
