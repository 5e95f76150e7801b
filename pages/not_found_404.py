"""What an unknown address shows. Dash finds this page by its module's name."""

import dash
from dash import dcc, html

layout = html.Div(
    [
        html.H1("No such page"),
        html.P(["Check the address, or start from the ", dcc.Link("home page", href="/"), "."]),
    ],
    className="page",
)
dash.register_page(__name__, title="No such page · Vinoscope", layout=layout)
