"""Array types shared by the whole project."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.int64]
BoolArray = NDArray[np.bool_]
ObjectArray = NDArray[np.object_]
"""Texts, codes or messages, which a list could not index by a mask."""


def objects(items: Iterable[object]) -> ObjectArray:
    """The items as they are. `np.array` would unpack tuples, and make plain texts of codes."""
    return np.fromiter(items, object)


def repeated(item: object, count: int) -> ObjectArray:
    """A column that holds one item throughout."""
    column = np.empty(count, object)
    column.fill(item)
    return column
