"""Tables that have no header row, laid out as one that has."""

import re
from collections.abc import Sequence
from dataclasses import replace

from data.messages import say
from data.names import fold
from data.tables.cells import is_number
from data.tables.delimited import BETWEEN
from data.tables.headers import NAME, SEARCHED_ROWS, find_header
from data.tables.headings import TextColumn, Wanted, heading_reader
from data.tables.sheets import Sheet
from data.units import read_unit

_DECLARED = re.compile(r"""@attribute[\s\0]+(?:'([^']+)'|"([^"]+)"|([^\s\0]+))""", re.IGNORECASE)
_FEWEST_MEASUREMENTS = 2
_WIDEST = 200
_DATE = TextColumn("date")
_RESULT = re.compile(
    r"(results?|values?|ergebnis(se)?|(mess)?wert|resultat[so]?|resultados?|valeurs?|valore?"
    r"|risultat[oi])\d*"
)
_NO_RESULT = re.compile(
    r"limit|gren[zc]|m[ae][tx]|min\b|met[ho]|norm|unce|unsich|ince|lo[qd]|lq|ld|soll|spec|target"
    r"|toler|range|r[ei]f|nr|pos|code|(no|bg|ng|rl|mdl)$"
)


def with_header_row(sheet: Sheet, wanted: Sequence[Wanted], others: Sequence[TextColumn]) -> Sheet:
    """The sheet with a wine a row, if it declares its columns or has a measurement a row."""
    top = sheet.lines[:SEARCHED_ROWS]
    declared = {at: m for at, line in enumerate(top) if (m := _DECLARED.match(line))}
    if declared:  # ARFF
        names = BETWEEN.join(next(filter(None, each.groups())) for each in declared.values())
        start = next((at for at, line in enumerate(top) if line[:5].casefold() == "@data"), 0)
        return replace(sheet, lines=[*[""] * start, names, *sheet.lines[start + 1 :]])
    header = find_header(sheet, wanted, others)
    found = sum(each.key in header.matches for each in wanted) if header else 0
    if found >= min(len(wanted), _FEWEST_MEASUREMENTS):
        return sheet
    read = heading_reader(wanted)
    rows = [line.split(BETWEEN)[:_WIDEST] for line in top]
    named = [
        {h.name.key for row in rows if at < len(row) and (h := read(row[at]))} for at in range(12)
    ]
    column = max(range(len(named)), key=lambda at: len(named[at]))
    if len(named[column]) < _FEWEST_MEASUREMENTS:
        return sheet
    return _turned(sheet, column, wanted, others)


def _turned(
    sheet: Sheet, column: int, wanted: Sequence[Wanted], others: Sequence[TextColumn]
) -> Sheet:
    """A certificate: `column` names the measurements, beside their unit and one or more results."""
    rows = [line.split(BETWEEN)[:_WIDEST] for line in sheet.lines if line.strip(BETWEEN)]
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    read, is_about = heading_reader(wanted), heading_reader(others)
    measured = [row for row in rows if read(row[column])]
    above = rows[: rows.index(measured[0])]
    titles = [row for row in above if any(row[column + 1 :]) and not is_about(row[column])]
    headings = titles[-1] if titles else [""] * width
    units = max(range(width), key=lambda at: at != column and _units(measured, at))
    has_units = units != column and _units(measured, units) > 0
    about = {at: cell for at, cell in enumerate(headings) if at != column and is_about(cell)}
    results = _results(measured, headings, {column, *about})
    telling = _telling_apart(measured, column, about)
    wines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in rows[len(above) :]:
        unit = row[units] if has_units else ""
        is_unit = read_unit(unit).kind or (fold(unit) and read(row[column]))
        heading = f"{row[column]} ({unit})" if is_unit else row[column]
        for at in results:
            own = {cell: row[position] for position, cell in about.items()}
            if row[column] and row[at] and row != headings:
                first = _facts(above, column, at, len(results), others) | own
                named = {NAME.key: headings[at]} if len(results) > 1 and headings[at] else {}
                cells = wines.setdefault((str(at), *(row[p] for p in telling)), first | named)
                cells[heading + " " * sum(key.rstrip() == heading for key in cells)] = row[at]
    header = list(dict.fromkeys(key for cells in wines.values() for key in cells))
    lines = [header, *([cells.get(key, "") for key in header] for cells in wines.values())]
    source = say("place.turned", source=sheet.source)
    packed = [BETWEEN.join(map(str.strip, each)) for each in lines]
    return replace(sheet, source=source, lines=packed, original=sheet)


def _telling_apart(rows: Sequence[Sequence[str]], column: int, about: dict[int, str]) -> list[int]:
    """The columns that tell wines apart. An analysis can take days, so dates only tell repeats."""
    is_date = heading_reader([_DATE])
    undated = [at for at, heading in about.items() if not is_date(heading)]
    with_dates, without = (
        {(row[column], *(row[at] for at in each)) for row in rows} for each in (about, undated)
    )
    return undated if undated and len(without) == len(with_dates) else list(about)


def _units(rows: Sequence[Sequence[str]], at: int) -> int:
    return sum(bool(read_unit(row[at]).kind) for row in rows[:SEARCHED_ROWS])


def _results(rows: Sequence[Sequence[str]], headings: Sequence[str], taken: set[int]) -> list[int]:
    """The column that is headed as the result, or else each of numbers that is no limit."""
    numeric = [
        at
        for at in range(len(headings))
        if at not in taken and any(is_number(row[at].split(" ")[0]) for row in rows[:SEARCHED_ROWS])
    ]
    stated = [at for at in numeric if _RESULT.fullmatch(fold(headings[at]))]
    return stated or [at for at in numeric if not _NO_RESULT.match(fold(headings[at]))]


def _facts(
    above: Sequence[Sequence[str]], column: int, at: int, count: int, others: Sequence[TextColumn]
) -> dict[str, str]:
    """What lines like `Client: …` say of the wine in one of `count` columns, or of all."""
    is_about, facts = heading_reader(others), {}
    for row in above:
        filled = [cell for cell in row if cell]
        key, _, value = filled[0].partition(":")
        if len(filled) > 2 and count > 1:
            key, value = row[column], row[at]
        elif len(filled) > 1 and not value.strip():
            value = filled[1]
        if is_about(key) and value.strip():
            facts[key] = value.strip()
    return facts
