"""Cells as numbers. Whether a mark is decimal or thousands is settled by evidence, or refused."""

import re
from collections.abc import Sequence, Set

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from data.numbers import floats, read_number
from data.units import Unit

_DECIMAL = {
    mark: re.compile(rf"\{mark}(?:(?<=\b0.)\d|(?<=\d{{4}}.)\d|\d\d?(?!\d)|\d{{4}})")
    for mark in ".,"
}


def decimal_marks(column: str) -> set[str]:
    """The marks that the cells of a packed column use beyond doubt before decimals."""
    return {mark for mark, pattern in _DECIMAL.items() if mark in column and pattern.search(column)}


def is_number(cell: str) -> bool:
    """Whether the cell holds a number, in any notation."""
    try:
        read_number(cell[:40], is_possible=lambda _: False)
    except InputError:
        return False
    return True


def is_counter(cells: Sequence[str]) -> bool:
    """Whether the cells count rows: whole numbers that rise, mostly by one. One alone must be 1."""
    if not all(cell.isascii() and cell.isdigit() and len(cell) < 16 for cell in cells):
        return False
    steps = np.diff([int(cell) for cell in cells])
    return bool((steps > 0).all() and np.median(steps) == 1) if len(steps) else list(cells) == ["1"]


def read_column(
    measurement: Measurement, cells: Sequence[str], unit: Unit, marks: Set[str]
) -> tuple[FloatArray, dict[int, Message]]:
    """`Measurement.read` of each cell: NaN where blank or bad, and each fault by position."""
    values = _plain(cells, marks) * measurement.factor_from(unit, "")
    faults: dict[int, Message] = {}
    known: dict[str, float | Message] = {}
    for index in (~measurement.accepts(values)).nonzero()[0].tolist():
        if (cell := cells[index]) not in known:
            try:
                known[cell] = measurement.read(cell, unit, marks)
            except InputError as error:
                known[cell] = error.message
        if isinstance(outcome := known[cell], Message):
            faults[index], outcome = outcome, np.nan
        values[index] = outcome
    return values, faults


def _plain(cells: Sequence[str], marks: Set[str]) -> FloatArray:
    """What `float` alone can read, which is nearly every cell, and NaN for the others."""
    text = "\0".join(cells)
    if "_" in text or ("," in marks and "." in text):
        return np.full(len(cells), np.nan)
    pointed = text.replace(",", ".").split("\0") if marks == {","} and cells else cells
    return np.array(floats(pointed, lambda _: np.nan))
