"""A day's files, as scans. Each file, and each spectrum in it, is read or refused by itself."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from data.details import NO_DETAILS, Details
from data.errors import InputError, Problem
from data.limits import BATCH_SIZE, TABLE_ROWS, UNPACKED_BYTES
from data.messages import Message
from data.names import tidy
from data.spectra import native
from data.spectra.archives import members, open_archive
from data.spectra.colour_table import colour_header, sheet_colours
from data.spectra.columns import column_traces
from data.spectra.interpret import JITTER_NM, NEEDED_NM, interpret
from data.spectra.patterns import Pattern
from data.spectra.quantity import shared_quantity, with_shared
from data.spectra.row_names import with_row_names
from data.spectra.rows import row_traces
from data.spectra.scan import Scan
from data.spectra.scans import Scans
from data.spectra.statements import file_stem, is_only_marker
from data.spectra.trace import (
    FEWEST_POINTS,
    SHORTEST_NM,
    WAVELENGTH_LABEL,
    TooManySpectraError,
    Trace,
    is_even,
    number,
    wavelength_runs,
)
from data.tables.body import is_summary
from data.tables.sheets import OLE_MARK, ZIP_MARK, Sheet, decode, read_sheets, split_text
from data.tables.stated_details import details_in, details_of_sheet
from data.uploads import Upload

Found = Iterator[Scan | Problem | Scans]

_TOP_ROWS = 2_000
_ONE_WAVELENGTH = re.compile(r"\D{0,60}(\d{3})(?:[.,]0+)?\D{0,12}")


def read_scans(uploads: Iterable[Upload]) -> tuple[list[Scan], list[Problem]]:
    """Each scan in these files, with any style that they give it, and what was refused."""
    scans = read_colour_files(uploads, with_styles=True)
    return list(scans), list(scans.problems)


def read_colour_files(
    uploads: Iterable[Upload | Problem], with_styles: bool = False, pattern: Pattern | None = None
) -> Scans:
    """The scans in these files, as columns. Raises `InputError` past a batch's limits."""
    files: list[tuple[str, list[Scan | Problem | Scans]]] = []
    spectra = rows = 0
    for _, each in numbered_files(uploads):
        if isinstance(each, Problem):
            files.append((each.source, [each]))
        else:
            files.append((each.name, list(_read_or_refuse(each, with_styles))))
        for item in files[-1][1]:
            spectra += isinstance(item, Scan)
            spectra += int(item.has_readings.sum()) if isinstance(item, Scans) else 0
            rows += len(item) + len(item.problems) if isinstance(item, Scans) else 1
        if spectra > BATCH_SIZE:
            raise TooManySpectraError
        if rows > TABLE_ROWS:
            raise InputError("batch.too_many_rows_in_all", limit=TABLE_ROWS)
    if pattern:
        return pattern.applied((name, Scans.gathered(found)) for name, found in files)
    return Scans.gathered(item for _, found in files for item in found)


