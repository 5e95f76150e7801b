"""The eleven fields of a wine."""

from collections.abc import Sequence

import numpy as np

from components.number_field import read_fields
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, FREE, require_possible
from data.errors import InputError
from data.wine_quality import WineType

# Made-up wines, as they would be typed.
_EXAMPLES = {
    WineType.RED: "8.1 0.58 0.21 2.3 0.074 14 52 0.9964 3.33 0.61 11.2",
    WineType.WHITE: "6.7 0.31 0.33 5.4 0.041 24 138 0.9929 3.18 0.47 11.0",
}
EXAMPLES = {wine: tuple(text.split()) for wine, text in _EXAMPLES.items()}


def read_wine(typed: Sequence[object]) -> tuple[FloatArray | None, list[str]]:
    """The wine, or None if it cannot exist, and each field's message."""
    values, messages = read_fields(CHEMISTRY, typed)
    if values is None:
        return None, messages
    try:
        require_possible(wine := np.array(values))
    except InputError as error:
        messages[FREE] = str(error)
        return None, messages
    return wine, messages
