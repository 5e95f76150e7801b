"""Colour without a scan, from a filter photometer's readings at a few wavelengths.

Readings here are (..., 6), at `FILTER_NM`, and NaN where there is none.
"""

import numpy as np

from data.arrays import FloatArray
from data.lab import xyz_to_lab
from data.measurements import Measurement
from data.spectra.colorimetry import OIV_NM, STANDARD_PATH_MM

FILTER_NM = (420, 450, 520, 570, 620, 630)
FOR_COLOUR = [FILTER_NM.index(nm) for nm in (450, 520, 570, 630)]
FOR_OIV = [FILTER_NM.index(nm) for nm in OIV_NM]

_WORDS = ("E", "OD", "DO", "Abs", "Absorbance", "Ext", "Extinktion")
FILTERS = tuple(
    # A table may hold percent transmittance under these keys.
    Measurement(
        f"a{nm}",
        f"A{nm}",
        decimals=3,
        low=-0.05,
        high=110,
        aliases=tuple(f"{word} {nm}{unit}" for word in ("A", *_WORDS) for unit in ("", " nm")),
    )
    for nm in FILTER_NM
)
COLOUR_FILTERS = tuple(FILTERS[at] for at in FOR_COLOUR)
OIV_FILTERS = tuple(FILTERS[at] for at in FOR_OIV)

# X, Y and Z from the four transmittances and 1: the simplified method of Ayala and others.
_SIMPLIFIED = np.array(
    [
        [19.717, 1.884, 42.539, 32.474, -1.841],
        [7.950, 34.764, 42.736, 15.759, -1.180],
        [103.518, 4.190, 0.251, -1.831, 0.818],
    ]
)
# Against the method's own white. Against D65's, water would have a b* of 0.24.
_WEIGHTS = (_SIMPLIFIED[:, :-1] / _SIMPLIFIED.sum(axis=1, keepdims=True)).T

_LAST_DIGIT_ERROR = 0.1
_LEAST_METHOD_ERROR = 0.9
"""With the last digit's, this is the ΔE*ab of 1 that real wines are held to."""
_ERROR_A_YELLOW, _ERROR_A_DEPTH = 0.19, 0.03


def estimate_colour(absorbances: FloatArray) -> FloatArray:
    """L*, a* and b*, (..., 3), from absorbances at 10 mm. NaN if one of the four is lacking."""
    transmittances = 10 ** -absorbances[..., FOR_COLOUR].clip(-1, 99)
    return xyz_to_lab(1 + (transmittances - 1) @ _WEIGHTS)


def method_error(colours: FloatArray) -> FloatArray:
    """The ΔE*ab by which such estimates, (..., 3), may miss a scan's colour.

    Most of it is yellow that absorbs below 450 nm, where no filter looks.
    """
    depth = np.linalg.norm(colours - (100, 0, 0), axis=-1)
    error = _ERROR_A_YELLOW * np.maximum(colours[..., 2], 0) + _ERROR_A_DEPTH * depth
    return np.maximum(error, _LEAST_METHOD_ERROR)


def reading_error(path_mm: float) -> float:
    """What the third decimal of the absorbances adds to that. A short cuvette magnifies it."""
    return _LAST_DIGIT_ERROR * STANDARD_PATH_MM / path_mm