def numbered_files(uploads: Iterable[Upload | Problem]) -> Iterator[tuple[int, Upload | Problem]]:
    """The files, with those in a zip in its place, each after the position of its upload."""
    count = size = 0
    files: list[Upload | Problem]
    for position, upload in enumerate(uploads):
        if isinstance(upload, Problem):
            yield position, upload
            continue
        try:
            archive = open_archive(upload)
            files = list(members(upload, archive)) if archive else [upload]
        except TooManySpectraError:
            raise
        except InputError as error:
            files = [Problem(upload.name, error.message)]
        count += len(files)
        size += sum(len(each.content) for each in files if isinstance(each, Upload))
        if count > BATCH_SIZE:
            raise TooManySpectraError
        if size > UNPACKED_BYTES:
            raise InputError("batch.unpacks_too_large", megabytes=UNPACKED_BYTES // 10**6)
        yield from ((position, each) for each in files)


def _read_or_refuse(upload: Upload, with_styles: bool) -> Found:
    try:
        yield from _read(upload, with_styles)
    except TooManySpectraError:
        raise
    except InputError as error:
        yield Problem(upload.name, error.message)


def _read(upload: Upload, with_styles: bool) -> Found:
    name, stem = upload.name, file_stem(upload.name)
    if open_archive(upload):
        raise InputError("file.zip_in_zip", source=name)
    if name.casefold().endswith(native.EXTENSIONS) and b"\0" in upload.content[:512]:
        return _scans(native.native_traces(upload), name, stem, name)
    if upload.content.startswith((ZIP_MARK, OLE_MARK)):
        return _from_sheets(read_sheets(upload), name, with_styles)
    text = decode(upload)
    if native.is_jcamp(text):
        return _scans(native.jcamp_traces(name, text), name, stem, name)
    if not text.strip():
        raise InputError("file.empty", source=name)
    return _from_sheets([split_text(upload, text)], name, with_styles)


def _from_sheets(sheets: list[Sheet], file_name: str, with_styles: bool) -> Found:
    """A sheet of notes beside the data is passed over."""
    found = [(sheet, _traces(sheet)) for sheet in sheets]
    several = sum(bool(traces) for _, traces in found) > 1
    anything = False
    for sheet, traces in found:
        header = None if any(map(_is_full_scan, traces)) else colour_header(sheet)
        anything = anything or bool(header or traces)
        if header:
            try:
                yield sheet_colours(sheet, with_styles)
            except InputError as error:
                yield Problem(sheet.source, error.message)
        elif traces:
            stem = sheet.title if several else file_stem(file_name)
            title = f"{sheet.title} {file_name}"
            yield from _scans(traces, sheet.source, stem, title, details_of_sheet(sheet))
    if not anything:
        raise InputError(_nothing_found(sheets[0], file_name))


def _traces(sheet: Sheet) -> list[Trace]:
    """Down the columns if their heading says so, since sample numbers can look like wavelengths."""
    sheet = with_row_names(sheet)
    top = sheet.top(_TOP_ROWS)  # A long table of colours need not be searched to its end.
    if top is not sheet and colour_header(top, 3) and not (column_traces(top) or row_traces(top)):
        return []
    down = column_traces(sheet)
    if any(_is_full_scan(trace) and WAVELENGTH_LABEL.search(trace.x_label) for trace in down):
        return down
    across = row_traces(sheet)
    if any(map(_is_full_scan, across)):
        return across
    if any(map(_is_full_scan, down)) and not (len(down) > 2 and colour_header(sheet, fewest=3)):
        return down
    return (
        []
        if colour_header(sheet)
        else max(down, across, key=lambda found: len(found[0].x) if found else 0)
    )


def _is_full_scan(trace: Trace) -> bool:
    low, high = float(trace.x.min()), float(trace.x.max())
    return low <= NEEDED_NM[0] + JITTER_NM and high >= NEEDED_NM[1] - JITTER_NM


def _scans(
    traces: list[Trace], source: str, stem: str, file_name: str, of_sheet: Details = NO_DETAILS
) -> Found:
    """A file's only spectrum takes the file's name, which is what the technician chose."""
    if not traces:
        raise InputError("file.no_spectrum", source=source)
    found: list[Scan | Problem] = []
    for count, trace in enumerate(traces, start=1):
        name = tidy(trace.name) or f"{stem} #{count}"
        place = source if len(traces) == 1 else f"{source}, {name}"
        if len(traces) == 1 and not trace.listed:
            name = stem
        elif is_only_marker(name):
            name = f"{stem} {name}"
        details = _details(trace, of_sheet, is_alone=len(traces) == 1)
        try:
            if count > 1 and is_summary(name):  # One that comes first sums up none of the others.
                raise InputError("row.summary", text=name)
            found.append(replace(interpret(trace, place, name, file_name), details=details))
        except InputError as error:
            found.append(Problem(place, error.message, details=details))
    quantity = shared_quantity(each for each in found if isinstance(each, Scan))
    for each in found:
        yield with_shared(each, quantity) if isinstance(each, Scan) else each


def _details(trace: Trace, of_sheet: Details, is_alone: bool) -> Details:
    """Several spectra may share their file's client and date, but not its sample number."""
    own, shared = details_in(trace.own), of_sheet.over(details_in(trace.shared))
    return shared.over(own) if is_alone else own.over(shared._replace(sample_number=""))


def _nothing_found(sheet: Sheet, file_name: str) -> Message:
    first_cells = np.array([number(row[0]) for row in sheet.rows(0, 5000) if len(row) > 1])
    runs = [first_cells[run] for run in wavelength_runs(first_cells, fewest=3)]
    if runs := [x for x in runs if x.min() >= SHORTEST_NM]:
        x = max(runs, key=len)
        if len(x) >= FEWEST_POINTS and is_even(x):
            return Message("file.no_readings", source=file_name)
        return Message(
            "file.few_readings", source=file_name, count=len(x), low=x.min(), high=x.max()
        )
    lines = (line for line in sheet.lines[:5000] if WAVELENGTH_LABEL.search(line[:80]))
    stated = {int(nm[1]) for line in lines if (nm := _ONE_WAVELENGTH.fullmatch(line.rstrip("\0")))}
    if len(stated) == 1:
        return Message("file.one_wavelength", source=file_name, nm=stated.pop())
    if len(stated) >= FEWEST_POINTS:
        return Message("file.table_a_wavelength", source=file_name)
    return Message("file.no_colours", source=file_name)
