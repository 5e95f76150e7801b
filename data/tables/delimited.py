"""Text as rows of cells, split at whichever separator leaves the most of it as numbers."""

import csv
import re

from data.errors import InputError
from data.limits import TABLE_ROWS

MOST_CELLS = 6_000_000
MOST_LINES = 1_000_000

_SEPARATORS = "\t;|, "
_SAMPLE_LINES = 16
_NUMBER = re.compile(r'[\s"]*+[-+−]?(\d++([.,]\d++)?|\.\d++)([eE][-+]?\d++)?[\s"%]*+')
_WORD = re.compile(r'"[^"]*"|\S+(?: [(\[][^)\]]{0,30}[)\]])?')


def split_cells(source: str, text: str) -> list[list[str]]:
    """A row for each line, an empty one too, with its cells stripped."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    lines = text.split("\n", MOST_LINES)
    separator = _separator(lines)
    if len(lines) > MOST_LINES or (separator != " " and text.count(separator) > MOST_CELLS):
        raise InputError(
            f"{source} is over the limit of {TABLE_ROWS:,} rows a table, or {MOST_LINES:,} lines "
            f"or {MOST_CELLS:,} cells a file. Send it in parts."
        )
    if separator == " ":
        return list(map(_words, lines))
    # Below the last quotation mark or space a plain split gives the same, four times as fast.
    last = max(map(text.rfind, {*'" \t\u00a0'} - {separator}))
    plain_from = text.count("\n", 0, last + 1) + 1
    rows = _records(source, lines[:plain_from], separator)
    return rows + [line.split(separator) for line in lines[plain_from:]]


def _records(source: str, lines: list[str], separator: str) -> list[list[str]]:
    """Cells that may be quoted. A quotation mark that is never closed would swallow rows."""
    ended = (f"{line}\n" for line in lines)
    try:
        records = list(csv.reader(ended, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise InputError(
            f"{source} is no table, or has a quotation mark that is never closed. "
            "Save it as CSV or .xlsx."
        ) from None
    if records[-1] and records[-1][-1].endswith("\n"):
        records = [line.replace('"', "").split(separator) for line in lines]
    return [list(map(str.strip, record)) for record in records]


def _words(line: str) -> list[str]:
    """Cells between spaces. Wide gaps, where a line has them, set off names of several words."""
    cells = _WORD.findall(line)
    wide = re.split(r"\s{2,}", line.strip())
    plain = len(wide) < 2 or all(map(_NUMBER.fullmatch, cells))
    return [cell.strip('"') for cell in (cells if plain else wide)]


def _separator(lines: list[str]) -> str:
    filled = list(filter(str.strip, lines))
    sample = [line[:300] for line in filled[:: len(filled) // _SAMPLE_LINES + 1]]
    if not sample:
        return ","
    heading, *rest = sample
    if not re.search(r"[,;\t|]|^\W*\d", heading) and all(map(_NUMBER.fullmatch, rest)):
        return ";"  # One column, whose commas are decimal marks.
    present = list(filter("".join(sample).__contains__, _SEPARATORS)) or [","]
    if len(present) == 1:
        return present[0]
    return max(
        present, key=lambda mark: sum(_digits(line, mark) for line in sample if mark in line)
    )


def _digits(line: str, separator: str) -> int:
    """How many characters of the line this separator leaves in cells that are numbers."""
    cells = line.split(separator)
    numbers = list(filter(_NUMBER.fullmatch, cells))
    if separator == " " and any(re.search(r"[,;\t|]", cell) for cell in {*cells} - {*numbers}):
        return 0
    return sum(map(len, map(str.strip, numbers)))
