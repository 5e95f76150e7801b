"""The blank of a batch: what cuvette and solvent absorb, to be taken from each reading."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.spectra.colorimetry import WAVELENGTHS
from data.spectra.scan import Blank, Scan

_FLAT = 0.004
"""How much more a colourless liquid may absorb in the blue than in the red."""
_GREY = 0.2


@dataclass(frozen=True, eq=False)
class Blanks:
    """The scans that were confirmed as blanks."""

    scans: Sequence[Scan] = ()

    def for_scan(self, scan: Scan) -> Blank | None:
        """The mean of those in the scan's cuvette, else of all that cover its wavelengths.

        It is not scaled by the path: it comes from the cuvette's windows, and water adds nothing.
        """
        usable = [each for each in self.scans if _covers(each, scan)]
        if not (used := [each for each in usable if each.path_mm == scan.path_mm] or usable):
            return None
        nm = scan.readings[0]
        each = [np.interp(nm, *_absorbed(blank)) for blank in used]
        paths = tuple(sorted({blank.path_mm for blank in used}))
        return Blank(np.mean(each, axis=0), len(used), paths, float(np.ptp(each, axis=0).mean()))


def is_colourless(scan: Scan) -> bool:
    """Whether, as measured, it absorbs all light alike."""
    if scan.colour:
        return scan.colour.chroma < _GREY
    return scan.quantity is not None and tint(*_absorbed(scan)) < _FLAT


def tint(nm: FloatArray, absorbed: FloatArray) -> float:
    """How far absorbances at these wavelengths differ between blue, green and red."""
    bands = np.interp(WAVELENGTHS[20:320], nm, absorbed).reshape(-1, 50).mean(axis=1)
    return float(np.ptp(bands))


def _absorbed(scan: Scan) -> tuple[FloatArray, FloatArray]:
    nm, readings = scan.readings[:, np.isfinite(scan.readings[1])]
    return nm, scan.quantity.absorbance(readings) if scan.quantity else readings


def _covers(blank: Scan, scan: Scan) -> bool:
    """A scanned blank serves any readings, and one through filters only those at its own."""
    if blank.colour or scan.colour or blank.quantity is None:
        return False
    if blank.points is not None:
        return True
    return scan.points is None and set(_absorbed(scan)[0]) <= set(_absorbed(blank)[0])
