"""A table of L*a*b* values, as scans that have a colour and no spectrum."""

import re
from collections.abc import Sequence

from data.errors import InputError, Problem
from data.lab import CONDITIONS, LAB, Lab
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.scan import Origin, Scan
from data.spectra.statements import marked_group, says_simulated, stated_paths, tidy
from data.spectra.trace import as_text
from data.styles import STYLE
from data.tables import TextColumn, read_table
from data.tables.headers import Header, find_header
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


def colour_scans(sheets: Sequence[Sheet], header: Header) -> tuple[list[Scan], list[Problem]]:
    """A scan for each good row. A colour for other conditions cannot be converted."""
    source = sheets[0].source
    for axis in LAB:
        if other := _OTHER_LIGHT.search(header.units.get(axis.key, "")):
            raise InputError(f"{source} gives {axis.label} for {other[0]}, but needs {CONDITIONS}.")
    table = read_table(sheets, LAB, notes=[_REPLICATE, _GROUP, _PATH, _SIMULATED, STYLE])
    all_simulated = says_simulated(as_text(sheets[0].rows))
    scans, problems = [], list(table.problems)
    for at, (name, row, values) in enumerate(
        zip(map(tidy, table.names), table.rows, table.values.tolist(), strict=True)
    ):
        place, notes = (
            f"{source}, row {row}",
            {key: cells[at] for key, cells in table.notes.items()},
        )
        path = notes[_PATH.key]
        paths = stated_paths(f"path {header.units[_PATH.key]} {path}") if path else set()
        if paths - {STANDARD_PATH_MM}:
            cause = f"Its path length is {path}, but L*a*b* must be for 10 mm. Send the spectrum."
            problems.append(Problem(place, cause))
            continue
        group = (
            tidy(notes[_GROUP.key]) or marked_group(name) or (name if notes[_REPLICATE.key] else "")
        )
        origin = Origin.FILE if paths else Origin.DEFAULT
        scans.append(
            Scan(
                place,
                name,
                colour=Lab(*values),
                path_origin=origin,
                group=group,
                style=notes[STYLE.key],
                simulated=all_simulated or notes[_SIMULATED.key].casefold() == "yes",
            )
        )
    return scans, problems
