"""A table of L*a*b* values, as scans that have a colour and no spectrum."""

import re
from dataclasses import replace

import numpy as np

from data.arrays import objects, repeated
from data.errors import InputError, Problem
from data.lab import CONDITIONS, LAB
from data.messages import Message
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.scan import Origin
from data.spectra.scans import Scans
from data.spectra.statements import marked_groups, says_simulated, stated_paths, tidy
from data.spectra.trace import as_text
from data.styles import STYLE
from data.tables import Samples, Table, TextColumn, read_table
from data.tables.headers import Header, find_header
from data.tables.reader import table_of
from data.tables.sheets import Sheet

_REPLICATE = TextColumn(
    "replicate", ("rep", "replicate no", "repeat", "Wiederholung", "Wdh", "Replikat")
)
_GROUP = TextColumn("replicate group")
_SIMULATED = TextColumn("simulated")
_PATH = TextColumn("path length", ("path", "optical path", "cuvette", "Schichtdicke", "Küvette"))
_OTHER_LIGHT = re.compile(r"\b(A|C|D50|D55|D75|F\d+|2 ?(°|deg)|Hunter)(?!\w)")


def colour_header(sheet: Sheet, fewest: int = 2) -> Header | None:
    """The header, if the sheet names at least so many of L*, a* and b*."""
    header = find_header(sheet, LAB, [_PATH])
    return header if header and len(header.positions.keys() - {_PATH.key}) >= fewest else None


def sheet_colours(sheet: Sheet, with_styles: bool) -> Scans:
    """A scan for each good row, with what the sheet says of its replicates and its origin."""
    notes = [_REPLICATE, _GROUP, _PATH, _SIMULATED, *([STYLE] if with_styles else [])]
    table = _for_our_conditions(table_of([sheet], LAB, notes=notes), sheet.source)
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
    return _scans(_for_our_conditions(read_table(samples, LAB, notes=[_PATH]), ""))


def _for_our_conditions(table: Table, source: str) -> Table:
    """A colour for another light or path cannot be converted without its spectrum."""
    for axis in LAB:
        for match in table.header.matches(axis.key):
            if other := _OTHER_LIGHT.search(match.unit):
                why = Message(
                    "colour.other_light", name=axis.label, light=other[0], ours=CONDITIONS
                )
                raise InputError(Problem(source, why).placed)
    cells = table.notes[_PATH.key]
    other_paths = {
        cell: Message("colour.other_path", path=cell[:40])
        for cell in set(cells)
        if _paths(table, cell) - {STANDARD_PATH_MM}
    }
    rows = enumerate(cells if other_paths else ())
    return table.refusing({at: other_paths[cell] for at, cell in rows if cell in other_paths})


def _paths(table: Table, cell: str) -> set[float | None]:
    return stated_paths(f"path {table.header.units.get(_PATH.key, '')} {cell}") if cell else set()


def _scans(table: Table) -> Scans:
    cells = table.notes[_PATH.key]
    origins = {cell: Origin.FILE if _paths(table, cell) else Origin.DEFAULT for cell in set(cells)}
    return Scans.of_colours(table, objects(map(origins.get, cells)))
