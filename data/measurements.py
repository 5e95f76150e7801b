"""What a measurement is. Forms, readers, axes and API schemas all come from one definition."""

import math
import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass

from data.errors import InputError
from data.messages import Message
from data.messages.numbers import format_number
from data.numbers import BLANKS, read_number
from data.units import conversion, is_unit

_WITH_UNIT = re.compile(r"(.*\d) ?((?:%|[^\W\d]).*)")


@dataclass(frozen=True)
class Measurement:
    """One measured quantity. `low` and `high` bound what is possible, not what is usual."""

    key: str
    label: str
    unit: str = ""
    decimals: int = 2
    low: float | None = None
    high: float | None = None
    aliases: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """The label with its unit, for an axis or a column."""
        return f"{self.label} ({self.unit})" if self.unit else self.label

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
        return Message("value.missing", name=self.label)

    def is_possible(self, value: float) -> bool:
        """Whether the value lies within the bounds."""
        low, high = self.bounds
        return low <= value <= high

    def format(self, value: float) -> str:
        """The value at this measurement's precision, without its unit."""
        return format_number(value, self.decimals)

    def amount(self, value: float) -> str:
        """The value with its unit, inside a sentence."""
        return f"{value:g} {self.unit}".strip().replace("-", "−")

    def parse(self, entry: object) -> float:
        """`read`, for an entry that must not be blank."""
        if math.isnan(value := self.read(entry)):
            raise InputError(self.missing)
        return value

    def read(self, entry: object, factor: float = 1, marks: Set[str] = frozenset()) -> float:
        """The value of a field, a cell or a JSON value, or NaN for a blank.

        `factor` converts from the unit of its column, unless it states its own. `marks` are the
        decimal marks of the numbers around it.
        """
        text = "" if entry is None else unicodedata.normalize("NFKC", str(entry).strip()[:60])
        if text.casefold() in BLANKS:
            return math.nan
        if (parts := _WITH_UNIT.fullmatch(text)) and is_unit(parts[2]):
            text, factor = parts[1], self.factor_from(parts[2])
        try:
            value = read_number(text, lambda each: self.is_possible(each * factor), marks)
        except InputError as error:
            raise InputError("value.unreadable", name=self.label, cause=error.message) from None
        if factor != 1:
            value = float(f"{value * factor:.15g}")
        if not (math.isfinite(value) and self.is_possible(value)):
            raise InputError(self.impossible(value))
        return value

    def factor_from(self, unit: str) -> float:
        """What turns a value in another unit into one in this measurement's."""
        if (factor := conversion(unit, self.unit)) is not None:
            return factor
        if self.unit:
            raise InputError("value.other_unit", name=self.label, given=unit, unit=self.unit)
        raise InputError("value.no_unit", name=self.label, given=unit)

    def impossible(self, value: float) -> Message:
        """What to say of a value outside the bounds."""
        (low, high), text = self.bounds, f"{value:.15g}"
        if value < low:
            return Message("value.too_low", name=self.label, limit=self.amount(low), value=text)
        return Message("value.too_high", name=self.label, limit=self.amount(high), value=text)
