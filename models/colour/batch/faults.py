"""Signs that a measurement went wrong. The limits are rules of thumb, not standards."""

import numpy as np

from data.arrays import FloatArray
from data.spectra.colorimetry import WAVELENGTHS, absorbance
from data.spectra.interpret import JITTER_NM, NEEDED_NM
from data.spectra.scan import Origin, Scan

BLANK_ABSORBANCE = 0.005
BRIGHTEST = 1.005
SATURATED_ABSORBANCE = 3
HAZE_ABSORBANCE = 0.02
HAZE_SHARE_OF_A520 = 0.05
SIMULATED = "Simulated data, not a real wine."

_COARSE_STEP_NM = 10.5
_BAND_NM = 20
_VISIBLE = slice(*np.searchsorted(WAVELENGTHS, [410, 710]))


def spectrum_warnings(spectrum: FloatArray) -> list[str]:
    """A blank, a bad blank or haze, from means over 20 nm, in which noise raises no alarm."""
    bands = spectrum[_VISIBLE].reshape(-1, _BAND_NM).mean(axis=1)  # About 420, 440 … 700 nm.
    absorbed = absorbance(bands)
    if np.abs(absorbed).max() < BLANK_ABSORBANCE:
        return ["It looks like a blank: it absorbs next to nothing."]
    if bands.max() > BRIGHTEST:
        return [
            f"Bad blank: it transmits up to {100 * bands.max():.1f} %, more than the blank did. "
            "Clean the cuvette and measure both again."
        ]
    if absorbed[-1] > HAZE_ABSORBANCE + HAZE_SHARE_OF_A520 * absorbed[5]:
        return [
            f"Haze: it absorbs {absorbed[-1]:.3f} at 700 nm, where clear wine absorbs almost "
            "nothing. Filter or centrifuge it, or check the blank."
        ]
    return []


def scan_warnings(scan: Scan) -> list[str]:
    """What the reader found, and saturation, which depends on the cuvette that was used."""
    if scan.points is None or scan.quantity is None:
        return list(scan.warnings)
    x, readings = scan.points
    dark = x[
        (scan.quantity.transmittance(readings) < 10**-SATURATED_ABSORBANCE) & (x >= NEEDED_NM[0])
    ]
    if not len(dark):
        return list(scan.warnings)
    saturated = (
        f"Saturated: absorbance is over {SATURATED_ABSORBANCE} at {dark[0]:.0f}-{dark[-1]:.0f} nm. "
        "Use a shorter cuvette."
    )
    return [*scan.warnings, saturated]


def scan_notes(scan: Scan) -> list[str]:
    """What was simulated, inferred or filled in. None of it is a fault."""
    notes = [SIMULATED] if scan.simulated else []
    if scan.points is None or scan.quantity is None:
        return notes
    x = scan.points[0]
    if scan.quantity_origin is Origin.INFERRED:
        notes.append(f"No column label says what the numbers are: read as {scan.quantity.label}.")
    low, high = max(x[0], WAVELENGTHS[0]), min(x[-1], WAVELENGTHS[-1])
    if low > WAVELENGTHS[0] + JITTER_NM or high < WAVELENGTHS[-1] - JITTER_NM:
        notes.append(f"It covers {low:.0f}-{high:.0f} nm, and was extended with its end values.")
    if (step := (x[-1] - x[0]) / (len(x) - 1)) > _COARSE_STEP_NM:
        notes.append(f"Its steps of {step:.0f} nm make the colour approximate.")
    return notes
