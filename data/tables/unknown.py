"""A labelled table whose measurements are whatever numeric columns it has."""

import re
from collections.abc import Sequence

from data.errors import InputError
from data.measurements import Measurement
from data.names import fold
from data.numbers import BLANKS
from data.tables.body import Body
from data.tables.cells import is_counter, is_number
from data.tables.headers import NAME, find_header, match_headings
from data.tables.headings import TextColumn, split_unit
from data.tables.layouts import with_header_row
from data.tables.reader import DETAILS, Request, table_of
from data.tables.sheets import read_sheets
from data.tables.table import Table
from data.uploads import Upload

_COUNTERS = frozenset({"", "no", "nr", "number", "index", "row", "unnamed0"})
_FEWEST_COUNTED = 6
_SAMPLED_CELLS = 200


def read_labelled_table(
    upload: Upload, label: TextColumn, known: Sequence[Measurement] = (), most: int = 50
) -> Table:
    """Take each column that is mostly numbers as a measurement, but no name, id or row counter.

    A column that names one of the `known` measurements becomes that one, in its unit.
    """
    sheets = [with_header_row(each, [label], []) for each in read_sheets(upload)]
    for sheet in sheets:
        if header := find_header(sheet, [label], [NAME, *DETAILS]):
            break
    else:
        raise InputError("table.no_label", source=upload.name, name=label.label)
    body = Body.below(sheet, header, [label])
    familiar = match_headings(body.header.cells, known, []).positions
    by_position = {familiar.get(each.key): each for each in known}
    measurements = []
    header = body.header
    for position, title in enumerate(header.cells[: len(body.columns)]):
        filled = first_filled(body.cells(position))
        is_spare = position not in header.positions.values()
        if is_spare and is_numeric(filled) and not counts_rows(title, filled):
            measurements.append(by_position.get(position) or _describe(title, filled))
    if not 0 < len(measurements) <= most:
        raise InputError(
            "table.column_count",
            source=sheet.source,
            count=len(measurements),
            name=label.label,
            most=most,
        )
    if len({fold(each.key) for each in measurements}) < len(measurements):
        raise InputError("table.same_name", source=sheet.source)
    return table_of(sheets, Request(measurements, label))


def first_filled(cells: Sequence[str]) -> list[str]:
    """Enough of a column's cells to tell what it holds."""
    return [cell for cell in cells if cell.casefold() not in BLANKS][:_SAMPLED_CELLS]


def is_numeric(filled: Sequence[str]) -> bool:
    """Whether most of the cells are numbers."""
    return 2 * sum(map(is_number, filled)) > len(filled)


def counts_rows(title: str, filled: Sequence[str]) -> bool:
    """Whether a column numbers the rows, by its heading or by its cells."""
    return fold(title) in _COUNTERS or (len(filled) >= _FEWEST_COUNTED and is_counter(filled))


def _describe(title: str, filled: Sequence[str]) -> Measurement:
    numbers = filter(is_number, filled)
    name, unit = split_unit(title)
    key = re.sub(r"\W+", "_", name.casefold()).strip("_")
    places = max(len(match[1]) if (match := re.search(r"[.,](\d+)$", n)) else 0 for n in numbers)
    return Measurement(key, name, unit, decimals=min(places, 4))
