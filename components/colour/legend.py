"""The key that the three planes share."""

from dash import html
from dash.development.base_component import Component

from components.colour.styles import COLOURS
from data.messages import say
from models.colour.verdict import Verdict


def plane_legend(*, with_svm: bool = True) -> Component:
    """The colour of each verdict's region, and the three kinds of line."""
    regions = [
        html.Li(verdict.label, className=f"region {verdict}", style={"--colour": COLOURS[verdict]})
        for verdict in Verdict
    ]
    lines = [
        html.Li(say("check.svm_boundary"), className="solid"),
        html.Li(say("check.svm_margins"), className="dotted"),
    ]
    edge = html.Li(
        say("check.edge_of_rose"), className="edge", style={"--colour": COLOURS[Verdict.ROSE]}
    )
    wine = html.Li(["★ ", say("check.this_colour")], className="bare")
    return html.Ul([wine, *regions, edge, *lines * with_svm], className="key")
