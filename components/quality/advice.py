"""The answer of "Improve my wine"."""

from dash import html

from components.blocks import Child
from components.notice import notice
from components.table import Column, table
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, format_value
from data.legal_limits import is_legal, past_limits
from data.measurements import Measurement
from data.messages import say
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
        say("improve.cannot_mend", past=each.message(wine_type))
        for each in past_limits(wine_type, found.values)
    ]
    if not rows:
        return [notice(say("improve.no_safe_change"), *still_past, tone="caution")]
    mended = not is_legal(wine_type, wine) and not still_past
    amounts = say("improve.now"), say("improve.aim"), say("improve.by")
    heads = [Column(say("column.measurement")), *(Column(each, 0) for each in amounts)]
    return [
        notice(
            html.P(html.Strong(_lead(found))),
            say("improve.score_goes", before=found.before, after=found.after),
            say("improve.mends_limits") if mended else None,
            *still_past,
            tone="good" if found.reached and not still_past else "caution",
        ),
        table(say("improve.changes"), heads, rows),
    ]


def _lead(found: Improvement) -> str:
    if found.reached:
        return say("improve.reached", gain=found.gain)
    if found.gain > 0:
        return say("improve.falls_short", gain=found.gain)
    return say("improve.for_limits_only")


def _change(measurement: Measurement, amount: float) -> str:
    return ("+" if amount > 0 else "") + format_value(measurement, amount)
