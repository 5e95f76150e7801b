"""A table of wines: one a row, with known measurements in its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.arrays import BoolArray, FloatArray, IntArray
from data.dataset import Dataset
from data.errors import InputError, Problem
from data.limits import TABLE_ROWS
from data.measurements import Measurement
from data.tables.body import Body, row_place
from data.tables.cells import BLANKS, Explain, NumberColumn, decimal_marks
from data.tables.headers import NAME, Header, TextColumn, find_header, fold
from data.tables.sheets import Sheet, read_sheets
from data.tables.units import conversion
from data.uploads import Upload


@dataclass(frozen=True, eq=False)
class Table:
    """The n good rows of a file, and a `Problem` for each bad one.

    `values` is (n, d), in the order and units of `measurements`. `rows` numbers each row as a
    spreadsheet does, and `sources` and `titles` name its file and sheet. `labels` is empty if none
    was asked for. `notes` holds each optional column that was asked for, by key, with empty cells
    where the file lacks it.
    """

    measurements: tuple[Measurement, ...]
    names: tuple[str, ...]
    values: FloatArray
    labels: NDArray[Any]
    rows: IntArray
    sources: tuple[str, ...]
    titles: tuple[str, ...]
    notes: dict[str, tuple[str, ...]]
    problems: tuple[Problem, ...]

    def __len__(self) -> int:
        return len(self.values)

    def dataset(self) -> Dataset:
        """The good rows as wines to train on."""
        return Dataset(self.measurements, self.values, self.labels, self.names)

    def place(self, index: int) -> str:
        """Where a row is, for a message."""
        return row_place(self.sources[index], self.rows[index])

    def noting(self, key: str, cells: Sequence[str]) -> "Table":
        """The table with these cells as one of its notes."""
        return replace(self, notes=self.notes | {key: tuple(cells)})

    def keeping(self, kept: BoolArray, problems: Sequence[Problem]) -> "Table":
        """The table with only these rows, and the reasons for dropping the others."""
        return Table(
            self.measurements,
            tuple(compress(self.names, kept)),
            self.values[kept],
            self.labels[kept] if len(self.labels) else self.labels,
            self.rows[kept],
            tuple(compress(self.sources, kept)),
            tuple(compress(self.titles, kept)),
            {key: tuple(compress(cells, kept)) for key, cells in self.notes.items()},
            (*self.problems, *problems),
        )


def read_table(
    upload: Upload | Sequence[Sheet],
    measurements: Sequence[Measurement],
    *,
    label: TextColumn | Measurement | None = None,
    partial: bool = False,
    notes: Sequence[TextColumn] = (),
    explain: Explain | None = None,
) -> Table:
    """Read every sheet that has the measurements. Raises `InputError` if the file is of no use.

    With `partial`, any of the measurements will do, and the others are NaN. `label` is a column
    that every row must fill: a `TextColumn` for class names, a `Measurement` for a score.
    """
    sheets = read_sheets(upload) if isinstance(upload, Upload) else upload
    wanted = [*measurements, *([label] if label else [])]
    bodies, lacking = [], []
    for sheet in sheets:
        header = find_header(sheet, wanted, [NAME, *notes])
        absent = [each for each in wanted if not header or each.key not in header.positions]
        if partial and any(each not in absent for each in measurements):
            absent = [each for each in absent if each is label]
        if header and not absent:
            bodies.append(Body.below(sheet, header, wanted))
        else:
            lacking.append((len(absent), _lacks(sheet, header, absent, partial)))
    if not bodies:
        raise InputError(min(lacking)[1])
    source, count = bodies[0].sheet.source, sum(len(body.numbers) for body in bodies)
    if count > TABLE_ROWS:
        raise InputError(f"{source} is over the limit of {TABLE_ROWS:,} rows. Send it in parts.")
    if not count:
        raise InputError(f"{source} has a header but no rows below it.")
    parts = [_read(body, measurements, label, partial, notes, explain) for body in bodies]
    return Table(
        tuple(measurements),
        tuple(chain.from_iterable(part.names for part in parts)),
        np.concatenate([part.values for part in parts]),
        np.array([each for part in parts for each in part.labels.tolist()]),
        np.concatenate([part.rows for part in parts]),
        tuple(chain.from_iterable(part.sources for part in parts)),
        tuple(chain.from_iterable(part.titles for part in parts)),
        {c.key: tuple(chain.from_iterable(p.notes[c.key] for p in parts)) for c in notes},
        tuple(chain.from_iterable(part.problems for part in parts)),
    )


def _lacks(
    sheet: Sheet, header: Header | None, absent: Sequence[Measurement | TextColumn], partial: bool
) -> str:
    names = ", ".join(each.label for each in absent)
    if header is None:
        which = "any of" if partial else "the columns"
        return f"{sheet.source} has no header row that names {which} {names}. Add one."
    return f"{sheet.source} has no column for {names}. Add to row {header.row + 1}, or rename."


def _read(
    body: Body,
    measurements: Sequence[Measurement],
    label: TextColumn | Measurement | None,
    partial: bool,
    notes: Sequence[TextColumn],
    explain: Explain | None,
) -> Table:
    faults = {index: [fault] for index, fault in body.faults.items()}
    numeric = [*measurements, *([label] if isinstance(label, Measurement) else [])]
    marks = {each.key: decimal_marks(body.column(each.key)) for each in numeric}
    everywhere = set().union(*marks.values())
    values = np.empty((len(body.numbers), len(numeric)))
    for at, each in enumerate(numeric):
        column = NumberColumn(each, _factor(body, each), marks[each.key] or everywhere, explain)
        values[:, at], bad = column.read(body.column(each.key))
        if each is label or not partial:
            blank = np.flatnonzero(np.isnan(values[:, at])).tolist()
            bad = dict.fromkeys(blank, f"{each.label} is missing.") | bad
        for index in bad.keys() - body.faults.keys():
            faults.setdefault(index, []).append(bad[index])
    for index in np.flatnonzero(np.isnan(values[:, : len(measurements)]).all(axis=1)).tolist():
        faults.setdefault(index, ["It holds no measurement."])
    labels = values[:, -1].tolist() if label else []
    if isinstance(label, TextColumn):
        labels = _classes(label, body.column(label.key), faults)
    good = [index not in faults for index in range(len(values))]
    return Table(
        tuple(measurements),
        tuple(compress(body.names(), good)),
        values[good, : len(measurements)],
        np.array(list(compress(labels, good))),
        np.array(body.numbers, dtype=np.int64)[good],
        (body.sheet.source,) * sum(good),
        (body.sheet.title,) * sum(good),
        {each.key: tuple(compress(body.column(each.key), good)) for each in notes},
        tuple(Problem(body.place(at), " ".join(faults[at][:3])) for at in sorted(faults)),
    )


def _factor(body: Body, measurement: Measurement) -> float:
    unit = body.header.units.get(measurement.key, "")
    factor = conversion(unit, measurement.unit)
    if factor is None:
        wanted = f"in {measurement.unit}" if measurement.unit else "without a unit"
        raise InputError(
            f"{body.sheet.source} gives {measurement.label} in “{unit}”, which cannot be "
            f"converted. Give it {wanted}, and say so in the header."
        )
    return factor


def _classes(label: TextColumn, cells: Sequence[str], faults: dict[int, list[str]]) -> list[Any]:
    """Each row's class. Names that differ only in case or accents take the first one's spelling."""
    spellings: dict[str, str] = {}
    classes: list[Any] = []
    for index, cell in enumerate(cells):
        try:
            if cell.casefold() in BLANKS:
                raise InputError(f"The {label.label} is missing.")
            same = fold(cell) if cell[0].isalpha() and cell[-1].isalpha() else cell
            classes.append(label.parse(spellings.setdefault(same, cell)))
        except InputError as error:
            classes.append(None)
            faults.setdefault(index, []).append(str(error))
    return classes
