"""Signs that a measurement went wrong. The limits are rules of thumb, not standards."""

import numpy as np

from data.arrays import FloatArray
from data.messages import Message
from data.spectra.colorimetry import WAVELENGTHS, absorbance
from data.spectra.interpret import JITTER_NM, NEEDED_NM
from data.spectra.scan import Origin, Scan
from models.colour.batch.corrections import blank_warnings, correction_notes

BLANK_ABSORBANCE = 0.005
BRIGHTEST = 1.005
SATURATED_ABSORBANCE = 3
HAZE_ABSORBANCE = 0.02
HAZE_SHARE_OF_A520 = 0.05
SIMULATED = Message("note.simulated")

_COARSE_STEP_NM = 10.5
_BAND_NM = 20
_VISIBLE = slice(*np.searchsorted(WAVELENGTHS, [410, 710]))


def spectrum_warnings(spectrum: FloatArray) -> list[Message]:
    """A blank, a bad blank or haze, from means over 20 nm, in which noise raises no alarm."""
    bands = spectrum[_VISIBLE].reshape(-1, _BAND_NM).mean(axis=1)  # About 420, 440 … 700 nm.
    absorbed = absorbance(bands)
    if np.abs(absorbed).max() < BLANK_ABSORBANCE:
        return [Message("fault.blank")]
    if bands.max() > BRIGHTEST:
        return [Message("fault.bad_blank", most=bands.max())]
    if absorbed[-1] > HAZE_ABSORBANCE + HAZE_SHARE_OF_A520 * absorbed[5]:
        return [Message("fault.haze", absorbance=absorbed[-1])]
    return []


def scan_warnings(scan: Scan) -> list[Message]:
    """What the reader found, and saturation, which depends on the cuvette that was used."""
    found = [*scan.warnings, *blank_warnings(scan)]
    if scan.quantity is None:
        return found
    x, readings = scan.readings
    if (
        scan.points is None
        and (most := np.nanmax(scan.quantity.transmittance(readings))) > BRIGHTEST
    ):
        found.append(Message("fault.bad_blank", most=most))
    dark = x[
        (scan.quantity.transmittance(readings) < 10**-SATURATED_ABSORBANCE) & (x >= NEEDED_NM[0])
    ]
    if not len(dark):
        return found
    return [
        *found,
        Message("fault.saturated", limit=SATURATED_ABSORBANCE, low=dark[0], high=dark[-1]),
    ]


def scan_notes(scan: Scan) -> list[Message]:
    """What was simulated, corrected, inferred or filled in. None of it is a fault."""
    notes = [SIMULATED] * scan.simulated + correction_notes(scan)
    if scan.quantity and scan.quantity_origin is Origin.INFERRED:
        notes.append(Message("note.inferred", quantity=scan.quantity))
    if scan.points is None or scan.quantity is None:
        return notes
    x = scan.points[0]
    low, high = max(x[0], WAVELENGTHS[0]), min(x[-1], WAVELENGTHS[-1])
    if low > WAVELENGTHS[0] + JITTER_NM or high < WAVELENGTHS[-1] - JITTER_NM:
        notes.append(Message("note.extended", low=low, high=high))
    if (step := (x[-1] - x[0]) / (len(x) - 1)) > _COARSE_STEP_NM:
        notes.append(Message("note.coarse", step=step))
    return notes
