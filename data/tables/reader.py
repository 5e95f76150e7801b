"""The one reader. Files and JSON samples become a `Table` by the same names, units and numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from data.arrays import FloatArray, objects, repeated
from data.errors import InputError, Problem
from data.limits import TABLE_ROWS
from data.measurements import Measurement
from data.messages import Message
from data.numbers import BLANKS
from data.tables.body import Body
from data.tables.cells import read_column
from data.tables.headers import NAME, Header, TextColumn, find_header, fold
from data.tables.samples import SampleBody, Samples
from data.tables.sheets import Sheet, read_sheets
from data.tables.table import Table
from data.uploads import Upload
from data.wording import both, numbered

Source = Upload | Samples | Problem
"""What a user gave: a file, JSON samples, or a file that could not be opened."""

_MOST_FAULTS = 3


def read_tables(
    sources: Iterable[Source], read: Callable[[Upload | Samples], Table], empty: Table
) -> Table:
    """The rows of all sources, within one limit. A bad file does not stop the others."""
    tables, rows = [], 0
    for source in sources:
        if isinstance(source, Problem):
            tables.append(replace(empty, problems=(source,)))
            continue
        try:
            tables.append(read(source))
        except InputError as error:
            if not isinstance(source, Upload):
                raise
            tables.append(replace(empty, problems=(Problem(source.name, error.message),)))
        if (rows := rows + len(tables[-1]) + len(tables[-1].problems)) > TABLE_ROWS:
            raise InputError("batch.too_many_rows_in_all", limit=TABLE_ROWS)
    return Table.joined(tables or [empty])


def read_table(
    given: Upload | Samples,
    measurements: Sequence[Measurement],
    *,
    label: TextColumn | Measurement | None = None,
    partial: bool = False,
    notes: Sequence[TextColumn] = (),
) -> Table:
    """Read a file or samples. Raises `InputError` if they are of no use as a whole.

    With `partial`, any of the measurements will do, and the others are NaN. `label` is a column
    that every row must fill: a `TextColumn` for class names, a `Measurement` for a score.
    """
    if isinstance(given, Upload):
        return table_of(read_sheets(given), measurements, label=label, partial=partial, notes=notes)
    body = SampleBody.of(given, [*measurements, *([label] if label else [])], [NAME, *notes])
    return _read(body, measurements, label, partial, notes)


def table_of(
    sheets: Sequence[Sheet],
    measurements: Sequence[Measurement],
    *,
    label: TextColumn | Measurement | None = None,
    partial: bool = False,
    notes: Sequence[TextColumn] = (),
) -> Table:
    """`read_table`, of each sheet that has the measurements. One that has most is refused."""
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
            problem = Problem(sheet.source, _lacks(sheet, header, absent, partial))
            lacking.append((len(absent), problem))
    if not bodies:
        raise InputError(min(lacking, key=lambda each: each[0])[1].message)
    source, count = bodies[0].sheet.source, sum(len(body.numbers) for body in bodies)
    if count > TABLE_ROWS:
        raise InputError("table.too_many_rows", source=source, limit=TABLE_ROWS)
    if not count:
        raise InputError("table.no_rows", source=source)
    table = Table.joined([_read(body, measurements, label, partial, notes) for body in bodies])
    nearly = [problem for absent_count, problem in lacking if 2 * absent_count < len(wanted)]
    return replace(table, problems=(*table.problems, *nearly))


def _lacks(
    sheet: Sheet, header: Header | None, absent: Sequence[Measurement | TextColumn], partial: bool
) -> Message:
    names, source = [each.label for each in absent], sheet.source
    if header:
        return Message("table.no_column", source=source, names=names, row=header.row + 1)
    if partial:
        return Message("table.no_header_for_any", source=source, names=names)
    return Message("table.no_header", source=source, names=names)


def _read(
    body: Body,
    measurements: Sequence[Measurement],
    label: TextColumn | Measurement | None,
    partial: bool,
    notes: Sequence[TextColumn],
) -> Table:
    count, faults = len(body.numbers), dict[int, list[Message]]()
    numeric = [*measurements, *([label] if isinstance(label, Measurement) else [])]
    marks = [body.marks(each.key) for each in numeric]
    everywhere = set().union(*marks)
    values = np.empty((count, len(numeric)))
    for at, each in enumerate(numeric):
        values[:, at], bad = _numbers(body, each, marks[at] or everywhere)
        if each is label or not partial:
            blank = np.isnan(values[:, at]).nonzero()[0].tolist()
            bad = dict.fromkeys(blank, each.missing) | bad if blank else bad
        for index, fault in bad.items():
            faults.setdefault(index, []).append(fault)
    if partial:
        nothing = [Message("row.no_measurement", keys=[each.label for each in measurements])]
        for index in np.isnan(values[:, : len(measurements)]).all(axis=1).nonzero()[0].tolist():
            faults.setdefault(index, [*nothing])
    labels = objects(values[:, -1].tolist()) if label else repeated(None, count)
    if isinstance(label, TextColumn):
        labels = objects(_classes(label, body.column(label.key), faults))
    names = objects(body.names())
    rows, named = np.array(body.numbers, dtype=np.int64), names.astype(bool)
    if not named.all():
        names[~named] = numbered(body.unnamed(), rows[~named].tolist())
    table = Table(
        names=names,
        sources=repeated(body.sheet.source, count),
        rows=rows,
        problems=(),
        ignored_columns=tuple(dict.fromkeys(body.ignored())),
        measurements=tuple(measurements),
        values=values[:, : len(measurements)],
        named=named,
        titles=repeated(body.sheet.title, count),
        labels=labels,
        notes={each.key: objects(body.column(each.key)) for each in notes},
        header=body.header,
    )
    found = {at: reduce(both, each[:_MOST_FAULTS]) for at, each in faults.items()}
    return table.refusing(found | body.faults)


def _numbers(
    body: Body, measurement: Measurement, marks: set[str]
) -> tuple[FloatArray, dict[int, Message]]:
    """A measurement's values and faults. Only samples can have it under several headings."""
    columns = [
        read_column(measurement, body.cells(position), _factor(body, measurement, unit), marks)
        for _, position, unit in body.header.matches(measurement.key)
    ]
    values, faults = columns[0] if columns else (np.full(len(body.numbers), np.nan), {})
    for more, bad in columns[1:]:
        twice = np.flatnonzero(np.isfinite(values + more)).tolist()
        faults |= bad | dict.fromkeys(twice, Message("value.twice", name=measurement.label))
        values = np.fmax(values, more)
    return values, faults


def _factor(body: Body, measurement: Measurement, unit: str) -> float:
    try:
        return measurement.factor_from(unit) if unit else 1
    except InputError as error:
        raise InputError(Problem(body.sheet.source, error.message).placed) from None


def _classes(
    label: TextColumn, cells: Sequence[str], faults: dict[int, list[Message]]
) -> list[object]:
    """Each row's class. Names that differ only in case or accents take the first one's spelling."""
    spellings: dict[str, str] = {}
    classes: list[object] = []
    for index, cell in enumerate(cells):
        try:
            if cell.casefold() in BLANKS:
                raise InputError("row.no_label", name=label.label)
            same = fold(cell) if cell[0].isalpha() and cell[-1].isalpha() else cell
            classes.append(label.parse(spellings.setdefault(same, cell)))
        except InputError as error:
            classes.append(None)
            faults.setdefault(index, []).append(error.message)
    return classes
