"""The colour to aim for: first less red, and if that is not enough, more light and less yellow."""

import numpy as np

from data.arrays import FloatArray
from data.spectra.filters import method_error
from models.colour.clear_region import ClearRegion
from models.colour.style_model import ROSE
from models.colour.verdict import CLEAR_OF_ROSE

_SLACK = 0.0051
"""Advice is printed to two decimals, so whatever rounds to the aim must be clear too."""
_ROUNDING = 0.04
"""An aim is printed, a margin rounded down and an error up."""
_WAY = np.linspace(0, 1, 24)[:, None]


def aims(region: ClearRegion, colours: FloatArray, errors: FloatArray) -> FloatArray:
    """A clear colour for each of (n, 3) colours at risk, or NaN where none is lighter and less red.

    Red comes out until the risk is gone. From there a straight way leads to the centre of a pale
    style, and the aim is its first clear stop. What changes is a multiple of 0.1.
    The aim of an estimate, which has one of `errors`, is clear across the error that it would have.
    """
    starts, found = colours.copy(), np.full(colours.shape, np.nan)
    starts[:, 1] = _most_red(region, colours)
    if is_estimated := errors.any():
        of_readings = np.maximum(errors - method_error(colours), 0)
        needed = (errors > 0) * np.ceil(10 * (of_readings + method_error(starts)) + 0.5)
        starts[:, 1] = np.maximum(np.rint(10 * starts[:, 1]) - needed, 0) / 10
    blanc_de_noir_first = region.range.shapes.centres[:ROSE][::-1]
    left = np.arange(len(colours))
    for may_yellow in (False, True):
        for centre in blanc_de_noir_first:
            stops = _stops(starts[left], centre, may_yellow)
            clear = region.contains(stops.reshape(-1, 3), _SLACK).reshape(stops.shape[:2])
            if is_estimated:
                room = of_readings[left, None] + method_error(stops) + _ROUNDING
                asked = clear & (errors[left, None] > 0)
                clear[asked] = region.exits(stops[asked])[0] > room[asked]
            reached = clear.any(axis=1)
            found[left[reached]] = stops[reached, clear.argmax(axis=1)[reached]]
            if not len(left := left[~reached]):
                return found
    return found


def _most_red(region: ClearRegion, colours: FloatArray) -> FloatArray:
    """The highest a*, in tenths, that is no risk at each colour's b*. 0 never is one."""
    tenths = np.arange(1, 10 * min(colours[:, 1].max(), region.highest_a) + 1) / 10
    risk = region.rose.probability(tenths + _SLACK, colours[:, 2:] + _SLACK)
    return np.count_nonzero(risk < CLEAR_OF_ROSE, axis=1) / 10


def _stops(starts: FloatArray, centre: FloatArray, may_yellow: bool) -> FloatArray:
    """(n, stop, 3) colours on the way to a centre, of which none is darker or redder."""
    lowest, highest = (0, -np.inf, -np.inf), (np.inf, 0, np.inf if may_yellow else 0)
    starts = starts[:, None]
    moves = (starts + _WAY * (centre - starts)).round(1)
    changes = np.clip(moves - starts, lowest, highest)
    changes[:, 0] = 0
    return np.where(np.abs(changes) < 0.05, starts, moves)
