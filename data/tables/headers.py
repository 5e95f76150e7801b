"""Which row is the header, and which column holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from data.conversions import conversion
from data.errors import InputError
from data.measurements import Measurement
from data.messages import say
from data.names import WORD, fold
from data.tables.cells import is_number
from data.tables.delimited import BETWEEN
from data.tables.headings import LONGEST, Heading, TextColumn, Wanted, heading_reader, split_unit
from data.tables.sheets import Sheet
from data.units import Basis, is_unit, mentions, read_unit

SEARCHED_ROWS = 200
SEARCHED_COLUMNS = 500
IGNORE = "ignore"
"""What a user maps a heading to, to leave its column out."""

NAME = TextColumn("name")
_PARTS = {"residual_sugar": (TextColumn("glucose"), TextColumn("fructose"))}
"""What a lab may give in the place of a measurement, which is their sum."""
# `AV` and `Ac. volatile` are in doubt only in French, which the other headings can rule out.
_FRENCH = {"acidite", "cuve", "echantillon", "sucres", "degre", "densite", "volumique", "vin"}
_SPANISH_OR_ITALIAN = {
    *("acidez", "azucar", "azucares", "muestra", "deposito", "densidad", "sulfuroso", "fecha"),
    *("acidita", "zuccheri", "campione", "vasca", "densita", "solforosa", "libera", "alcol"),
    *("grado", "vino"),
}


class Match(NamedTuple):
    """A column that names a key. One that the user has `chosen` goes before any other.

    One that `is_part` is added to the key's other columns.
    """

    position: int
    heading: Heading
    chosen: bool = False
    is_part: bool = False


@dataclass(frozen=True)
class Header:
    """The header's `row`, from 0, and its `cells`, which take in a row of units below.

    `matches` holds, by key, every column that names it, with the best claim first.
    """

    cells: Sequence[str] = ()
    matches: Mapping[str, Sequence[Match]] = field(default_factory=dict)
    row: int = 0
    height: int = 1

    @property
    def positions(self) -> dict[str, int]:
        """The best column of each key."""
        return {key: matches[0].position for key, matches in self.matches.items()}

    def rival(self, column: Wanted) -> int | None:
        """The position of a second column whose claim is as good as the best."""
        best = self.matches.get(column.key, [])[:2]
        claims = {_claim(column, match, self.cells) for match in best} if len(best) > 1 else ()
        return best[1].position if len(claims) == 1 else None

    def without(self, key: str) -> Self:
        """As if no column named this key."""
        return replace(self, matches={k: v for k, v in self.matches.items() if k != key})


def find_header(
    sheet: Sheet, wanted: Sequence[Wanted], others: Sequence[TextColumn] = ()
) -> Header | None:
    """The first row that names the most of the wanted columns, or None if no row names any."""
    read, row, most = heading_reader(wanted), 0, 0
    for index, line in enumerate(sheet.lines[:SEARCHED_ROWS]):
        cells = line.split(BETWEEN)[:SEARCHED_COLUMNS]
        count = len({heading.name.key for heading in map(read, cells) if heading})
        if sheet.mapping:
            count += sum(_chosen(each, sheet.mapping) != "" for each in _cells(sheet, index)[0])
        if count > most:
            row, most = index, count
        if most >= len(wanted):
            break
    return header_at(sheet, row, wanted, others) if most else None


def header_at(
    sheet: Sheet, row: int, wanted: Sequence[Wanted], others: Sequence[TextColumn]
) -> Header:
    """This row as the header."""
    cells, height = _cells(sheet, row)
    header = replace(match_headings(cells, wanted, others, sheet.mapping), row=row, height=height)
    acids = [each.key for each in wanted if _is_acid(each) and each.key in header.matches]
    if not (acids and mentions(Basis.SULPHURIC, sheet.remarks)):
        return header
    doubted = {key: list(map(_in_doubt, header.matches[key])) for key in acids}
    return replace(header, matches={**header.matches, **doubted})


def _is_acid(column: Wanted) -> bool:
    notations = column.notations if isinstance(column, Measurement) else ()
    return any(each.basis is Basis.SULPHURIC for each in notations)


def _in_doubt(match: Match) -> Match:
    """A title or a footer that speaks of another acid may or may not mean this column."""
    name = match.heading.name._replace(basis=Basis.OPEN)
    return match if match.chosen else match._replace(heading=match.heading._replace(name=name))


def match_headings(
    cells: Sequence[str],
    wanted: Sequence[Wanted],
    others: Sequence[TextColumn],
    mapping: Mapping[str, str] | None = None,
) -> Header:
    """Which of these headings, or keys of JSON samples, names what.

    `mapping` gives, for a heading, the one to read in its place, such as `alcohol (g/L)`.
    """
    # Two of the others may share a column: `wine` holds a name or a type.
    first, *more = (heading_reader(each) for each in (wanted, *([other] for other in others)))
    matches: dict[str, list[Match]] = {}
    words = {fold(word) for cell in cells[:SEARCHED_COLUMNS] for word in WORD.findall(cell)}
    is_not_french = words & _SPANISH_OR_ITALIAN and not words & _FRENCH
    for position, cell in enumerate(cells[:SEARCHED_COLUMNS]):
        chosen = _chosen(title(cell, position), mapping) if mapping else ""
        if chosen.casefold() == IGNORE:
            continue
        text = chosen or cell
        found = [heading] if (heading := first(text)) else [h for r in more if (h := r(text))]
        if chosen and not found:
            keys = [*(each.key for each in (*wanted, *others)), IGNORE]
            raise InputError("mapping.unknown", heading=cell, chosen=chosen[:60], keys=keys)
        for heading in found:
            stated = _with_unit_of(cell, heading) if chosen else heading
            if is_not_french and stated.name.basis is Basis.OPEN:
                stated = stated._replace(name=stated.name._replace(basis=None))
            matches.setdefault(heading.name.key, []).append(Match(position, stated, bool(chosen)))
    for each in (*wanted, *others):
        matches.get(each.key, []).sort(key=lambda match: _claim(each, match, cells))
    for each in wanted:
        if each.key not in matches and (parts := _parts(each, cells, mapping or {})):
            matches[each.key] = parts
    return Header(cells, matches)


def _parts(whole: Wanted, cells: Sequence[str], mapping: Mapping[str, str]) -> list[Match]:
    """The columns whose sum it is, if each part has exactly one, in a unit that converts."""
    if not (isinstance(whole, Measurement) and (parts := _PARTS.get(whole.key))):
        return []
    headings = map(heading_reader([whole, *parts]), cells[:SEARCHED_COLUMNS])
    found = [
        Match(at, heading, is_part=True)
        for at, heading in enumerate(headings)
        if heading
        and not _chosen(cells[at], mapping)
        and conversion(whole.key, whole.unit, heading.unit)
    ]
    keys = sorted(each.heading.name.key for each in found)
    return found if keys == sorted(each.key for each in parts) else []


def title(cell: str, position: int) -> str:
    """What the user knows a column by: its heading, or else its number."""
    return cell or say("name.column", number=position + 1)


def _claim(column: Wanted, match: Match, cells: Sequence[str]) -> tuple[int, ...]:
    """Lower is better: `a*` goes before Hunter's `a`, and `Alcohol` before `Alcohol (total)`."""
    unit, ours = match.heading.unit, column.unit if isinstance(column, Measurement) else ""
    return (
        not match.chosen,
        "*" in column.label and "*" not in cells[match.position],
        bool(unit.remark),
        match.heading.name.rank,
        unit.kind not in ("", read_unit(ours).kind),
        bool(unit.basis),
    )


