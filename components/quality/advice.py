"""The answer of "Improve my wine"."""

from dash import html

from components.blocks import Child
from components.notice import notice
from components.table import Column, table
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY
from data.numbers import format_number
from models.quality.improve import Improvement
from models.quality.scorers import Estimate, Kind
from models.quality.uncertainty import format_range


def advice(
    wine: FloatArray, found: Improvement, estimates: dict[Kind, Estimate], kind: Kind
) -> list[Child]:
    """`estimates` are of the wine, and then of the improved wine."""
    if found.gain < 0.005:
        return [notice("No change to the unlocked measurements raises the score. Unlock others.")]
    ours, best = estimates[kind], estimates[Kind.BEST]
    lead = "These changes gain" if found.reached else "That is out of reach. The most to gain is"
    rows = [
        (each.title, each.format(now), each.format(then), _change(then - now, each.decimals))
        for each, now, then in zip(CHEMISTRY, wine, found.values, strict=True)
        if abs(then - now) >= 0.5 * 10**-each.decimals
    ]
    return [
        notice(
            html.P(html.Strong(f"{lead} {found.gain:.2f} points.")),
            f"The {kind.label} goes from {ours.score[0]:.2f} to {ours.score[1]:.2f} (90 % interval "
            f"{format_range(ours.low[1], ours.high[1])}). The most accurate model goes from "
            f"{best.score[0]:.2f} to {best.score[1]:.2f}.",
            tone="good" if found.reached else "caution",
        ),
        table("The changes", ["Measurement", *(Column(h, 0) for h in ("Now", "Aim", "By"))], rows),
    ]


def _change(amount: float, decimals: int) -> str:
    return format_number(amount, decimals, signed=True)
