"""The units and bases in which someone gives a wine's measurements, and reads advice."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, FIXED, TOTAL_ACIDITY, VOLATILE, fixed_acidity, total_acidity
from data.conversions import Notation
from data.measurements import Measurement
from data.messages.numbers import format_by_spec
from data.units import Unit, read_unit

_NOISE = 1e-9


@dataclass(frozen=True)
class LabUnits:
    """A notation for each of the eleven measurements. If `is_total`, the first is total acidity.

    A wine is in our units, with fixed acidity, and its numbers are as they are typed. Both have
    the shape (..., 11), with NaN where nothing was measured. If that is so of volatile acidity,
    total acidity is taken to hold `usual_volatile`.
    """

    notations: tuple[Notation, ...] = tuple(each.notations[0] for each in CHEMISTRY)
    is_total: bool = False
    usual_volatile: float = np.nan

    @property
    def measurements(self) -> tuple[Measurement, ...]:
        """What each number is of."""
        return (TOTAL_ACIDITY, *CHEMISTRY[1:]) if self.is_total else CHEMISTRY

    @cached_property
    def units(self) -> list[Unit]:
        """The notations, as `Measurement.read` takes them."""
        return [read_unit(each.text) for each in self.notations]

    @cached_property
    def factors(self) -> FloatArray:
        """From each notation to ours."""
        pairs = zip(self.measurements, self.units, strict=True)
        return np.array([each.factor_from(unit, "") for each, unit in pairs])

    @cached_property
    def decimals(self) -> list[int]:
        """Enough to be about as precise as a lab is in our units."""
        ours = np.array([each.decimals for each in self.measurements])
        return np.ceil(ours + np.log10(self.factors) - 0.1).clip(0).astype(int).tolist()

    def title(self, column: int) -> str:
        """A measurement's name with its unit, and with its basis where that is not ours."""
        each, notation = self.measurements[column], self.notations[column]
        is_ours = notation.basis in (None, each.notations[0].basis)
        return replace(each, unit=notation.unit if is_ours else str(notation.message)).title

    def with_fixed_acidity(self, read: FloatArray) -> FloatArray:
        """The wine, from the values of `measurements` in our units."""
        wine = read.copy()
        if self.is_total:
            wine[..., FIXED] = fixed_acidity(read[..., FIXED], self._volatile(read))
        return wine

    def numbers(self, wine: FloatArray) -> FloatArray:
        """What one would type for a wine."""
        values = wine.copy()
        if self.is_total:
            values[..., FIXED] = total_acidity(wine[..., FIXED], self._volatile(wine))
        return values / self.factors

    def shown(self, wine: FloatArray) -> list[float]:
        """The same for one wine, without the last digits, which converting has made."""
        digits = [5 if self.is_total else 6] + [6] * (len(wine) - 1)
        return [float(f"{n:.{d}g}") for n, d in zip(self.numbers(wine), digits, strict=True)]

    def texts(self, wine: FloatArray) -> list[str]:
        """The same, as the texts of a form."""
        return [
            "" if np.isnan(number) else format_by_spec(number, "g") for number in self.shown(wine)
        ]

    def as_printed(self, wine: FloatArray, changed: FloatArray) -> FloatArray:
        """Changed wines, (n, 11), as they come back when each change is printed and typed in.

        A change is rounded to a smaller one, so that it keeps every bound. Volatile acidity is
        rounded down, since it may have been brought to its legal limit.
        """
        steps = 10.0 ** np.array(self.decimals)
        now, aim = self.numbers(wine), self.numbers(changed)
        down, up = np.floor(aim * steps + _NOISE) / steps, np.ceil(aim * steps - _NOISE) / steps
        printed = np.where(aim > now, np.maximum(down, now), np.minimum(up, now))
        printed[:, VOLATILE] = down[:, VOLATILE]
        read = np.round(np.where(_is_same(aim, now), now, printed) * self.factors, 12)
        typed = self.with_fixed_acidity(read)
        return np.where(_is_same(typed, wine), wine, typed)

    def _volatile(self, wine: FloatArray) -> FloatArray:
        return np.nan_to_num(wine[..., VOLATILE], nan=self.usual_volatile)


def _is_same(one: FloatArray, other: FloatArray) -> BoolArray:
    """Where values differ by no more than converting them may, or are both missing."""
    return np.isclose(one, other, rtol=2e-5, atol=_NOISE, equal_nan=True)