def _chosen(cell: str, mapping: Mapping[str, str]) -> str:
    """A heading is mapped as it stands, or in any case and spacing."""
    plain = "".join(cell.casefold().split())
    alike = (to for heading, to in mapping.items() if "".join(heading.casefold().split()) == plain)
    return (mapping.get(cell) or next(alike, "")).strip() if mapping and plain else ""


def _with_unit_of(cell: str, chosen: Heading) -> Heading:
    """A mapping that names no unit keeps the heading's."""
    unit = split_unit(cell)[1]
    return chosen if chosen.rest or not is_unit(unit) else chosen._replace(rest=unit)


def _cells(sheet: Sheet, row: int) -> tuple[list[str], int]:
    """A row's headings, with any units from a row beside it, and their height."""
    cells, (units, height) = [cell[:LONGEST] for cell in sheet.row(row)], _units(sheet, row)
    for at, unit in enumerate(each.strip("()[]") for each in units[: len(cells)]):
        is_said = re.search(rf"(?<!\w){re.escape(unit)}\W*$", cells[at])
        if cells[at] and (fold(unit) or "%" in unit) and not is_said:
            cells[at] = f"{cells[at]} ({unit})"
    return cells, height


def _units(sheet: Sheet, row: int) -> tuple[list[str], int]:
    """A header's row of units, and its height with it. One not right below must hold several."""

    def words(at: int) -> list[str]:
        found = [c[:LONGEST] for each in sheet.rows(at, at + 1) for c in each[:SEARCHED_COLUMNS]]
        return [] if any(map(is_number, found)) else found

    below = words(row + 1)
    if any(read_unit(cell).kind or cell.startswith(("(", "[")) for cell in below):
        return below, 2
    for cells, height in ((words(row + 2) if below else [], 3), (words(row - 1), 1)):
        units = [cell if is_unit(cell) or read_unit(cell).kind else "" for cell in cells]
        if sum(bool(read_unit(cell).kind) for cell in units) > 1:
            return units, height
    return [], 1
