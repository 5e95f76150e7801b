"""Spectra that run across a sheet, one a row, under a row of wavelengths."""

import numpy as np

from data.arrays import FloatArray, IntArray
from data.limits import BATCH_SIZE
from data.spectra.labels import label_kind, without_label
from data.spectra.naming import is_circumstance, told_apart
from data.spectra.statements import KEY, stated
from data.spectra.trace import (
    FEWEST_POINTS,
    SHORTEST_NM,
    WAVELENGTH_HEADING,
    WAVELENGTH_LABEL,
    WAVENUMBER_LABEL,
    TooManySpectraError,
    Trace,
    as_text,
    heading_wavelength,
    is_even,
    numbers_of,
    wavelength_runs,
)
from data.tables.sheets import Sheet


def row_traces(sheet: Sheet) -> list[Trace]:
    """Every spectrum in the sheet's rows, from the top."""
    traces: list[Trace] = []
    header: list[str] = []
    shared = label = x_label = ""
    columns, x = np.empty(0, np.int64), np.empty(0)
    for index in np.flatnonzero(sheet.widths >= FEWEST_POINTS).tolist():
        row = sheet.row(index)
        if axis := _axis(row):
            (columns, x), header = axis, row
            shared = shared or as_text(sheet.rows(0, min(index, 300)))
            label = _label(sheet.rows(index - 1, index + 1), int(columns[0]))
            # The corner may as well head a column of times or names.
            x_label = row[0][:200] if WAVENUMBER_LABEL.search(row[0][:200]) else ""
            continue
        y = numbers_of([row[at] if at < len(row) else "" for at in columns.tolist()])
        if np.isfinite(y).sum() < 3:
            continue
        beside = [*range(columns[0])[:50], *range(columns[-1] + 1, len(header))[:50]]
        listing = {(at, header[at][:200]): row[at][:200] for at in beside if at < len(row)}
        pairs = [(key, cell) for (_, key), cell in listing.items() if cell]
        own = "\n".join(f"{key}: {cell}" for key, cell in pairs)
        texts = [cell for key, cell in pairs if not KEY.fullmatch(key)]
        texts.sort(key=lambda cell: not any(map(str.isalpha, cell)))
        about = {cell for key, cell in pairs if is_circumstance(key, cell)}
        name = stated("name", own) or next(
            (_name(c) for c in texts if c not in about and _name(c)), ""
        )
        own_label = next((cell for cell in texts if len(cell) > 1 and label_kind(cell)), "")
        traces.append(
            Trace(
                x,
                y,
                name,
                label or own_label,
                x_label,
                own,
                shared,
                listed=bool(name),
                listing=listing,
            )
        )
        if len(traces) > BATCH_SIZE:
            raise TooManySpectraError
    return told_apart(traces)


def _name(cell: str) -> str:
    return without_label(cell) if len(cell) > 1 else cell


def _axis(row: list[str]) -> tuple[IntArray, FloatArray] | None:
    """The columns and wavelengths of headings like `380`, `380 nm` or `A380`, if this is such."""
    probes = row[len(row) // 4 :: len(row) // FEWEST_POINTS]
    if sum(heading_wavelength(cell) >= SHORTEST_NM for cell in probes) < 2:
        return None
    values = np.array(list(map(heading_wavelength, row)))
    run = max(wavelength_runs(values), key=len, default=None)
    if run is None or run[-1] - run[0] >= 1.2 * len(run) or not is_even(values[run]):
        return None
    labelled = WAVELENGTH_LABEL.search(" ".join(row[: run[0] + 1]))
    return (run, values[run]) if labelled or values[run].min() >= SHORTEST_NM else None


def _label(rows: list[list[str]], first: int) -> str:
    """The quantity, from the wavelengths' own headings, the cell above them, or the corner."""
    match = WAVELENGTH_HEADING.fullmatch(rows[-1][first])
    affixes = [match[1].strip(" _"), match[3].replace("nm", "").strip(" _")] if match else []
    candidates = [*affixes, *rows[0][first : first + 1], rows[-1][0]]
    return next((text[:200] for text in candidates if label_kind(text[:200])), "")
