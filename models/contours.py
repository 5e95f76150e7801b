"""Outlines of a field on a grid, as (n, 2) points with a row of NaN between pieces."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from contourpy import contour_generator

from data.arrays import FloatArray

_BREAK = np.full((1, 2), np.nan)


def level_lines(
    xs: FloatArray, ys: FloatArray, field: FloatArray, levels: Iterable[float]
) -> FloatArray:
    """Where a field of shape (len(ys), len(xs)) equals any of the levels."""
    generator = contour_generator(xs, ys, field, line_type="Separate")
    return _join(line for level in levels for line in generator.lines(level))


def region_outlines(xs: FloatArray, ys: FloatArray, field: FloatArray) -> FloatArray:
    """Closed outlines of where a field is positive, one piece a patch.

    A hole winds the other way and is tied to its patch's first point, so that filling each piece
    by itself leaves the hole open.
    """
    filled: Any = contour_generator(xs, ys, field, fill_type="OuterOffset").filled(0, np.inf)
    return _join(
        np.insert(points, ends[2:], points[0], axis=0)
        for points, ends in zip(filled[0], (ends.astype(int) for ends in filled[1]), strict=True)
    )


def _join(pieces: Iterable[Any]) -> FloatArray:
    return np.vstack([np.empty((0, 2)), *(part for piece in pieces for part in (piece, _BREAK))])
