"""A table of L*a*b* values or of a few absorbances, as scans that have no spectrum."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from data.arrays import objects, repeated
from data.errors import InputError, Problem
from data.lab import CONDITIONS, LAB, Lab
from data.limits import BATCH_SIZE
from data.measurements import Measurement
from data.messages import Message
from data.names import tidy
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.dilution import named_dilution, named_dilutions, parse_dilution, stated_dilution
from data.spectra.filter_table import FilterColumns
from data.spectra.filters import COLOUR_FILTERS, FILTERS, FOR_COLOUR, FOR_OIV, OIV_FILTERS
from data.spectra.light import light_in_title, other_light
from data.spectra.scan import Origin, Quantity
from data.spectra.scans import Scans
from data.spectra.statements import marked_groups, named_path, says_simulated, stated_paths
from data.spectra.trace import as_text
from data.styles import STYLE
from data.tables import Samples, Table, TextColumn
from data.tables.headers import NAME, Header, find_header
from data.tables.headings import split_unit
from data.tables.layouts import with_header_row
from data.tables.reader import DETAILS, Request, table_of
from data.tables.samples import MappedSamples
from data.tables.sheets import Sheet

_REPLICATE = TextColumn("replicate")
_GROUP = TextColumn("replicate group", ("Wiederholungsgruppe",))
_SIMULATED = TextColumn("simulated", ("simuliert",))
_PATH_NAMES = ("path length", "path", "optical path", "cuvette", "Schichtdicke", "Küvette")
_PATH = TextColumn(
    "path length", tuple(f"{name}{unit}" for name in _PATH_NAMES for unit in ("", " mm", " cm"))
)
_LIGHT = TextColumn(
    "illuminant", ("light", "light source", "Lichtart", "iluminante", "illuminante")
)
_OBSERVER = TextColumn("observer", ("observer angle", "Beobachter", "observateur", "observador"))
_ERROR = TextColumn("estimate_error", ("error of estimate", "Schätzfehler"))
_STATED_ERROR = Measurement(_ERROR.key, "ΔE*ab", low=0, high=1000)
_DILUTION = TextColumn(
    "dilution", ("dilution factor", "diluted", "dil", "DF", "Verdünnung", "Verdünnungsfaktor")
)
_UNDILUTED = TextColumn("dilution_applied", ("dilution applied", "eingerechnete Verdünnung"))
"""A report's column. Its figures are the undiluted wines' already, whatever their names say."""
_BOTH = TextColumn("illuminant observer", ("ill obs",))
_CONDITIONS = (_PATH, _ERROR, _DILUTION, _UNDILUTED, _LIGHT, _OBSERVER, _BOTH)
_OTHERS = (NAME, *DETAILS, _REPLICATE, _GROUP, _SIMULATED, STYLE, *_CONDITIONS)


def colour_header(sheet: Sheet, fewest: int = 2) -> Header | None:
    """The header, if the sheet names at least so many of L*, a* and b*, or of the filters."""
    if header := _lab_header(sheet, fewest):
        return header
    sheet, filters = _with_filters(sheet)
    header = find_header(sheet, (*LAB, *FILTERS), _OTHERS) if filters else None
    found = sum(each.key in header.matches for each in FILTERS) if header else 0
    return header if found >= fewest else None


def _lab_header(sheet: Sheet, fewest: int) -> Header | None:
    wanted = (*LAB, *FILTERS) if sheet.mapping else LAB
    header = find_header(with_header_row(sheet, LAB, _OTHERS), wanted, _OTHERS)
    if header is None or sum(axis.key in header.matches for axis in LAB) < fewest:
        return None
    # Bare letters may as well be the rows of a plate, or replicates.
    is_starred = any("*" in cell for cell in header.cells) or sheet.mapping
    is_alphabet = {"c", "d", "e"} <= {cell.casefold() for cell in header.cells}
    return header if is_starred or ("L" in header.matches and not is_alphabet) else None


def _with_filters(sheet: Sheet) -> tuple[Sheet, FilterColumns | None]:
    """The sheet, laid out and mapped for the filters' columns if it has any."""
    laid_out = with_header_row(sheet, (*LAB, *FILTERS), _OTHERS)
    filters = FilterColumns.of(laid_out)
    return (replace(laid_out, mapping=filters.mapping) if filters else sheet), filters


