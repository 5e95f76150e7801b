"""The answer of "Improve my wine"."""

from dash import html

from components.blocks import Child
from components.notice import notice
from components.table import Column, table
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, format_value
from data.legal_limits import is_legal, past_limits
from data.measurements import Measurement
from data.wine_quality import WineType
from models.quality.improve import Improvement


def advice(wine: FloatArray, found: Improvement, wine_type: WineType) -> list[Child]:
    """What the changes do to the headline score, and the changes, to be typed as they stand."""
    rows = [
        (each.title, format_value(each, now), format_value(each, aim), _change(each, aim - now))
        for each, now, aim in zip(CHEMISTRY, wine, found.values, strict=True)
        if aim != now
    ]
    still_past = [
        f"{each.message(wine_type)} The unlocked measurements cannot mend that."
        for each in past_limits(wine_type, found.values)
    ]
    if not rows:
        none = "That is out of reach. No safe change to the unlocked measurements raises the score."
        return [notice(none, *still_past, tone="caution")]
    mended = not is_legal(wine_type, wine) and not still_past
    return [
        notice(
            html.P(html.Strong(_lead(found))),
            f"The score goes from {found.before:.1f} to {found.after:.1f}.",
            "The changes also bring the wine within the EU limits." if mended else None,
            *still_past,
            tone="good" if found.reached and not still_past else "caution",
        ),
        table("The changes", ["Measurement", *(Column(h, 0) for h in ("Now", "Aim", "By"))], rows),
    ]


def _lead(found: Improvement) -> str:
    if found.reached:
        return f"These changes gain {found.gain:.1f} points."
    if found.gain > 0:
        return f"That is out of reach. These changes gain {found.gain:.1f} points."
    return "That is out of reach. These changes are for the EU limits, and gain nothing."


def _change(measurement: Measurement, amount: float) -> str:
    return ("+" if amount > 0 else "") + format_value(measurement, amount)
