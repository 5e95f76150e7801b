"""Text as rows of cells, split at whichever separator leaves the most of it as numbers."""

import contextlib
import csv
import re
from itertools import chain, repeat
from operator import add

from data.errors import InputError
from data.limits import TABLE_ROWS

MOST_CELLS = 6_000_000
MOST_LINES = 1_000_000
BETWEEN = "\0"
"""Stands between the cells of a packed row or column: one text, at a fifth of a list's memory."""

_END = "end"
_SEPARATORS = "\t;|, "
_SAMPLE_LINES = 16
_NUMBER = re.compile(r'[\s"<≤]*+[-+−]?(\d++([.,]\d++)?|\.\d++)([eE][-+]?\d++)?[\s"%]*+')
_WORD = re.compile(r'"[^"]*"|\S+(?: [(\[][^)\]]{0,30}[)\]])?')


def split_cells(source: str, text: str) -> list[str]:
    """A packed row for each line, an empty one too, with its cells stripped."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    lines = text.split("\n", MOST_LINES)
    separator = _separator(lines)
    if len(lines) > MOST_LINES or (separator != " " and text.count(separator) > MOST_CELLS):
        raise InputError(
            "file.too_long", source=source, rows=TABLE_ROWS, lines=MOST_LINES, cells=MOST_CELLS
        )
    if separator == " ":
        return [BETWEEN.join(_words(line)) for line in lines]
    # A quotation mark that is never closed would swallow rows, and then none counts.
    for attempt in (lines, (line.replace('"', "") for line in lines)):
        ended = map(add, chain(attempt, [_END]), repeat("\n"))
        with contextlib.suppress(csv.Error):
            records = csv.reader(ended, delimiter=separator, skipinitialspace=True)
            rows = [BETWEEN.join([cell.strip() for cell in record]) for record in records]
            if rows.pop() == _END:
                return rows
    raise InputError("file.no_table", source=source)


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