def sheet_colours(sheet: Sheet, with_styles: bool) -> Scans:
    """A scan for each good row, with what the sheet says of its replicates and its origin."""
    notes = [_REPLICATE, _GROUP, *_CONDITIONS, _SIMULATED, *([STYLE] if with_styles else [])]
    sheet, filters = _with_filters(sheet)
    table = table_of([sheet], _request(filters, notes))
    title = f"{as_text(sheet.rows(0, table.header.row))}\n{sheet.remarks}"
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
        [cell != "" and cell.casefold() in ("yes", "ja") for cell in table.notes[_SIMULATED.key]],
        dtype=bool,
    )
    return replace(
        _diluted(_scans(table, filters, title), table, title),
        names=objects(names),
        groups=objects(groups),
        styles=table.notes.get(STYLE.key, repeated("", len(table))),
        simulated=flags | says_simulated(as_text(sheet.rows(0, 300))),
    )


def sample_colours(samples: Samples) -> Scans:
    """A scan for each good JSON sample, which is a wine by itself."""
    chosen = samples.mapping if isinstance(samples, MappedSamples) else {}
    keys = dict.fromkeys(chain.from_iterable(samples))
    if filters := FilterColumns.among(keys, chosen):
        samples = MappedSamples(samples, filters.mapping)
    table = _request(filters, _CONDITIONS).read(samples)
    table = _for_our_conditions(table, "", "")
    return _diluted(_scans(table, filters, ""), table, "")


def _request(filters: FilterColumns | None, notes: Sequence[TextColumn]) -> Request:
    """Beside filters' readings, a row may have either those or a colour."""
    both = (*LAB, *FILTERS)
    return Request(both, optional=both, notes=notes) if filters else Request(LAB, notes=notes)


def _for_our_conditions(table: Table, source: str, title: str) -> Table:
    """A colour for another light or path cannot be converted without its spectrum."""
    used = [each.heading for each in table.columns if each.key in Lab._fields]
    if used and (light := other_light(" ".join(map(_remark, used))) or light_in_title(title, used)):
        raise InputError(Problem(source, _in_other_light(light)).placed)
    has_lab, faults = np.isfinite(table.values[:, : len(LAB)]).all(axis=1), _lacking(table)
    for column in _CONDITIONS:
        cells = table.notes[column.key]
        for is_lab in set(has_lab.tolist()) if any(cells) else ():
            wrong = {
                c: why for c in set(cells) - {""} if (why := _objection(table, column, c, is_lab))
            }
            rows = np.flatnonzero(has_lab == is_lab).tolist() if wrong else ()
            faults |= {at: wrong[cells[at]] for at in rows if cells[at] in wrong}
    return table.refusing(faults)


def _lacking(table: Table) -> dict[int, Message]:
    """The rows with neither a whole colour nor a whole set of readings."""
    if len(table.measurements) == len(LAB):
        return {}
    lab, readings = np.hsplit(np.isfinite(table.values), [len(LAB)])
    is_whole = lab.all(axis=1) | readings[:, FOR_COLOUR].all(axis=1)
    faults = {}
    for at in np.flatnonzero(~is_whole).tolist():
        if lab[at].sum() > 1:
            faults[at] = LAB[lab[at].argmin()].missing
        elif not readings[at, FOR_OIV].all():
            faults[at] = Message(
                "filters.too_few",
                given=[each.label for each, has in zip(FILTERS, readings[at], strict=True) if has]
                or [LAB[lab[at].argmax()].label],
                four=[each.label for each in COLOUR_FILTERS],
                three=[each.label for each in OIV_FILTERS],
            )
    return faults


def _remark(heading: str) -> str:
    return split_unit(heading)[1]


