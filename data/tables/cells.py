"""Cells as numbers. Whether a mark is decimal or thousands is settled by evidence, or refused."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.measurements import Measurement
from data.numbers import read_number
from data.tables.units import conversion, is_unit

Explain = Callable[[Measurement, float], str | None]
"""A caller's own message for an impossible value, or None for the usual one."""

BLANKS = frozenset({"", "-", "–", "—", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "?"})

_WITH_UNIT = re.compile(r"(.*\d) ?((?:%|[^\W\d]).*)")
_DECIMAL = {
    mark: re.compile(rf"\{mark}(?:(?<=\b0.)\d|(?<=\d{{4}}.)\d|\d\d?(?!\d)|\d{{4}})")
    for mark in ".,"
}


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells use beyond doubt before decimals."""
    text = "\n".join(cells)
    return {mark for mark, pattern in _DECIMAL.items() if pattern.search(text)}


def is_number(cell: str) -> bool:
    """Whether the cell holds a number, in any notation."""
    try:
        read_number(cell[:40], is_possible=lambda _: False)
    except InputError:
        return False
    return True


@dataclass(frozen=True)
class NumberColumn:
    """How to read one column: `factor` converts its unit, and `marks` are its decimal marks."""

    measurement: Measurement
    factor: float
    marks: set[str]
    explain: Explain | None = None

    def read(self, cells: Sequence[str]) -> tuple[FloatArray, dict[int, str]]:
        """The values, NaN where blank or bad, and what is wrong with each bad one, by position."""
        values = self._plain(cells) * self.factor
        low, high = self.measurement.bounds
        faults: dict[int, str] = {}
        known: dict[str, float | str] = {}
        possible = np.isfinite(values) & (values >= low) & (values <= high)
        for index in np.flatnonzero(~possible).tolist():
            cell = cells[index]
            if cell not in known:
                try:
                    known[cell] = self._value(cell)
                except InputError as error:
                    known[cell] = str(error)
            if isinstance(outcome := known[cell], str):
                faults[index], outcome = outcome, np.nan
            values[index] = outcome
        return values, faults

    def _plain(self, cells: Sequence[str]) -> FloatArray:
        """The whole column at once if it is written in one plain way, else all NaN."""
        text = "\t".join(cells)
        if self.marks == {","} and "." not in text:
            text = text.replace(",", ".")
        elif "," in self.marks:
            text = "unsure"
        try:
            values = np.array([float(cell or "nan") for cell in text.split("\t")])
        except ValueError:
            values = np.empty(0)
        return (
            values if len(values) == len(cells) and "_" not in text else np.full(len(cells), np.nan)
        )

    def _value(self, cell: str) -> float:
        text, factor = unicodedata.normalize("NFKC", cell[:60]), self.factor
        if text.casefold() in BLANKS:
            return np.nan
        if (parts := _WITH_UNIT.fullmatch(text)) and is_unit(parts[2]):
            stated = conversion(parts[2], self.measurement.unit)
            text, factor = (text, factor) if stated is None else (parts[1], stated)
        is_possible = self.measurement.is_possible
        try:
            value = factor * read_number(text, lambda each: is_possible(each * factor), self.marks)
        except InputError as error:
            raise InputError(f"{self.measurement.label}: {error}") from None
        if (
            self.explain
            and not is_possible(value)
            and (why := self.explain(self.measurement, value))
        ):
            raise InputError(why)
        return self.measurement.parse(f"{value:.15g}")
