"""A reading's numbers, as base64 of little-endian floats, far smaller in memory than a list."""

import base64
from collections.abc import Sequence

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError

_LARGEST = 1e30


def pack(rows: FloatArray, kind: str = "<f8") -> list[str]:
    """A text for each row."""
    return [base64.b64encode(row.tobytes()).decode() for row in rows.astype(kind)]


def unpack(texts: Sequence[str], width: int, kind: str = "<f8", gaps: bool = False) -> FloatArray:
    """The rows again, (n, width). With `gaps`, a number may be NaN."""
    try:
        numbers = np.frombuffer(b"".join(map(base64.b64decode, texts)), kind)
        rows = numbers.reshape(len(texts), width).astype(float)
    except ValueError:
        raise InputError("batch.damaged") from None
    if not ((np.abs(rows) < _LARGEST) | (gaps & np.isnan(rows))).all():
        raise InputError("batch.damaged")
    return rows
