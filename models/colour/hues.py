"""Plain names for the colours of wines that lie beyond the model's range. They are no verdicts."""

import numpy as np

from data.arrays import FloatArray, IntArray
from data.lab import chroma_and_hue
from data.messages import Message
from models.colour.verdict import LABELS, OTHER_COLOURS, PINKS, VerdictLabel

BEYOND_RANGE = dict.fromkeys(PINKS, Message("meaning.deeper_pink"))
BEYOND_RANGE |= dict.fromkeys(OTHER_COLOURS, Message("meaning.other_colour"))
"""Why a colour that has a name has no verdict."""

_LIGHTEST_RED, _LEAST_CHROMA, _BLACK = 65, 15, 15
_PURPLE, _SALMON, _AMBER, _GOLD, _GREEN = -40, 40, 70, 85, 105


def colour_labels(colours: FloatArray) -> IntArray:
    """The place in `LABELS` of each of (n, 3) colours that are out of range.

    A dull colour has no name, since it may be a pale wine that is cloudy.
    """
    lightness, (chroma, hue) = colours[:, 0], chroma_and_hue(colours)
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
    unnamed = LABELS.index(VerdictLabel.OUT_OF_RANGE)
    return np.select([is_wine & e for e in names.values()], [*map(LABELS.index, names)], unnamed)
