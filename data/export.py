"""Tables as CSV, in which a user's text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

from data.errors import InputError
from data.messages.numbers import decimal_mark
from data.numbers import parse_number

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(
    header: Sequence[str], rows: Iterable[Sequence[object]], decimal_comma: bool = False
) -> str:
    """CSV text, with the byte-order mark by which Excel knows UTF-8. None is an empty cell."""
    return "\ufeff" + csv_lines((map(inert, row) for row in (header, *rows)), decimal_comma)


def csv_lines(rows: Iterable[Iterable[object]], decimal_comma: bool = False) -> str:
    """Further lines of such a file, from cells that are `inert`.

    A spreadsheet that has the `decimal_comma` also expects semicolons between cells. So does that
    of a reader whose language has it.
    """
    buffer = io.StringIO()
    if decimal_comma := decimal_comma or decimal_mark() == ",":
        rows = ([str(c).replace(".", ",") if isinstance(c, float) else c for c in r] for r in rows)
    csv.writer(buffer, delimiter=";" if decimal_comma else ",").writerows(rows)
    return buffer.getvalue()


def inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str) or not cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return cell
    try:
        parse_number(cell)
    except InputError:
        return f"'{cell}"
    return cell
