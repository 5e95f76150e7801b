"""The key that the planes share."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from components.blocks import in_one_piece
from components.colour.styles import COLOURS, region_opacity
from components.figure import INK, MUTED
from data.messages import say
from models.colour.verdict import Verdict


def plane_legend(*, with_svm: bool = True) -> Component:
    """The colour of each verdict's region, and the lines. Its marks are text, and so get saved."""
    regions = [
        _entry("■", _tint(verdict), verdict.label)
        for verdict in Verdict
        if verdict is not Verdict.OUT_OF_RANGE
    ]
    lines = [
        _entry("━", INK, say("check.svm_boundary")),
        _entry("┅", MUTED, say("check.svm_margins")),
    ]
    entries = [
        _entry("★", INK, say("check.this_colour")),
        *regions,
        _entry("□", MUTED, say("check.no_verdict")),
        _entry("━", COLOURS[Verdict.ROSE], say("check.edge_of_rose")),
        *lines * with_svm,
    ]
    return in_one_piece(html.Ul(entries, className="key"))


def _entry(mark: str, colour: str, label: str) -> Component:
    unspoken: dict[str, Any] = {"aria-hidden": "true"}
    return html.Li([html.Span(mark, style={"color": colour}, **unspoken), label])


def _tint(verdict: Verdict) -> str:
    """A small patch needs more colour than a region to look the same."""
    share = region_opacity(verdict) + 0.15
    return f"color-mix(in srgb, {COLOURS[verdict]} {share:.0%}, var(--surface))"
