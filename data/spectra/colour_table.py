"""A table of L*a*b* values, as scans that have a colour and no spectrum."""

from dataclasses import replace

import numpy as np

from data.arrays import objects, repeated
from data.errors import InputError, Problem
from data.lab import CONDITIONS, LAB, Lab
from data.messages import Message
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.light import other_light, other_light_in_title
from data.spectra.scan import Origin
from data.spectra.scans import Scans
from data.spectra.statements import marked_groups, says_simulated, stated_paths, tidy
from data.spectra.trace import as_text
from data.styles import STYLE
from data.tables import Samples, Table, TextColumn, read_table
from data.tables.headers import NAME, Header, find_header
from data.tables.headings import split_unit
from data.tables.layouts import with_header_row
from data.tables.reader import DETAILS, Request, table_of
from data.tables.sheets import Sheet

_REPLICATE = TextColumn("replicate")
_GROUP = TextColumn("replicate group")
_SIMULATED = TextColumn("simulated")
_PATH = TextColumn("path length", ("path", "optical path", "cuvette", "Schichtdicke", "Küvette"))
_LIGHT = TextColumn(
    "illuminant", ("light", "light source", "Lichtart", "iluminante", "illuminante")
)
_OBSERVER = TextColumn("observer", ("observer angle", "Beobachter", "observateur", "observador"))
_CONDITIONS = (_PATH, _LIGHT, _OBSERVER, TextColumn("illuminant observer", ("ill obs",)))
_OTHERS = (NAME, *DETAILS, _REPLICATE, _GROUP, _SIMULATED, STYLE, *_CONDITIONS)


def colour_header(sheet: Sheet, fewest: int = 2) -> Header | None:
    """The header, if the sheet names at least so many of L*, a* and b*."""
    header = find_header(with_header_row(sheet, LAB, _OTHERS), LAB, _OTHERS)
    if header is None or sum(axis.key in header.matches for axis in LAB) < fewest:
        return None
    # Bare letters may as well be the rows of a plate, or replicates.
    is_starred = any("*" in cell for cell in header.cells)
    is_alphabet = {"c", "d", "e"} <= {cell.casefold() for cell in header.cells}
    return header if is_starred or ("L" in header.matches and not is_alphabet) else None


def sheet_colours(sheet: Sheet, with_styles: bool) -> Scans:
    """A scan for each good row, with what the sheet says of its replicates and its origin."""
    notes = [_REPLICATE, _GROUP, *_CONDITIONS, _SIMULATED, *([STYLE] if with_styles else [])]
    table = table_of([sheet], Request(LAB, notes=notes))
    title = as_text(sheet.rows(0, table.header.row))
    table = _for_our_conditions(table, sheet.source, title)
    names = [name[:120] if name.isprintable() else tidy(name) for name in table.names]
    stated, numbers = table.notes[_GROUP.key], table.notes[_REPLICATE.key]
    groups = [
        (group and tidy(group)) or marked or (number and name)
        for group, marked, number, name in zip(
            stated, marked_groups(names), numbers, names, strict=True
        )
    ]
    flags = np.array(
        [cell != "" and cell.casefold() == "yes" for cell in table.notes[_SIMULATED.key]],
        dtype=bool,
    )
    return replace(
        _scans(table),
        names=objects(names),
        groups=objects(groups),
        styles=table.notes.get(STYLE.key, repeated("", len(table))),
        simulated=flags | says_simulated(as_text(sheet.rows(0, 300))),
    )


def sample_colours(samples: Samples) -> Scans:
    """A scan for each good JSON sample, which is a wine by itself."""
    return _scans(_for_our_conditions(read_table(samples, LAB, notes=_CONDITIONS), "", ""))


def _for_our_conditions(table: Table, source: str, title: str) -> Table:
    """A colour for another light or path cannot be converted without its spectrum."""
    used = [each.heading for each in table.columns if each.key in Lab._fields]
    if light := other_light(" ".join(map(_remark, used))) or other_light_in_title(title):
        raise InputError(Problem(source, _in_other_light(light)).placed)
    faults: dict[int, Message] = {}
    for column in _CONDITIONS:
        cells = table.notes[column.key]
        wrong = {
            cell: why for cell in set(cells) - {""} if (why := _objection(table, column, cell))
        }
        faults |= {
            at: wrong[cell] for at, cell in enumerate(cells if wrong else ()) if cell in wrong
        }
    return table.refusing(faults)


def _remark(heading: str) -> str:
    return split_unit(heading)[1]


def _objection(table: Table, column: TextColumn, cell: str) -> Message | None:
    if column is _PATH:
        is_ours = _paths(table, cell) <= {STANDARD_PATH_MM}
        return None if is_ours else Message("colour.other_path", path=cell[:40])
    light = other_light(cell)
    return _in_other_light(light) if light else None


def _in_other_light(light: str) -> Message:
    return Message("colour.other_light", light=light, ours=CONDITIONS)


def _paths(table: Table, cell: str) -> set[float | None]:
    units = (each.heading.rest for each in table.header.matches.get(_PATH.key, ()))
    return stated_paths(f"path {next(units, '')} {cell}") if cell else set()


def _scans(table: Table) -> Scans:
    cells = table.notes[_PATH.key]
    origins = {cell: Origin.FILE if _paths(table, cell) else Origin.DEFAULT for cell in set(cells)}
    return Scans.of_colours(table, objects(map(origins.get, cells)))
