"""A header over spectra that is one cell short, as R writes it over a column of row names."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from data.errors import InputError
from data.spectra.labels import label_kind, stated_kind
from data.spectra.statements import KEY, NAME_KEY, stated_paths
from data.spectra.trace import (
    FEWEST_POINTS,
    SHORTEST_NM,
    WAVELENGTH_LABEL,
    heading_wavelength,
    numbers_of,
)
from data.tables.cells import is_counter
from data.tables.delimited import BETWEEN
from data.tables.sheets import Sheet

_SEARCHED_ROWS = 30
_COMPARED = 12
"""So many rows are compared with the header, in so many columns at either end."""


def with_row_names(sheet: Sheet) -> Sheet:
    """The sheet with each short header moved over the last cells of its rows, where it fits."""
    top = [line.rstrip(BETWEEN) for line in sheet.lines[:_SEARCHED_ROWS]]
    gaps = [line.count(BETWEEN) for line in top]
    for at in range(len(top) - 1):
        if 0 < gaps[at] == gaps[at + 1] - 1:
            below = slice(at + 1, at + 1 + _COMPARED)
            rows = [line.split(BETWEEN) for line in top[below] if line]
            if _belongs_right(top[at].split(BETWEEN), rows, sheet.source, at):
                lines = [*sheet.lines[:at], BETWEEN + top[at], *sheet.lines[at + 1 :]]
                return replace(sheet, lines=lines)
    return sheet


def _belongs_right(header: list[str], rows: list[list[str]], source: str, at: int) -> bool:
    """Where as many headings fit either way, a first column of row numbers or wavelengths tells."""
    if not all(header) or any(len(row) != len(header) + 1 for row in rows):
        return False
    columns = list(zip(*rows, strict=True))
    if np.isnan(numbers_of(rows[0][1:])).all() or _is_setting(header):
        return False
    ends = [i for i in range(len(header)) if min(i, len(header) - 1 - i) < _COMPARED]
    gain = sum(_fits(header[i], columns[i + 1]) - _fits(header[i], columns[i]) for i in ends)
    if gain or is_counter(columns[0]) or _are_wavelengths(columns[0]):
        return gain >= 0
    if sum(heading_wavelength(cell) >= SHORTEST_NM for cell in header) >= FEWEST_POINTS:
        raise InputError("table.short_header", source=source, row=at + 1)
    return False


def _is_setting(header: list[str]) -> bool:
    line = " ".join(header[:4])
    return header[0].endswith((":", "=")) or bool(stated_kind(line) or stated_paths(line))


def _fits(heading: str, cells: Sequence[str]) -> bool:
    """Whether the cells are of the sort that the heading announces."""
    are_numbers = bool(np.isfinite(numbers_of(list(cells))).all())
    if heading_wavelength(heading) >= SHORTEST_NM or label_kind(heading):
        return are_numbers and not _are_wavelengths(cells)
    if WAVELENGTH_LABEL.search(heading) or heading.casefold() == "x":
        return _are_wavelengths(cells)
    if NAME_KEY.fullmatch(heading):
        return not are_numbers
    return are_numbers and KEY.fullmatch(heading) is not None


def _are_wavelengths(cells: Sequence[str]) -> bool:
    return bool((numbers_of(list(cells)) >= SHORTEST_NM).all())
