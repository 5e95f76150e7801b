"""The rows below a header: which are wines, and what each is called."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from data.columnar import PART_ROWS
from data.measurements import Measurement
from data.messages import Message, say
from data.tables.cells import decimal_marks, is_number
from data.tables.delimited import BETWEEN
from data.tables.headers import NAME, SEARCHED_COLUMNS, Header, TextColumn, fold, is_unit_with_basis
from data.tables.sheets import Sheet
from data.units import is_unit
from data.wording import NUMBER

_SUMMARIES = frozenset(
    {"total", "totals", "sum", "mean", "average", "median", "sd", "stdev", "summe", "mittelwert"}
)


@dataclass(frozen=True)
class Body:
    """Text in packed columns, under a header. `numbers` are the rows'; `faults` go by position."""

    sheet: Sheet
    header: Header
    numbers: Sequence[int]
    columns: Sequence[str]
    faults: dict[int, Message]

    @classmethod
    def below(
        cls, sheet: Sheet, header: Header, wanted: Sequence[Measurement | TextColumn]
    ) -> Self:
        """Leave out empty rows, comments and repeats of the header, and take in a row of units."""
        start, headings = header.row + 1, sheet.lines[header.row]
        numbers = [
            number
            for number, line in enumerate(sheet.lines[start:], start + 1)
            if line.strip(BETWEEN) and line != headings and not (line[0] in "#`" and _is_note(line))
        ]
        lines = [sheet.lines[number - 1] for number in numbers]
        keys = [each.key for each in wanted if isinstance(each, Measurement)]
        if lines and (units := _units(lines[0].split(BETWEEN), header, keys)):
            header.units.update(units)
            del lines[0], numbers[0]
        width, faults = min(len(header.cells), SEARCHED_COLUMNS), {}
        for index in [at for at, line in enumerate(lines) if line.count(BETWEEN) != width - 1]:
            row = lines[index].split(BETWEEN)
            lines[index] = BETWEEN.join((row + [""] * width)[:width])
            if any(map(is_number, row[len(header.cells) :])):
                faults[index] = Message("row.extra_cells")
        body = cls(sheet, header, numbers, _transposed(lines, width), faults)
        for position in {0, header.positions.get(NAME.key, 0)}:
            for index, cell in enumerate(body.cells(position)):  # Most end in a digit.
                if cell[-1:] > "9" and cell.rstrip(":").casefold() in _SUMMARIES:
                    faults[index] = Message("row.summary", text=cell)
        return body

    def cells(self, position: int) -> list[str]:
        """One column."""
        return self.columns[position].split(BETWEEN) if self.numbers else []

    def column(self, key: str) -> list[str]:
        """The cells under a key, all empty if no heading names it."""
        position = self.header.positions.get(key)
        return [""] * len(self.numbers) if position is None else self.cells(position)

    def marks(self, key: str) -> set[str]:
        """The decimal marks that a column shows beyond doubt."""
        position = self.header.positions.get(key)
        return set() if position is None else decimal_marks(self.columns[position])

    def names(self) -> list[str]:
        """From the name column, else from a first column of text. They may be empty."""
        cells = self.column(NAME.key)
        if not any(cells) and 0 not in self.header.positions.values():
            first = self.cells(0)
            if not all(is_number(cell) for cell in first[:20] if cell):
                cells, self.header.positions[NAME.key] = first, 0
        return [cell and unicodedata.normalize("NFC", " ".join(cell.split())) for cell in cells]

    def unnamed(self) -> str:
        """What a row without a name is called, for `numbered`."""
        if self.sheet.has_siblings:
            return say("name.row_of_sheet", sheet=self.sheet.title, number=NUMBER)
        return say("name.row", number=NUMBER)

    def ignored(self) -> list[str]:
        """The columns that were taken for nothing, unless they are empty from the top."""
        used = set(self.header.positions.values())
        return [
            heading[:120] or say("name.column", number=at + 1)
            for at, heading in enumerate(self.header.cells)
            if at not in used
            and (heading or (at < len(self.columns) and self.columns[at].strip(BETWEEN)))
        ]


def _transposed(lines: Sequence[str], width: int) -> list[str]:
    """Packed rows of one width as packed columns."""
    pieces = []
    for start in range(0, len(lines), PART_ROWS):
        cells = BETWEEN.join(lines[start : start + PART_ROWS]).split(BETWEEN)
        pieces.append([BETWEEN.join(cells[at::width]) for at in range(width)])
    return [BETWEEN.join(piece[at] for piece in pieces) for at in range(width)]


def _is_note(line: str) -> bool:
    return line.startswith(("#", "```")) and not any(map(is_number, line.split(BETWEEN)[1:]))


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
