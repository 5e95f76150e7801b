"""The key that the three planes share."""

from dash import html
from dash.development.base_component import Component

from components.check.styles import COLOURS
from models.blanc_de_noir.verdict import Verdict


def plane_legend() -> Component:
    """The colour of each verdict's region, and the SVM's two kinds of line."""
    regions = [
        html.Li(verdict.label, className=f"region {verdict}", style={"--colour": COLOURS[verdict]})
        for verdict in Verdict
    ]
    lines = [html.Li("SVM boundary", className="solid"), html.Li("SVM margins", className="dotted")]
    return html.Ul([html.Li("★ Your wine", className="bare"), *regions, *lines], className="key")
