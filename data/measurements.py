"""What a measurement is. Forms, readers, axes and API schemas all come from one definition."""

import math
from dataclasses import dataclass

from data.errors import InputError
from data.messages.numbers import format_number
from data.numbers import read_number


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

    def is_possible(self, value: float) -> bool:
        """Whether the value lies within the bounds."""
        low, high = self.bounds
        return low <= value <= high

    def format(self, value: float) -> str:
        """The value at this measurement's precision, without its unit."""
        return format_number(value, self.decimals)

    def parse(self, entry: object) -> float:
        """The value of a typed text, a cell or a JSON number, if this measurement can have it."""
        text = "" if entry is None else str(entry).strip()
        if not text:
            raise InputError(f"{self.label} is missing.")
        try:
            value = read_number(text, self.is_possible)
        except InputError as error:
            raise InputError(f"{self.label}: {error}") from None
        if not self.is_possible(value):
            low, high = self.bounds
            limit = f"below {low:g}" if value < low else f"above {high:g}"
            limit = f"{limit} {self.unit}".strip().replace("-", "−")
            raise InputError(f"{self.label} cannot be {limit}. Check the value {text}.")
        return value
