"""Spectra that run down a sheet: beside one wavelength column, in pairs, or stacked."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from data.arrays import FloatArray
from data.limits import BATCH_SIZE
from data.spectra.block import Block, ScanRows
from data.spectra.naming import told_apart
from data.spectra.statements import KEY
from data.spectra.trace import (
    SHORTEST_NM,
    WAVELENGTH_LABEL,
    TooManySpectraError,
    Trace,
    as_text,
    is_even,
    numbers_of,
    wavelength_runs,
)
from data.tables.sheets import Sheet
from data.tables.workbooks import require_few_cells

_NEAR = 12
_COMMENT = re.compile(r"//|>>|#DATA|XYDATA|\[Data\]|[-=*_]{3}", re.IGNORECASE)


def column_traces(sheet: Sheet) -> list[Trace]:
    """Every spectrum in the sheet's columns, from top left."""
    numbers = _numbers(sheet)
    by_start: dict[int, list[ScanRows]] = defaultdict(list)
    for run in _axes(sheet, numbers):
        by_start[int(run.rows[0])].append(run)
    if not by_start:
        return []
    last = max(int(run.rows[-1]) for runs in by_start.values() for run in runs)
    top = sheet.rows(min(by_start) - 200, min(by_start))
    own = _column_settings(_heading_rows(top))
    shared = as_text([*(row for row in top if row not in own), *sheet.rows(last + 1, last + 101)])
    traces: list[Trace] = []
    headings: list[list[str]] = []
    end = 0
    for start in sorted(by_start):
        runs = sorted(by_start[start], key=lambda run: run.column)
        above = sheet.rows(max(end if end <= start else 0, start - 200), start)
        headings = _heading_rows(above) or headings
        block = Block(sheet, numbers, headings, above if len(by_start) > 1 else [], shared)
        traces += block.traces(runs)
        end = max(int(run.rows[-1]) for run in runs) + 1
        if len(traces) > BATCH_SIZE:
            raise TooManySpectraError
    return told_apart(traces)


def _numbers(sheet: Sheet) -> FloatArray:
    """The sheet as (rows, columns), NaN where there is no number or a number stands alone."""
    widths = sheet.widths
    width = int(widths.max(initial=1))
    require_few_cells(sheet.source, len(widths) * width)
    numbers = np.full((len(widths), width), np.nan)
    numbers[np.arange(width) < widths[:, None]] = numbers_of(sheet.lines)
    numbers[widths < 2] = np.nan
    return numbers


def _axes(sheet: Sheet, numbers: FloatArray) -> Iterator[ScanRows]:
    """The runs that are wavelengths. Counts can rise like them, so each must earn its place."""
    candidates = []
    for column in np.flatnonzero((numbers > SHORTEST_NM).sum(axis=0) > 2).tolist():
        for positions in wavelength_runs(numbers[:, column]):
            start = int(positions[0])
            above = _heading_rows(sheet.rows(start - _NEAR, start))
            heading = " ".join(row[column] for row in above[:2] if column < len(row))
            labelled = bool(WAVELENGTH_LABEL.search(heading))
            x = numbers[positions, column]
            if (labelled and len(x) > 25) or ((labelled or x.min() >= SHORTEST_NM) and is_even(x)):
                candidates.append((not labelled, -len(positions), ScanRows(column, positions)))
            if len(candidates) > 3 * BATCH_SIZE:
                raise TooManySpectraError
    owner = np.full(len(numbers), -1)
    labelled_starts = {int(run.rows[0]) for unlabelled, _, run in candidates if not unlabelled}
    for unlabelled, _, run in sorted(candidates, key=lambda each: each[:2]):
        start = int(run.rows[0])
        paired = owner[start] == start and start not in labelled_starts
        if not unlabelled or paired or (owner[run.rows] < 0).all():
            owner[run.rows] = start
            yield run


def _column_settings(headings: list[list[str]]) -> list[list[str]]:
    """Rows like `Path (mm), , 1` that speak of single columns, and so not of the whole file."""
    titles = [at for at, row in enumerate(headings) if len(list(filter(None, row))) > 2]
    return [
        row
        for at, row in enumerate(headings)
        if len(row) > 2 and KEY.fullmatch(row[0]) and titles and at < titles[-1]
    ]


def _heading_rows(above: list[list[str]]) -> list[list[str]]:
    """The unbroken rows of text nearest above the numbers, nearest first."""
    found: list[list[str]] = []
    for row in reversed(above[-2 * _NEAR :]):
        if any(row) and not _COMMENT.match(row[0]):
            found.append(row)
        elif found and not any(row):
            break
    return found[:_NEAR]
