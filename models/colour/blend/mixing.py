"""The colour of a blend. Absorbances add, in proportion to volume."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import BoolArray, FloatArray, ObjectArray
from data.lab import lab_to_xyz, xyz_to_lab
from data.spectra.colorimetry import WAVELENGTHS, absorbance, spectrum_to_xyz

_DARKEST = 1e-6


@dataclass(frozen=True, eq=False)
class Mixer:
    """The wines that have spectra are mixed as spectra, and the result with the others by the
    geometric mean of X, Y and Z, weighted by volume.

    `absorbances` is (wines with a spectrum, 401), and `log_xyz` is (the others, 3).
    """

    has_spectrum: BoolArray
    absorbances: FloatArray
    log_xyz: FloatArray

    @classmethod
    def of(cls, colours: FloatArray, spectra: ObjectArray) -> Self:
        """From (n, 3) colours, and each wine's transmittance at 10 mm or None."""
        known = np.array([each is not None for each in spectra], dtype=bool)
        absorbances = absorbance(np.reshape(spectra[known].tolist(), (-1, len(WAVELENGTHS))))
        return cls(known, absorbances, _log(lab_to_xyz(colours[~known])))

    def colours(self, litres: FloatArray) -> FloatArray:
        """The (m, 3) colours of (m, n) blends. An empty blend is colourless."""
        scanned = litres[:, self.has_spectrum]
        total = litres[:, ~self.has_spectrum] @ self.log_xyz
        if self.has_spectrum.any():
            volume = scanned.sum(axis=1, keepdims=True)
            mean = scanned @ self.absorbances / np.maximum(volume, 1e-12)
            total += volume * _log(spectrum_to_xyz(np.exp(-np.log(10) * mean)))
        return xyz_to_lab(np.exp(total / np.maximum(litres.sum(axis=1, keepdims=True), 1e-12)))


def _log(xyz: FloatArray) -> FloatArray:
    return np.log(np.maximum(xyz, _DARKEST))
