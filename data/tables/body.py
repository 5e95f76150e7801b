"""The rows below a header: which are wines, and what each is called."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from data.measurements import Measurement
from data.tables.cells import is_number
from data.tables.headers import NAME, SEARCHED_COLUMNS, Header, TextColumn, fold, is_unit_with_basis
from data.tables.sheets import Sheet
from data.tables.units import is_unit

_SUMMARIES = frozenset(
    {"total", "totals", "sum", "mean", "average", "median", "sd", "stdev", "summe", "mittelwert"}
)


@dataclass(frozen=True)
class Body:
    """A sheet's data as columns. `numbers` are its rows' numbers; `faults` go by position."""

    sheet: Sheet
    header: Header
    numbers: list[int]
    columns: list[Sequence[str]]
    faults: dict[int, str]

    @classmethod
    def below(
        cls, sheet: Sheet, header: Header, wanted: Sequence[Measurement | TextColumn]
    ) -> Self:
        """Leave out empty rows, comments and repeats of the header, and take in a row of units."""
        start = header.row + 1
        kept = [
            (number, row)
            for number, row in enumerate(sheet.rows[start:], start + 1)
            if any(row) and row != header.cells and not _is_comment(row)
        ]
        keys = [each.key for each in wanted if isinstance(each, Measurement)]
        if kept and (units := _units(kept[0][1], header, keys)):
            header.units.update(units)
            del kept[0]
        width = len(header.cells)
        faults = {
            index: "It has more cells than the header. Is a decimal comma taken for a separator?"
            for index, (_, row) in enumerate(kept)
            if len(row) > width and any(map(is_number, row[width:]))
        }
        used = min(width, SEARCHED_COLUMNS)
        columns: list[Sequence[str]] = [
            *zip_longest(*(row[:used] for _, row in kept), fillvalue="")
        ]
        body = cls(sheet, header, [number for number, _ in kept], columns, faults)
        for cells in (*columns[:1], body.column(NAME.key)):
            for index, cell in enumerate(cells):
                if cell.rstrip(":").casefold() in _SUMMARIES:
                    faults[index] = f"“{cell}” is a summary, not a wine, and was left out."
        return body

    def column(self, key: str) -> Sequence[str]:
        """A column's cells, all empty if the sheet lacks it."""
        position = self.header.positions.get(key, len(self.columns))
        return self.columns[position] if position < len(self.columns) else [""] * len(self.numbers)

    def place(self, index: int) -> str:
        """Where a row is, for a message."""
        return row_place(self.sheet.source, self.numbers[index])

    def names(self) -> list[str]:
        """From the name column, else a first column of text, else the rows' numbers."""
        cells = self.column(NAME.key)
        if not any(cells) and self.columns and 0 not in self.header.positions.values():
            first = self.columns[0]
            if not all(is_number(cell) for cell in first[:20] if cell):
                cells = first
        row = f"{self.sheet.title}, row" if ", sheet " in self.sheet.source else "Row"
        return [
            unicodedata.normalize("NFC", " ".join(cell.split())) or f"{row} {number}"
            for cell, number in zip(cells, self.numbers, strict=True)
        ]


def row_place(source: str, number: int) -> str:
    """Where a row of a file or sheet is, for a message."""
    return f"{source}, row {number}"


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("#", "```")) and not any(map(is_number, row[1:]))


def _units(row: list[str], header: Header, keys: Sequence[str]) -> dict[str, str]:
    """The units by key, if this is a row of units: no numbers, and a unit or brackets."""
    cells = {key: row[at] for key in keys if (at := header.positions.get(key, len(row))) < len(row)}
    filled = [cell for cell in cells.values() if cell]
    if any(map(is_number, filled)) or not any(
        is_unit(cell) or is_unit_with_basis(cell) or cell[0] in "([" for cell in filled
    ):
        return {}
    return {
        key: cell.strip("()[]") if fold(cell) or "%" in cell else header.units[key]
        for key, cell in cells.items()
    }
