"""How each style and verdict is drawn, on every page."""

from components.blocks import Tone
from components.figure import MUTED, series_colour
from data.styles import Style
from models.colour.checks import Check
from models.colour.verdict import Verdict

COLOURS: dict[str, str] = {
    Style.WHITE: series_colour(1),
    Style.BLANC_DE_NOIR: series_colour(0),
    Style.ROSE: series_colour(2),
    Verdict.BORDERLINE: MUTED,
    Verdict.OUT_OF_RANGE: MUTED,
}
SYMBOLS: dict[str, str] = {
    Style.WHITE: "square",
    Style.BLANC_DE_NOIR: "circle",
    Style.ROSE: "diamond",
    Verdict.BORDERLINE: "circle-open",
    Verdict.OUT_OF_RANGE: "x",
}


def tone(check: Check) -> Tone:
    """Good if clear of rosé, bad if a rosé, and caution for all that is unsure."""
    if check.verdict is Verdict.ROSE:
        return "bad"
    return "good" if check.clear_of_rose else "caution"
