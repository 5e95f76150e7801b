"""Which row is the header, and which column holds what."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from data.errors import InputError
from data.measurements import Measurement
from data.tables.delimited import BETWEEN
from data.tables.sheets import Sheet
from data.units import is_unit

SEARCHED_ROWS = 200
SEARCHED_COLUMNS = 500

_BRACKETS = re.compile(r"(.+?)\s*[(\[](.*)[)\]]")
_BREAKS = re.compile(r"\s+in\s+|[\s,_/]+|(?=%)")


@dataclass(frozen=True)
class TextColumn:
    """A column of text. `parse` gives a filled cell's value, or raises an `InputError`."""

    key: str
    aliases: tuple[str, ...] = ()
    parse: Callable[[str], object] = str

    @property
    def label(self) -> str:
        """Its name in a message."""
        return self.key


NAME = TextColumn(
    "name",
    (
        *("sample name", "wine name", "sample", "wine", "sample id", "wine id", "probenname"),
        *("probe", "wein", "bezeichnung", "échantillon", "vin", "nom", "muestra", "nombre"),
        *("campione", "nome", "sample no", "tank", "lot", "batch", "id", "code", "file"),
        *("vino", "vinho"),
    ),
)


class HeadingMatch(NamedTuple):
    """A column whose heading names a key, and the unit or remark that it adds."""

    key: str
    position: int
    unit: str


@dataclass(frozen=True)
class Header:
    """The header's row, from 0, and the position and stated unit of each column found, by key.

    `repeats` are further columns with as good a claim to one of the keys.
    """

    row: int
    cells: Sequence[str]
    positions: dict[str, int]
    units: dict[str, str]
    repeats: Sequence[HeadingMatch]

    def matches(self, key: str) -> list[HeadingMatch]:
        """Every column that names a key."""
        if key not in self.positions:
            return []
        first = HeadingMatch(key, self.positions[key], self.units[key])
        return [first, *(each for each in self.repeats if each.key == key)]


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Letters and digits alone, in lower case and without accents: how names are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def split_unit(cell: str) -> tuple[str, str]:
    """`Alcohol (% vol)` or `Alcohol in % vol` as a name and a unit, which may be empty."""
    text = " ".join(unicodedata.normalize("NFKC", cell[:120]).split())
    if bracketed := _BRACKETS.fullmatch(text):
        return bracketed[1], bracketed[2]
    for gap in _BREAKS.finditer(text):
        unit = text[gap.end() :]
        if gap.start() and not unit.isdigit() and (is_unit(unit) or is_unit_with_basis(unit)):
            return text[: gap.start()], unit
    return text, ""


def is_unit_with_basis(text: str) -> bool:
    """Whether the text is like `g/L tartaric acid`."""
    first = text.split(" ")[0]
    return "/" in first and is_unit(first)


def find_header(
    sheet: Sheet,
    measurements: Sequence[Measurement | TextColumn],
    others: Sequence[TextColumn] = (),
) -> Header | None:
    """The first row that names the most measurements, or None if no row names any."""
    names = _names(measurements)
    keys = {each.key for each in measurements}
    row, most, best = 0, 0, list[str]()
    for index, line in enumerate(sheet.lines[:SEARCHED_ROWS]):
        cells = line.split(BETWEEN)
        matches = (_match(cell, names) for cell in cells[:SEARCHED_COLUMNS])
        if (count := len({match[0] for match in matches if match})) > most:
            row, most, best = index, count, cells
        if most == len(keys):
            break
    if not most:
        return None
    header = replace(match_headings(best, measurements, others), row=row)
    for key, position, _ in header.repeats:
        if key in keys:
            headings = {"one": best[header.positions[key]], "other": best[position]}
            raise InputError("table.two_columns", source=sheet.source, **headings)
    return header


def match_headings(
    cells: Sequence[str],
    measurements: Sequence[Measurement | TextColumn],
    others: Sequence[TextColumn],
) -> Header:
    """Which of these headings, or keys of JSON samples, names what."""
    names = _names(measurements)
    best = [_match(cell, names) for cell in cells[:SEARCHED_COLUMNS]]
    found = list(enumerate(best))
    for other in others:  # Two of these may share a column: `wine` holds a name or a type.
        names = _names([other])
        found += [(at, _match(cells[at], names)) for at, match in enumerate(best) if not match]
    # A plain name goes before one with a remark: `a*` before `A (420 nm)`.
    ranked = sorted(
        (not is_unit(match[2]), match[1], at, match[0], match[2]) for at, match in found if match
    )
    positions, units, repeats = {}, dict[str, str](), []
    for has_remark, _, position, key, unit in ranked:
        if key not in units:
            positions[key], units[key] = position, unit
        elif has_remark != is_unit(units[key]):
            repeats.append(HeadingMatch(key, position, unit))
    return Header(0, cells, positions, units, repeats)


def _names(columns: Sequence[Measurement | TextColumn]) -> dict[str, tuple[str, int]]:
    """Each accepted name, with its column's key and its rank among that column's names."""
    return {
        fold(name): (column.key, rank)
        for column in columns
        for rank, name in enumerate((column.key, column.label, *column.aliases))
    }


def _match(cell: str, names: Mapping[str, tuple[str, int]]) -> tuple[str, int, str] | None:
    if not any(map(str.isalpha, cell[:120])):
        return None
    name, unit = split_unit(cell)
    if found := names.get(fold(cell[:120])):
        return *found, unit if is_unit(unit) else ""
    return (*found, unit) if (found := names.get(fold(name))) else None
