"""Cells as numbers. Whether a mark is decimal or thousands is settled by evidence, or refused."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.measurements import Measurement
from data.numbers import parse_number
from data.tables.units import conversion, is_unit

Explain = Callable[[Measurement, float], str | None]
"""A caller's own message for an impossible value, or None for the usual one."""

BLANKS = frozenset({"", "-", "–", "—", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "?"})

_AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"([-+−]?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?")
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
        parse_number(_ungrouped(cell[:40]))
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
        try:
            value = self._number(text, factor) * factor
        except InputError as error:
            raise InputError(f"{self.measurement.label}: {error}") from None
        low, high = self.measurement.bounds
        if (
            self.explain
            and not low <= value <= high
            and (why := self.explain(self.measurement, value))
        ):
            raise InputError(why)
        return self.measurement.parse(f"{value:.15g}")

    def _number(self, text: str, factor: float) -> float:
        doubt = _AMBIGUOUS.fullmatch(text)
        if not doubt:
            return parse_number(_ungrouped(text))
        small = parse_number(text)
        if (self.marks or {"."}) == {doubt[1]}:
            return small
        low, high = self.measurement.bounds
        large = round(small * 1000)
        possible = [value for value in (small, large) if low <= value * factor <= high]
        if len(possible) == 2:
            raise InputError(f"“{text}” could be {small:g} or {large}. Write {large} or {text}0.")
        return possible[0] if possible else small


def _ungrouped(text: str) -> str:
    """`1.234,5` or `1 234` without the marks between its thousands."""
    grouped = _GROUPED.fullmatch(text)
    return grouped[1].replace(grouped[2], "") + (grouped[3] or "") if grouped else text
