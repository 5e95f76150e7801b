"""The sample number, client and date in a file's lines, such as `Client: Ott`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from data.details import DATE, OF_A_SAMPLE, Details
from data.names import tidy
from data.tables.delimited import BETWEEN
from data.tables.headings import TextColumn, heading_reader
from data.tables.sheets import Sheet

_MOST_LINES = 300
_KEYED = re.compile(r"([^:=]{2,40})[:=](.+)")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def details_in(text: str) -> Details:
    """From lines of a key, a colon and a value."""
    matches = map(_KEYED.fullmatch, text.splitlines()[:_MOST_LINES])
    return _agreed((match[1], match[2]) for match in matches if match)


def details_of_sheet(sheet: Sheet) -> Details:
    """From such lines anywhere in a sheet, and from rows of just a key and its value."""
    pairs = []
    for line in [line for line in sheet.lines if not line[:1].isdigit()][:_MOST_LINES]:
        cells = list(filter(None, line[:400].split(BETWEEN)))
        if match := _KEYED.fullmatch(" ".join(cells)):
            pairs.append((match[1], match[2]))
        if len(cells) == 2:
            pairs.append((cells[0], cells[1]))
    return _agreed(pairs)


def details_above(sheet: Sheet, header_row: int) -> Details:
    """From the lines above a table, but for what another line of the sheet gives otherwise."""
    above = details_of_sheet(sheet.top(header_row))
    lines = sheet.lines if any(above) else ()
    short = {line for line in lines if line.strip(BETWEEN).count(BETWEEN) < 2}
    stated = [details_of_sheet(replace(sheet, lines=[line])) for line in short]
    return Details(
        *(text * all(each[at] in ("", text) for each in stated) for at, text in enumerate(above))
    )


def _agreed(pairs: Iterable[tuple[str, str]]) -> Details:
    """Of several dates the first counts. Several clients or numbers are not all one scan's."""
    found = defaultdict[str, list[str]](list)
    for key, written in pairs:
        if (field := _field(key[:40])) and (value := _value(field, tidy(written))):
            found[field].append(value)
    return Details(**{f: v[0] for f, v in found.items() if f == "date" or len(set(v)) == 1})


@lru_cache(maxsize=1024)
def _field(key: str) -> str:
    heading = heading_reader(tuple(map(TextColumn, OF_A_SAMPLE)))(key.strip(" #$/\"'"))
    return heading.name.key if heading and not heading.rest else ""


def _value(field: str, text: str) -> str:
    if field != "date":
        return text if any(map(str.isalnum, text)) else ""
    return date[0] if (date := DATE.search(text)) else text if _YEAR.search(text) else ""
