"""Plain names for the colours of wines that lie beyond the model's range. They are no verdicts."""

import numpy as np

from data.arrays import IntArray
from data.lab import chroma_and_hue
from models.colour.checks import Checks
from models.colour.verdict import LABELS, Reason, VerdictLabel

_LIGHTEST_RED, _LEAST_CHROMA, _BLACK = 65, 15, 15
_PURPLE, _SALMON, _AMBER, _GOLD, _GREEN = -40, 40, 70, 85, 105


def colour_labels(checks: Checks) -> IntArray:
    """Each colour's place in `LABELS`, or −1 if it is in range or has no such name.

    A dull colour has none, since it may be a pale wine that is cloudy, and nor has a typing slip.
    """
    found = np.full(len(checks), -1)
    if checks.in_range.all():
        return found
    rows = np.isin(checks.reasons, (Reason.FAR, Reason.BLUISH)) & np.isnan(checks.meant[:, 0])
    lightness, (chroma, hue) = checks.colours[rows, 0], chroma_and_hue(checks.colours[rows])
    hue = (hue + 180) % 360 - 180
    is_dark = lightness < _LIGHTEST_RED
    is_wine = (hue >= _PURPLE) & ((chroma >= _LEAST_CHROMA) | (lightness < _BLACK))
    names = {
        VerdictLabel.RED: is_dark & (hue < _AMBER - 10),
        VerdictLabel.DEEP_PINK: hue < _SALMON,
        VerdictLabel.SALMON: ~is_dark & (hue < _AMBER),
        VerdictLabel.AMBER: hue < _GOLD,
        VerdictLabel.GOLDEN: ~is_dark & (hue < _GREEN),
    }
    found[rows] = np.select(
        [is_wine & each for each in names.values()], [*map(LABELS.index, names)], -1
    )
    return found