def _objection(table: Table, column: TextColumn, cell: str, is_lab: bool) -> Message | None:
    if column in (_DILUTION, _UNDILUTED):
        try:
            parse_dilution(cell)
        except InputError as error:
            return error.message
        return None
    if not is_lab:
        is_clear = column is not _PATH or len(_paths(table, cell) - {None}) == 1
        return None if is_clear else Message("filters.path_unclear", path=cell[:40])
    if column is _PATH:
        is_ours = _paths(table, cell) <= {STANDARD_PATH_MM}
        return None if is_ours else Message("colour.other_path", path=cell[:40])
    if column is _ERROR:
        try:
            _STATED_ERROR.read(cell)
        except InputError as error:
            return error.message
        return None
    light = other_light(cell)
    return _in_other_light(light) if light else None


def _in_other_light(light: str) -> Message:
    return Message("colour.other_light", light=light, ours=CONDITIONS)


def _paths(table: Table, cell: str) -> set[float | None]:
    headings = (table.header.cells[m.position] for m in table.header.matches.get(_PATH.key, ()))
    unit = re.search(r"(?<![a-z])[mc]m\b|$", next(headings, "").casefold())
    return stated_paths(f"path {unit and unit[0]} {cell}") if cell else set()


def _diluted(scans: Scans, table: Table, title: str) -> Scans:
    """From a row's cell, its name, a line above the header or the file's name, in that order."""
    if any(table.notes[_UNDILUTED.key]) or not len(table):
        return scans
    cells, source = table.notes[_DILUTION.key], table.sources[0]
    try:
        in_title = stated_dilution(title)
    except InputError as error:
        raise InputError(Problem(source, error.message).placed) from None
    own = {at: (each, Origin.NAME) for at, each in named_dilutions(table.names).items()}
    own |= {at: (parse_dilution(cells[at]), Origin.FILE) for at in cells.nonzero()[0].tolist()}
    if not ((shared := in_title or named_dilution(source)) or own):
        return scans
    origin = Origin.FILE if in_title else Origin.NAME if shared else Origin.DEFAULT
    factors, origins = np.full(len(table), shared or 1.0), repeated(origin, len(table))
    for at, stated in own.items():
        factors[at], origins[at] = stated
    return replace(scans, dilutions=factors, dilution_origins=origins)


def _scans(table: Table, filters: FilterColumns | None, title: str) -> Scans:
    cells, errors = table.notes[_PATH.key], table.notes[_ERROR.key]
    paths = {cell: next(iter(_paths(table, cell)), None) for cell in set(cells)}
    origins = {cell: Origin.FILE if mm else Origin.DEFAULT for cell, mm in paths.items()}
    scans = Scans.of_colours(table, objects(map(origins.get, cells)))
    is_lab = np.isfinite(scans.colours).all(axis=1)
    for at in np.flatnonzero(errors.astype(bool) & is_lab).tolist() if any(errors) else ():
        scans.errors[at] = np.nan_to_num(_STATED_ERROR.read(errors[at]))
    if filters is None:
        return scans
    if np.count_nonzero(~is_lab) > BATCH_SIZE:
        raise InputError("filters.too_many_rows", limit=BATCH_SIZE)
    readings = table.values[:, len(LAB) :].copy()
    quantities, origin = filters.quantities(readings, title)
    stated = stated_paths(title)
    shared = filters.path_mm or (stated.pop() if len(stated) == 1 else None)
    for quantity in (None, *Quantity):
        rows = is_lab & (quantities == quantity)
        factor = STANDARD_PATH_MM / (shared or STANDARD_PATH_MM)
        readings[rows] = quantity.absorbance(readings[rows]) * factor if quantity else np.nan
    for at in np.flatnonzero(~is_lab).tolist():
        in_file = paths[cells[at]] or shared
        if mm := in_file or named_path(table.names[at]) or named_path(table.sources[at]):
            scans.paths_mm[at], scans.path_origins[at] = mm, Origin.FILE if in_file else Origin.NAME
    quantities[is_lab] = None
    return replace(
        scans,
        colours=np.where(is_lab[:, None], scans.colours, np.nan),
        filters=readings,
        quantities=quantities,
        quantity_origins=objects(each and origin for each in quantities),
    )
