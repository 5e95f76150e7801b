"""A day's files, as scans. Each file, and each spectrum in it, is read or refused by itself."""

from collections.abc import Iterable, Iterator

import numpy as np

from data.errors import InputError, Problem
from data.limits import BATCH_SIZE, TABLE_ROWS, UNPACKED_BYTES
from data.spectra import native
from data.spectra.archives import members, open_archive
from data.spectra.colour_table import colour_header, colour_scans
from data.spectra.columns import column_traces
from data.spectra.interpret import JITTER_NM, NEEDED_NM, interpret
from data.spectra.rows import row_traces
from data.spectra.scan import Scan
from data.spectra.statements import file_stem, is_only_marker, tidy
from data.spectra.trace import (
    FEWEST_POINTS,
    WAVELENGTH_LABEL,
    TooManySpectraError,
    Trace,
    is_even,
    number,
    wavelength_runs,
)
from data.tables.sheets import OLE_MARK, ZIP_MARK, Sheet, decode, read_sheets, split_text
from data.uploads import Upload

Found = Iterator[Scan | Problem]


def read_scans(uploads: Iterable[Upload]) -> tuple[list[Scan], list[Problem]]:
    """The scans in these files, and what was refused. Raises `InputError` past a batch's limits."""
    scans: list[Scan] = []
    problems: list[Problem] = []
    spectra = 0
    for each in _unpacked(uploads):
        for item in [each] if isinstance(each, Problem) else _read_or_refuse(each):
            if isinstance(item, Problem):
                problems.append(item)
            else:
                scans.append(item)
                spectra += item.points is not None
        if spectra > BATCH_SIZE:
            raise TooManySpectraError
        if len(scans) + len(problems) > TABLE_ROWS:
            raise InputError(f"The limit is {TABLE_ROWS:,} rows a batch. Send them in parts.")
    return scans, problems


def _unpacked(uploads: Iterable[Upload]) -> Iterator[Upload | Problem]:
    count = size = 0
    files: list[Upload | Problem]
    for upload in uploads:
        try:
            archive = open_archive(upload)
            files = list(members(upload.name, archive)) if archive else [upload]
        except TooManySpectraError:
            raise
        except InputError as error:
            files = [Problem(upload.name, str(error))]
        count += len(files)
        size += sum(len(each.content) for each in files if isinstance(each, Upload))
        if count > BATCH_SIZE:
            raise TooManySpectraError
        if size > UNPACKED_BYTES:
            raise InputError(f"The limit is {UNPACKED_BYTES // 10**6} MB a batch, unpacked.")
        yield from files


def _read_or_refuse(upload: Upload) -> Found:
    try:
        yield from _read(upload)
    except TooManySpectraError:
        raise
    except InputError as error:
        yield Problem(upload.name, str(error))


def _read(upload: Upload) -> Found:
    name, stem = upload.name, file_stem(upload.name)
    if open_archive(upload):
        raise InputError(f"{name} is a zip inside a zip. Unpack it first.")
    if name.casefold().endswith(native.EXTENSIONS) and b"\0" in upload.content[:512]:
        return _scans(native.native_traces(upload), name, stem, name)
    if upload.content.startswith((ZIP_MARK, OLE_MARK)):
        return _from_sheets(read_sheets(upload), name)
    text = decode(upload)
    if native.is_jcamp(text):
        return _scans(native.jcamp_traces(name, text), name, stem, name)
    if not text.strip():
        raise InputError(f"{name} is empty. Export it again.")
    return _from_sheets([split_text(name, text)], name)


def _from_sheets(sheets: list[Sheet], file_name: str) -> Found:
    """A sheet of notes beside the data is passed over."""
    found = [(sheet, _traces(sheet)) for sheet in sheets]
    several = sum(bool(traces) for _, traces in found) > 1
    anything = False
    for sheet, traces in found:
        header = None if any(map(_is_full_scan, traces)) else colour_header(sheet)
        anything = anything or bool(header or traces)
        if header:
            try:
                for part in colour_scans([sheet], header):
                    yield from part
            except InputError as error:
                yield Problem(sheet.source, str(error))
        elif traces:
            stem = sheet.title if several else file_stem(file_name)
            yield from _scans(traces, sheet.source, stem, f"{sheet.title} {file_name}")
    if not anything:
        raise InputError(_nothing_found(sheets[0], file_name))


def _traces(sheet: Sheet) -> list[Trace]:
    """Down the columns if their heading says so, since sample numbers can look like wavelengths."""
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


def _scans(traces: list[Trace], source: str, stem: str, file_name: str) -> Found:
    """A file's only spectrum takes the file's name, which is what the technician chose."""
    if not traces:
        raise InputError(f"{source} holds no spectrum. Export the scan as text.")
    for count, trace in enumerate(traces, start=1):
        name = tidy(trace.name) or f"{stem} #{count}"
        place = source if len(traces) == 1 else f"{source}, {name}"
        if len(traces) == 1 and not trace.listed:
            name = stem
        elif is_only_marker(name):
            name = f"{stem} {name}"
        try:
            yield interpret(trace, place, name, file_name)
        except InputError as error:
            yield Problem(place, str(error))


def _nothing_found(sheet: Sheet, file_name: str) -> str:
    first_cells = np.array([number(row[0]) for row in sheet.rows[:5000] if len(row) > 1])
    if runs := wavelength_runs(first_cells, fewest=3):
        x = first_cells[max(runs, key=len)]
        if len(x) >= FEWEST_POINTS and is_even(x):
            return f"{file_name} has wavelengths but no readings beside them. Export it again."
        return (
            f"{file_name} has readings at only {len(x)} wavelengths, "
            f"{x.min():.0f}-{x.max():.0f} nm, but colour needs a scan over at least 400-700 nm."
        )
    return (
        f"{file_name} holds neither a scan over at least 400-700 nm, with its wavelengths in nm "
        "and in order, nor columns named L*, a* and b*. Export the scan as text or CSV."
    )
