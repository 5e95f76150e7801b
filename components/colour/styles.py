"""How each style and verdict is drawn, on every page."""

from components.blocks import Tone
from components.figure import MUTED, series_colour
from data.styles import Style
from models.colour.checks import Check
from models.colour.verdict import Verdict, VerdictLabel

COLOURS: dict[str, str] = {
    Style.WHITE: series_colour(1),
    Style.BLANC_DE_NOIR: series_colour(0),
    Style.ROSE: series_colour(2),
    Verdict.BORDERLINE: MUTED,
    Verdict.OUT_OF_RANGE: MUTED,
    VerdictLabel.EITHER_PALE: series_colour(4),
    VerdictLabel.NEAR_ROSE: series_colour(9),
    VerdictLabel.DEEP_PINK: series_colour(2),
    VerdictLabel.SALMON: series_colour(2),
    VerdictLabel.PATH_IN_DOUBT: MUTED,
    VerdictLabel.NEEDS_SCAN: MUTED,
    VerdictLabel.DILUTED: MUTED,
    VerdictLabel.RED: series_colour(6),
    VerdictLabel.AMBER: series_colour(5),
    VerdictLabel.GOLDEN: series_colour(3),
}
SYMBOLS: dict[str, str] = {
    Style.WHITE: "square",
    Style.BLANC_DE_NOIR: "circle",
    Style.ROSE: "diamond",
    VerdictLabel.EITHER_PALE: "hexagon",
    VerdictLabel.NEAR_ROSE: "diamond-tall",
    VerdictLabel.DEEP_PINK: "triangle-right",
    VerdictLabel.SALMON: "triangle-left",
    VerdictLabel.PATH_IN_DOUBT: "circle-open",
    VerdictLabel.NEEDS_SCAN: "square-open",
    VerdictLabel.DILUTED: "triangle-down-open",
    VerdictLabel.OUT_OF_RANGE: "x",
    VerdictLabel.RED: "triangle-down",
    VerdictLabel.AMBER: "triangle-up",
    VerdictLabel.GOLDEN: "cross",
}
DASHES: dict[str, str] = {
    VerdictLabel.DEEP_PINK: "dash",
    VerdictLabel.SALMON: "dot",
    VerdictLabel.PATH_IN_DOUBT: "dash",
    VerdictLabel.NEEDS_SCAN: "dashdot",
    VerdictLabel.DILUTED: "dot",
}
"""These tell apart the curves that share a colour."""


def region_opacity(verdict: Verdict) -> float:
    """The borderline region lies under the others, and is fainter."""
    return 0.12 if verdict is Verdict.BORDERLINE else 0.3


def tone(check: Check) -> Tone:
    """Good if clear of rosé, bad if a rosé, and caution for all that is unsure."""
    if check.verdict is Verdict.ROSE:
        return "bad"
    return "good" if check.clear_of_rose else "caution"
