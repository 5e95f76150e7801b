"""The key that the three planes share."""

from dash import html
from dash.development.base_component import Component

from components.colour.styles import COLOURS
from models.colour.verdict import Verdict


def plane_legend() -> Component:
    """The colour of each verdict's region, and the three kinds of line."""
    regions = [
        html.Li(verdict.label, className=f"region {verdict}", style={"--colour": COLOURS[verdict]})
        for verdict in Verdict
    ]
    lines = [html.Li("SVM boundary", className="solid"), html.Li("SVM margins", className="dotted")]
    edge = html.Li(
        "Risk of rosé begins", className="edge", style={"--colour": COLOURS[Verdict.ROSE]}
    )
    wine = html.Li("★ This colour", className="bare")
    return html.Ul([wine, *regions, edge, *lines], className="key")
