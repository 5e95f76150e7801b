"""A header that is one cell short, as R writes it over a column of row names."""

from collections.abc import Sequence
from dataclasses import replace

from data.errors import InputError
from data.measurements import Measurement
from data.names import Name
from data.tables.cells import is_counter
from data.tables.delimited import BETWEEN
from data.tables.headers import NAME, Header, Match
from data.tables.headings import Heading, Wanted

_SAMPLED_ROWS = 50
_ROW_NAMES = Match(0, Heading(Name("", NAME.key), ""))


def aligned(header: Header, lines: Sequence[str], wanted: Sequence[Wanted], source: str) -> Header:
    """The header over the last cells of its rows, if more values are possible that way.

    Where as many are possible either way, a first column that counts the rows decides.
    """
    rows = [line.split(BETWEEN) for line in lines[:_SAMPLED_ROWS]]
    if {len(row) for row in rows} != {len(header.cells) + 1} or not any(row[-1] for row in rows):
        return header
    matches = {
        key: [each._replace(position=each.position + 1) for each in found]
        for key, found in header.matches.items()
    }
    moved = replace(header, cells=["", *header.cells], matches={NAME.key: [_ROW_NAMES]} | matches)
    gain = _possible(moved, rows, wanted) - _possible(header, rows, wanted)
    if gain == 0 and not is_counter([row[0] for row in rows]):
        raise InputError("table.short_header", source=source, row=header.row + 1)
    return header if gain < 0 else moved


def _possible(header: Header, rows: Sequence[Sequence[str]], wanted: Sequence[Wanted]) -> int:
    measured = [e for e in wanted if isinstance(e, Measurement) and e.key in header.matches]
    return sum(_reads(each, header.matches[each.key][0], row) for each in measured for row in rows)


def _reads(measurement: Measurement, match: Match, row: Sequence[str]) -> bool:
    try:
        measurement.read(row[match.position], match.heading.unit)
    except InputError:
        return False
    return True
