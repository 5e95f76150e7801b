"""The key that the planes share."""

from dash.development.base_component import Component

from components.colour.styles import COLOURS, region_opacity
from components.figure import INK, MUTED
from components.key import key
from data.messages import say
from models.colour.verdict import Verdict


def plane_legend(*, with_svm: bool = True) -> Component:
    """The colour of each verdict's region, and the lines."""
    regions = [
        ("■", _tint(verdict), verdict.label)
        for verdict in Verdict
        if verdict is not Verdict.OUT_OF_RANGE
    ]
    lines = [
        ("━", INK, say("check.svm_boundary")),
        ("┅", MUTED, say("check.svm_margins")),
    ]
    entries = [
        ("★", INK, say("check.this_colour")),
        *regions,
        ("□", MUTED, say("check.no_verdict")),
        ("━", COLOURS[Verdict.ROSE], say("check.edge_of_rose")),
        *lines * with_svm,
    ]
    return key(entries)


def _tint(verdict: Verdict) -> str:
    """A small patch needs more colour than a region to look the same."""
    share = region_opacity(verdict) + 0.15
    return f"color-mix(in srgb, {COLOURS[verdict]} {share:.0%}, var(--surface))"
