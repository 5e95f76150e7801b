"""What a measurement is. Forms, readers, axes and API schemas all come from one definition."""

import math
import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.conversions import Notation, conversion, notations
from data.errors import InputError
from data.messages import Message
from data.messages.numbers import format_by_spec, format_number, typed_marks
from data.names import names_of
from data.numbers import BLANKS, read_number
from data.units import Basis, Unit, read_unit

_WITH_UNIT = re.compile(r"(.*?\d(?:[eE][-+]?\d+)?) ?((?![eE][-+]?\d)(?:%|[^\W\d]).*)")
_UNSTATED = Unit()


@dataclass(frozen=True)
class Measurement:
    """One measured quantity. `low` and `high` bound what is possible, not what is usual.

    `label` is its name in English or in the user's own table. It is stored, and read in files.
    """

    key: str
    label: str
    unit: str = ""
    decimals: int = 2
    low: float | None = None
    high: float | None = None
    aliases: tuple[str, ...] = ()

    @property
    def message(self) -> Message:
        """Its name, not yet worded."""
        return Message.of_name(f"measurement.{self.key}", self.label)

    @property
    def name(self) -> str:
        """What the reader calls it."""
        return str(self.message)

    @property
    def title(self) -> str:
        """The name with its unit, for an axis or a column."""
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def names(self) -> list[str]:
        """All that it is called, where the name implies no other unit or basis than ours."""
        plain = [name.text for name in names_of(self.key) if not (name.basis or name.rank)]
        return [self.key, self.label, *self.aliases, *plain]

    @property
    def notations(self) -> tuple[Notation, ...]:
        """The usual ways to give it, beginning with ours."""
        return notations(self.key, self.unit)

    @property
    def bounds(self) -> tuple[float, float]:
        """The possible range, infinite where there is no limit."""
        return (
            -math.inf if self.low is None else self.low,
            math.inf if self.high is None else self.high,
        )

    @property
    def missing(self) -> Message:
        """What to say of a blank where this measurement is needed."""
        return Message("value.missing", name=self.message)

    def is_possible(self, value: float) -> bool:
        """Whether the value lies within the bounds."""
        low, high = self.bounds
        return low <= value <= high

    def format(self, value: float) -> str:
        """The value at this measurement's precision, without its unit."""
        return format_number(value, self.decimals)

    def amount(self, value: float) -> Message:
        """The value with its unit, inside a sentence."""
        if self.unit:
            return Message("value.with_unit", value=value, unit=self.unit)
        return Message("value.plain", value=value)

    def parse(self, entry: object) -> float:
        """`read`, for a typed entry that must not be blank."""
        if math.isnan(value := self.read(entry, marks=typed_marks())):
            raise InputError(self.missing)
        return value

    def read(self, entry: object, unit: Unit = _UNSTATED, marks: Set[str] = frozenset()) -> float:
        """The value of a field, a cell or a JSON value, or NaN for a blank.

        `unit` is its column's, and holds as far as the entry states none. `marks` are the decimal
        marks of the numbers around it.
        """
        text = "" if entry is None else unicodedata.normalize("NFKC", str(entry).strip()[:60])
        if text.casefold() in BLANKS:
            return math.nan
        stated = ""
        if (parts := _WITH_UNIT.fullmatch(text)) and not (own := read_unit(parts[2])).remark:
            text, stated = parts.groups()
            unit = (own if own.kind else unit)._replace(basis=own.basis or unit.basis)
        factor = self.factor_from(unit, stated)
        is_whole = self.decimals == 0 and factor == 1
        try:
            value = read_number(text, lambda each: self.is_possible(each * factor), marks, is_whole)
        except InputError as error:
            raise InputError("value.unreadable", name=self.message, cause=error.message) from None
        value = self._converted(value, factor)
        if not (math.isfinite(value) and self.is_possible(value)):
            raise InputError(self.impossible(value if factor == 1 else float(f"{value:.5g}")))
        return value

    def _converted(self, value: float, factor: float) -> float:
        return value if factor == 1 else float(f"{value * factor:.15g}")

    def accepts(self, values: FloatArray) -> BoolArray:
        """Which of a column's values `read` would give as they are."""
        low, high = self.bounds
        return (values >= low) & (values <= high) & np.isfinite(values)

    def is_in(self, unit: Unit, notation: Notation) -> bool:
        """Whether a unit, with ours for all that it leaves unsaid, is this notation."""
        theirs, factor = read_unit(notation.text), conversion(self.key, self.unit, unit)
        same_kind = unit.kind in ("", theirs.kind) or factor == 1
        return same_kind and factor == conversion(self.key, self.unit, theirs)

    def factor_from(self, unit: Unit, written: str) -> float:
        """What turns a value in a unit, which the user has `written` so, into one in ours."""
        if (factor := conversion(self.key, self.unit, unit)) is not None:
            return factor
        if unit.basis is Basis.OPEN:
            raise InputError("value.open_basis", name=self.message, ours=self.notations[0].message)
        if self.unit:
            raise InputError("value.other_unit", name=self.message, given=written, unit=self.unit)
        raise InputError("value.no_unit", name=self.message, given=written)

    def impossible(self, value: float) -> Message:
        """What to say of a value outside the bounds."""
        (low, high), text = self.bounds, format_by_spec(value, ".15g")
        if value < low:
            return Message("value.too_low", name=self.message, limit=self.amount(low), value=text)
        return Message("value.too_high", name=self.message, limit=self.amount(high), value=text)


class WholeMeasurement(Measurement):
    """One that is kept in whole units, so that a fraction is refused and not dropped."""

    def parse(self, entry: object) -> int:
        """As a whole number."""
        return int(super().parse(entry))

    def accepts(self, values: FloatArray) -> BoolArray:
        """Those that are whole too."""
        return super().accepts(values) & (values == np.floor(values))

    def _converted(self, value: float, factor: float) -> float:
        """No number of gallons is whole in litres, so they are rounded down."""
        ours = super()._converted(value, factor)
        if factor % 1:
            return ours // 1
        if ours % 1 and self.is_possible(ours):
            text = f"{format_by_spec(ours, '.15g')} {self.unit}".strip()
            raise InputError("value.not_whole", name=self.message, value=text)
        return ours
