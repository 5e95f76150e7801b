"""A table about anything: what each column holds, and its rows under a label that is chosen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import product
from typing import Self

from data.errors import InputError
from data.measurements import Measurement
from data.names import Name
from data.numbers import BLANKS
from data.tables.body import Body
from data.tables.cells import is_number
from data.tables.headers import SEARCHED_COLUMNS, SEARCHED_ROWS, Header, Match, header_at, title
from data.tables.headings import Heading
from data.tables.layouts import with_header_row
from data.tables.reader import Request, read_body, row_over_numbers
from data.tables.sheets import Sheet, read_sheets
from data.tables.table import Table
from data.tables.unknown import counts_rows, first_filled, is_numeric
from data.uploads import Upload

MOST_BLANK = 0.2
"""A column with a larger share of blanks would cost too many rows."""

_NO_CLASS = BLANKS - {"none", "-"}  # As in none, mild and severe, or + and -.
_ID = re.compile(r"(?i:\b|_)(?i:id)$|[a-z]I[dD]$")
_WHOLE = re.compile(r"(-?\d+)[.,]0+")


class Holds(StrEnum):
    """What a column holds. Only `NUMBERS` can be a measurement."""

    NUMBERS = auto()
    TEXT = auto()
    COUNTER = auto()
    CONSTANT = auto()
    BLANKS = auto()


@dataclass(frozen=True)
class SurveyedColumn:
    """`classes` has each row's class if this column is the label, or "" for a blank."""

    position: int
    heading: str
    holds: Holds
    classes: Sequence[str]

    @property
    def class_count(self) -> int:
        """How many different values it has."""
        return len(set(self.classes) - {""})


@dataclass(frozen=True)
class Survey:
    """The first sheet of a file that has headings over numbers, or else the first with numbers."""

    body: Body
    columns: tuple[SurveyedColumn, ...]

    @classmethod
    def of(cls, upload: Upload, most_rows: int) -> Self:
        """Raises `InputError` if there is no such sheet, or it is too long."""
        sheets = [with_header_row(each, [], []) for each in read_sheets(upload)]
        for find_header, sheet in product([_named_header, _numbered_header], sheets):
            if header := find_header(sheet):
                break
        else:
            raise InputError("own_table.no_numbers", source=upload.name)
        body = Body.below(sheet, header, [])
        # A word like “average” that stands in many rows is a class, and no summary.
        times = Counter(body.faults.values())
        faults = {at: f for at, f in body.faults.items() if f.code != "row.summary" or times[f] < 2}
        if (count := len(body.numbers) - len(faults)) > most_rows:
            raise InputError("own_table.rows", source=sheet.source, rows=count, limit=most_rows)
        body = replace(body, faults=faults)
        columns = (_surveyed(body, at) for at in range(len(body.columns)))
        return cls(body, tuple(each for each in columns if each))

    def read(self, columns: Sequence[SurveyedColumn], prefix: str) -> Table:
        """These columns as measurements, NaN where blank. A key is `prefix` and a position."""
        measurements = [Measurement(f"{prefix}{each.position}", each.heading) for each in columns]
        matches = {
            each.key: [Match(column.position, Heading(Name(each.label, each.key), ""))]
            for each, column in zip(measurements, columns, strict=True)
        }
        body = replace(self.body, header=replace(self.body.header, matches=matches))
        return read_body(body, Request(measurements, optional=measurements))


def _named_header(sheet: Sheet) -> Header | None:
    """Words in a single cell are a title."""
    row = row_over_numbers(sheet)
    if row is None or sum(map(bool, sheet.row(row))) < 2:
        return None
    return header_at(sheet, row, [], [])


def _numbered_header(sheet: Sheet) -> Header | None:
    """“Column 1” and so on, in a header of no height, above the first row with two numbers."""
    rows = [each[:SEARCHED_COLUMNS] for each in sheet.rows(0, SEARCHED_ROWS)]
    numeric = [at for at, cells in enumerate(rows) if sum(map(is_number, cells)) > 1]
    if not numeric:
        return None
    width = max(at + 1 for row in numeric for at, cell in enumerate(rows[row]) if cell)
    return Header([title("", at) for at in range(width)], row=numeric[0], height=0)


def _surveyed(body: Body, position: int) -> SurveyedColumn | None:
    """None for a column with nothing in it at all."""
    heading = body.header.cells[position]
    cells = ["" if at in body.faults else cell for at, cell in enumerate(body.cells(position))]
    if not heading and not any(cells):
        return None
    classes, filled = _classes(cells), first_filled(cells)
    different = len(set(classes) - {""})
    blanks = sum(cell.casefold() in BLANKS for cell in cells) - len(body.faults)
    is_numbering = counts_rows(heading, filled) or _ID.search(heading)
    if different == 1:
        holds = Holds.CONSTANT
    elif is_numbering and 2 * different > len(cells):
        holds = Holds.COUNTER
    elif filled and not is_numeric(filled):
        holds = Holds.TEXT
    else:
        holds = Holds.BLANKS if not filled or blanks > MOST_BLANK * len(cells) else Holds.NUMBERS
    return SurveyedColumn(position, title(heading, position), holds, classes)


def _classes(cells: Sequence[str]) -> list[str]:
    """`Setosa` and `setosa` are one class, in the first one's spelling, as are `1` and `1.0`."""
    spellings = dict.fromkeys(map(_plain, _NO_CLASS), "")
    names = {}
    for cell in dict.fromkeys(cells):
        name = whole[1] if (whole := _WHOLE.fullmatch(cell)) else " ".join(cell.split())[:60]
        names[cell] = spellings.setdefault(_plain(name), name)
    return [names[cell] for cell in cells]


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
