"""The eleven fields of a wine."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from dash.development.base_component import Component

from components.number_field import fill_from_example, read_fields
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


class Form(NamedTuple):
    """The wine, or None if it cannot exist; each field's message; and an example's label."""

    values: FloatArray | None
    messages: list[str]
    label: Component | None


def read_wine(wine: WineType, example: object, typed: Sequence[object]) -> Form:
    """What the form holds, given the state of its example."""
    filled = fill_from_example(example, CHEMISTRY, typed, EXAMPLES[wine])
    values, messages = read_fields(CHEMISTRY, filled.texts)
    if values is None:
        return Form(None, messages, filled.label)
    try:
        require_possible(np.array(values))
    except InputError as error:
        messages[FREE] = str(error)
        return Form(None, messages, filled.label)
    return Form(np.array(values), messages, filled.label)
