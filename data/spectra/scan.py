"""One measurement of one sample, as read from a file and before it is judged."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from data.arrays import FloatArray
from data.details import NO_DETAILS, Details
from data.lab import Lab
from data.measurements import Measurement
from data.messages import Coded, Message
from data.spectra.colorimetry import (
    OIV_NM,
    STANDARD_PATH_MM,
    WAVELENGTHS,
    absorbance,
    at,
    refer_to_10mm,
)
from data.spectra.filters import FILTER_NM, FOR_OIV, estimate_colour, method_error, reading_error
from data.spectra.roles import Role

PATH = Measurement("path_mm", "Path length", "mm", decimals=1, low=0.01, high=100)
NO_FILTERS = np.full(len(FILTER_NM), np.nan)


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

    def absorbance(self, readings: FloatArray) -> FloatArray:
        """Such readings as absorbance."""
        return readings if self is Quantity.ABSORBANCE else absorbance(self.transmittance(readings))


class Origin(Coded):
    """How a scan's path length, quantity, dilution or role is known."""

    FILE = "file"
    NAME = "name"
    USER = "user"
    INFERRED = "inferred"
    DEFAULT = "default"
    REMEMBERED = "remembered"


class Blank(NamedTuple):
    """The mean `absorbances` of so many `scans` of a blank, at a scan's own wavelengths.

    `spread` is the absorbance by which they differ from each other.
    """

    absorbances: FloatArray
    scans: int
    paths_mm: tuple[float, ...]
    spread: float


@dataclass(frozen=True, eq=False)
class Scan:
    """A spectrum, or what a table gave in its place: a `colour`, or readings through `filters`.

    `points` is (2, n): ascending wavelengths in nm, and the readings as the file has them.
    `quantity` is None until someone says what they are. Scans of one `group` are replicates of one
    wine. `style` is the label that a file for training gives, as written. `simulated` is
    what the file says of itself; no name decides it.

    `filters` are at `FILTER_NM`, as the file has them, but beside a colour they are absorbances at
    10 mm. `error` is the ΔE*ab that a table states of a colour that was itself estimated.

    Readings are corrected in this order: less the `blank`, times the `dilution`, referred to 10 mm.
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
    filters: FloatArray | None = None
    error: float = 0
    dilution: float = 1
    dilution_origin: Origin = Origin.DEFAULT
    role: Role = Role.SAMPLE
    role_origin: Origin = Origin.DEFAULT
    blank: Blank | None = None

    @property
    def wine_name(self) -> str:
        """That of the wine which it is, or is a replicate of."""
        return self.group or self.name

    @property
    def readings(self) -> FloatArray:
        """The `points`, or else the `filters` below their wavelengths."""
        filters = NO_FILTERS if self.filters is None else self.filters
        return np.array([FILTER_NM, filters]) if self.points is None else self.points

    @property
    def is_path_open(self) -> bool:
        """Whether it is read at 10 mm without anyone having said so of this batch."""
        is_assumed = self.path_origin in (Origin.DEFAULT, Origin.REMEMBERED)
        return self.colour is None and is_assumed and self.path_mm == STANDARD_PATH_MM

    @property
    def needs_quantity(self) -> bool:
        """Whether it cannot be judged until its quantity is given."""
        return self.colour is None and self.quantity is None

    @property
    def is_filtered(self) -> bool:
        """Whether its few readings are all that is known of its colour."""
        return self.colour is None and self.points is None

    def spectrum(self, path_mm: float | None = None) -> FloatArray | None:
        """The undiluted wine's transmittance at 10 mm and `WAVELENGTHS`, given this path."""
        if self.points is None or self.quantity is None:
            return None
        measured = self.quantity.transmittance(self.points[1])
        if self.blank:
            measured = measured * 10**self.blank.absorbances
        through_wine = (path_mm or self.path_mm) / self.dilution
        with np.errstate(over="ignore"):
            referred = np.minimum(refer_to_10mm(measured, through_wine), 10)
        return np.interp(WAVELENGTHS, self.points[0], referred)

    def table_colour(self, path_mm: float | None = None) -> FloatArray:
        """Without a spectrum: the L*a*b* that was given, else its estimate, else NaN."""
        if self.colour:
            return np.array(self.colour)
        return estimate_colour(self._absorbances(path_mm or self.path_mm))

    def colour_error(self) -> float:
        """The ΔE*ab by which its colour may miss a scan's. Only an estimate has any."""
        if not self.is_filtered:
            return self.error
        return float(method_error(self.table_colour())) + reading_error(
            self.path_mm / self.dilution
        )

    def oiv_absorbances(self) -> FloatArray:
        """At `OIV_NM` and 10 mm, or NaN."""
        if (spectrum := self.spectrum()) is not None:
            return absorbance(at(spectrum, *OIV_NM))
        return self._absorbances(STANDARD_PATH_MM if self.colour else self.path_mm)[FOR_OIV]

    def filter_absorbances(self) -> FloatArray:
        """At `FILTER_NM`, less the blank, but still as measured in its cuvette."""
        readings = NO_FILTERS if self.filters is None else self.filters
        absorbed = (self.quantity or Quantity.ABSORBANCE).absorbance(readings)
        return absorbed - self.blank.absorbances if self.blank else absorbed

    def _absorbances(self, path_mm: float) -> FloatArray:
        return self.filter_absorbances() * (self.dilution * STANDARD_PATH_MM / path_mm)

    def given(self, path_mm: float | None, quantity: Quantity | None) -> Self:
        """With a whole batch's settings, where the file states none. A clash gets a warning."""
        scan, clashes = self, []
        if self.colour:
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
