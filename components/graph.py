"""The one way that a figure reaches a page."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from components.dash_adapter import Graph
from components.figure import Figure, blank
from components.scripts import Script
from data.messages import say

_SCRIPT = Script("graph.js")


def graph(
    id: str | dict[str, str],
    title: str,
    figure: Figure | None = None,
    *,
    height_rem: float = 22,
    least_width_rem: float | None = None,
    note: str | None = None,
    key: Component | None = None,
) -> Component:
    """A titled panel with a figure that can be saved as an image.

    Callbacks set its `figure` and read its `clickData`, whose points carry their trace's `meta`.
    In a panel narrower than `least_width_rem`, it scrolls sideways. The `key` and the `note` are
    saved with it.
    """
    save: dict[str, Any] = _SCRIPT.action("saveImage")
    save["aria-label"] = say("save.image_of", title=title)
    drawn: Component = Graph(
        id=id,
        figure=figure or blank(),
        className="graph result",
        style={"height": f"{height_rem}rem", "minWidth": f"{least_width_rem or 0}rem"},
    )
    if least_width_rem:
        scroller: dict[str, Any] = {"role": "group", "tabIndex": 0, "aria-label": title}
        drawn = html.Div(drawn, className="table-scroll", **scroller)
    return html.Figure(
        [
            html.Header([html.H2(title), html.Button(say("save.image"), className="save", **save)]),
            drawn,
            html.Figcaption([key, note], className="note") if key is not None or note else None,
        ],
        className="panel",
    )
