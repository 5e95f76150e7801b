"""Projector mode, for the pages that a teacher shows to a room."""

import dash
from dash import dcc, html
from dash.development.base_component import Component

from components.address import Query, link
from components.scripts import Script
from data.messages import say

_SCRIPT = Script("projector.js")
_LESSON_PAGES = ("/convergence", "/weights", "/sparsity")


def room(query: Query, *buttons: Component) -> Component:
    """The mode's switch. While it hides the navigation, the other such pages are linked here."""
    named = {page["path"]: str(page.get("heading")) for page in dash.page_registry.values()}
    links = [dcc.Link(named[path], href=link(path, projector=1)) for path in _LESSON_PAGES]
    switch = html.Button(
        say("projector.switch"),
        className="button projector-button",
        **_SCRIPT.action("toggle"),
    )
    projecting = " projecting" if query.text("projector") == "1" else ""
    return html.Div([*links, switch, *buttons], id="room", className=f"room{projecting}")
