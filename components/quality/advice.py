"""The answer of "Improve my wine"."""

import numpy as np
from dash import html

from components.blocks import Child
from components.notice import notice
from components.table import Column, table
from data.arrays import FloatArray
from data.chemistry import FIXED, VOLATILE, format_whole
from data.lab_units import LabUnits
from data.legal_limits import LIMITED, as_if_dry, is_legal, past_limits
from data.messages import say
from data.wine_quality import WineType
from models.quality.improve import Improvement


def advice(
    wine: FloatArray, found: Improvement, wine_type: WineType, units: LabUnits
) -> list[Child]:
    """What the changes do to the headline score, and the changes, to be typed as they stand."""
    numbers = zip(units.shown(wine), units.shown(found.values), units.decimals, strict=True)
    rows = [
        (
            units.title(at),
            format_whole(now, places),
            format_whole(aim, places),
            _change(aim - now, places),
        )
        for at, (now, aim, places) in enumerate(numbers)
        if abs(aim - now) > 0
    ]
    still_past = [
        say("improve.cannot_mend", past=each.message(wine_type))
        for each in past_limits(wine_type, found.values)
    ]
    if not rows:
        return [notice(say("improve.no_safe_change"), *still_past, tone="caution")]
    mended = None
    if not is_legal(wine_type, wine) and is_legal(wine_type, as_if_dry(found.values)):
        is_judged = not np.isnan(wine.take(LIMITED)).any()
        mended = say("improve.mends_limits") if is_judged else say("improve.mends_measured")
    moves_both = units.is_total and found.values[VOLATILE] < wine[VOLATILE] and wine[FIXED] > 0
    amounts = say("improve.now"), say("improve.aim"), say("improve.by")
    heads = [Column(say("column.measurement")), *(Column(each, 0) for each in amounts)]
    return [
        notice(
            html.P(html.Strong(_lead(found))),
            say("improve.score_goes", before=found.before, after=found.after),
            mended,
            *still_past,
            tone="good" if found.reached and not still_past else "caution",
        ),
        table(
            say("improve.changes"),
            heads,
            rows,
            say("improve.total_follows") if moves_both else None,
        ),
    ]


def _lead(found: Improvement) -> str:
    if found.reached:
        return say("improve.reached", gain=found.gain)
    if found.gain > 0:
        return say("improve.falls_short", gain=found.gain)
    return say("improve.for_limits_only")


def _change(amount: float, decimals: int) -> str:
    return ("+" if amount > 0 else "") + format_whole(amount, decimals)
