"""From transmittance to colour: CIELAB for D65 and the CIE 1964 10° observer.

A spectrum here is transmittance (0-1) at `WAVELENGTHS`. Every function takes (..., 401).
"""

from functools import cache

import numpy as np

from data.arrays import FloatArray
from data.dataset import SETS_FOLDER
from data.lab import LAB, xyz_to_lab
from data.measurements import Measurement

WAVELENGTHS = np.arange(380.0, 781.0)
STANDARD_PATH_MM = 10.0
OIV_NM = (420, 520, 620)
FIGURES = (
    *LAB,
    Measurement("chroma", "C*"),
    Measurement("hue", "h", "°", decimals=1),
    *(Measurement(f"a{nm}", f"A{nm}", decimals=3) for nm in OIV_NM),
    Measurement("intensity", "Intensity", decimals=3),
    Measurement("shade", "Shade"),
)
"""What is reported of every wine's colour."""

_DARKEST = 1e-10


def spectrum_to_lab(transmittance: FloatArray) -> FloatArray:
    """L*, a* and b*, (..., 3). The white is the weights' own sum, so a blank is (100, 0, 0)."""
    return xyz_to_lab(spectrum_to_xyz(transmittance))


def spectrum_to_xyz(transmittance: FloatArray) -> FloatArray:
    """X, Y and Z as shares of the white's, (..., 3)."""
    return 1 + (transmittance - 1) @ _weights()


def refer_to_10mm(transmittance: FloatArray, path_mm: float) -> FloatArray:
    """Transmittance as a 10 mm cuvette would show it, by Beer-Lambert. Noise under 0 is 0."""
    return np.maximum(transmittance, 0) ** (STANDARD_PATH_MM / path_mm)


def absorbance(transmittance: FloatArray) -> FloatArray:
    """A = −log₁₀ T, and 10 where no light was measured. A diluted red can be over 10."""
    return -np.log10(np.where(transmittance <= 0, _DARKEST, transmittance))


def at(spectrum: FloatArray, *nanometres: int) -> FloatArray:
    """The values at these wavelengths, (..., k)."""
    return spectrum[..., np.subtract(nanometres, int(WAVELENGTHS[0]))]


def intensity_and_shade(absorbances: FloatArray) -> tuple[FloatArray, FloatArray]:
    """A420 + A520 + A620 and A420 / A520 (OIV-MA-AS2-07B), from those three, (..., 3).

    Where nothing absorbs at 520 nm the shade is NaN.
    """
    a420, a520 = absorbances[..., 0], absorbances[..., 1]
    return absorbances.sum(axis=-1), a420 / np.where((a520 >= 0.001) & (a420 > 0), a520, np.nan)


@cache
def _weights() -> FloatArray:
    """(401, 3), each column summing to 1. colour-science is too slow to import for a request."""
    table = np.loadtxt(SETS_FOLDER / "cie-d65-10deg.csv", delimiter=",")[:, 1:]
    return table / table.sum(axis=0)
