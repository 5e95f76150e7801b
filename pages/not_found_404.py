"""What an unknown address shows. Dash finds this page by its module's name."""

import dash
from dash import dcc, html
from dash.development.base_component import Component

from components.blocks import inline
from data.messages import Message, say


def layout(**_: object) -> Component:
    """A way back."""
    way_back = inline(say("not_found.way_back"), dcc.Link, href="/")
    return html.Div([html.H1(say("not_found.heading")), html.P(way_back)], className="page")


dash.register_page(
    __name__, title=lambda: say("page.title", name=Message("not_found.heading")), layout=layout
)
