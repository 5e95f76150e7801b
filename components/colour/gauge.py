"""How far a colour is from rosé, on a scale that needs no numbers."""

import math

import numpy as np
from dash import html
from dash.development.base_component import Component

from data.messages import say
from models.colour.batch.wine import Wine
from models.colour.blend.order import USUAL_MARGIN
from models.colour.model import ColourModel

_EDGE = 0.6
"""The share of the scale that is clear of rosé."""
_JUST_CLEAR = 0.26
"""The share, before the edge, of the margins that are less than a blend's usual one."""


def gauge(model: ColourModel, wine: Wine) -> Component | None:
    """Three zones with a pointer. A wine with no probability of rosé has none."""
    if wine.check.probabilities is None:
        return None
    room = model.clear_region.depths(np.array([wine.check.colour]))[0, 0] - wine.error
    place = gauge_place(max(room, 0) if wine.clear_of_rose else min(room, -0.01))
    ends = (0, _EDGE - _JUST_CLEAR, _EDGE, 1)
    labels = say("gauge.well_clear"), say("gauge.just_clear"), say("gauge.not_clear")
    zones = [
        html.Span(
            label, className="here" if low < place <= high else None, style={"flex": high - low}
        )
        for label, low, high in zip(labels, ends, ends[1:], strict=False)
    ]
    here = next(label for label, high in zip(labels, ends[1:], strict=True) if place <= high)
    spoken = say("gauge.title", zone=here)
    return html.Div(
        zones, className="gauge", style={"--place": f"{place:.1%}"}, role="img", title=spoken
    )


def gauge_place(room: float) -> float:
    """Where this ΔE*ab to spare stands on the scale (0-1). Each end is neared, but never met."""
    if room < 0:
        return _EDGE + (1 - _EDGE) * 0.95 * math.tanh(-room / 2)
    if room < USUAL_MARGIN:
        return _EDGE - _JUST_CLEAR * room / USUAL_MARGIN
    return (_EDGE - _JUST_CLEAR) * (1 - 0.95 * math.tanh(room - USUAL_MARGIN))
