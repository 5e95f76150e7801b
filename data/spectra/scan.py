"""One measurement of one sample, as read from a file and before it is judged."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from data.arrays import FloatArray
from data.details import NO_DETAILS, Details
from data.lab import Lab
from data.measurements import Measurement
from data.messages import Coded, Message
from data.spectra.colorimetry import STANDARD_PATH_MM, WAVELENGTHS, refer_to_10mm

PATH = Measurement("path_mm", "Path length", "mm", decimals=1, low=0.01, high=100)


class Quantity(Coded):
    """What a spectrum's numbers are."""

    ABSORBANCE = "absorbance"
    PERCENT = "percent"
    FRACTION = "fraction"

    def transmittance(self, readings: FloatArray) -> FloatArray:
        """Such readings as transmittance (0-1). A wild one is held to what stays computable."""
        if self is Quantity.ABSORBANCE:
            return 10 ** -np.clip(readings, -1, 99)
        return np.clip(readings / (100 if self is Quantity.PERCENT else 1), 0, 10)


class Origin(Coded):
    """How a scan's path length or quantity is known."""

    FILE = "file"
    NAME = "name"
    USER = "user"
    INFERRED = "inferred"
    DEFAULT = "default"


@dataclass(frozen=True, eq=False)
class Scan:
    """A spectrum, or the `colour` that a table gave in its place.

    `points` is (2, n): ascending wavelengths in nm, and the readings as the file has them.
    `quantity` is None until someone says what they are. Scans of one `group` are replicates of one
    wine. `style` is the label that a file for training gives, as written. `simulated` is
    what the file says of itself; no name decides it.
    """

    source: str
    name: str
    points: FloatArray | None = None
    colour: Lab | None = None
    quantity: Quantity | None = None
    quantity_origin: Origin = Origin.FILE
    path_mm: float = STANDARD_PATH_MM
    path_origin: Origin = Origin.DEFAULT
    group: str = ""
    style: str = ""
    warnings: tuple[Message, ...] = ()
    simulated: bool = False
    details: Details = NO_DETAILS

    @property
    def needs_quantity(self) -> bool:
        """Whether it cannot be judged until its quantity is given."""
        return self.points is not None and self.quantity is None

    def spectrum(self, path_mm: float | None = None) -> FloatArray | None:
        """Transmittance at 10 mm and `WAVELENGTHS`, were it measured through this path."""
        if self.points is None or self.quantity is None:
            return None
        measured = self.quantity.transmittance(self.points[1])
        with np.errstate(over="ignore"):
            referred = np.minimum(refer_to_10mm(measured, path_mm or self.path_mm), 10)
        return np.interp(WAVELENGTHS, self.points[0], referred)

    def given(self, path_mm: float | None, quantity: Quantity | None) -> Self:
        """With a whole batch's settings, where the file states none. A clash gets a warning."""
        scan, clashes = self, []
        if self.points is None:
            return self
        if path_mm and self.path_origin is Origin.DEFAULT:
            scan = replace(scan, path_mm=path_mm, path_origin=Origin.USER)
        elif path_mm not in (None, STANDARD_PATH_MM, self.path_mm):
            clashes.append(
                Message("scan.path_kept", used=self.path_mm, origin=self.path_origin, given=path_mm)
            )
        if quantity and (self.quantity is None or self.quantity_origin is Origin.INFERRED):
            scan = replace(scan, quantity=quantity, quantity_origin=Origin.USER)
        elif quantity and self.quantity and quantity is not self.quantity:
            clashes.append(Message("scan.quantity_kept", used=self.quantity, given=quantity))
        return replace(scan, warnings=(*scan.warnings, *clashes)) if clashes else scan
