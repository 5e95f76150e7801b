"""The one reader. Files and JSON samples become a `Table` by the same names, units and numbers."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from data.arrays import ObjectArray, objects, repeated
from data.details import NO_DETAILS, Details
from data.errors import InputError, Problem
from data.limits import TABLE_ROWS
from data.measurements import Measurement
from data.messages import Message
from data.messages.names import some_of
from data.names import fold
from data.numbers import BLANKS
from data.tables.body import Body
from data.tables.cells import is_number
from data.tables.columns import ColumnsError, ReadColumn
from data.tables.delimited import BETWEEN
from data.tables.headers import (
    NAME,
    SEARCHED_COLUMNS,
    SEARCHED_ROWS,
    Header,
    find_header,
    header_at,
)
from data.tables.headings import TextColumn, Wanted
from data.tables.layouts import with_header_row
from data.tables.samples import SampleBody, Samples
from data.tables.sheets import Sheet, read_sheets
from data.tables.stated_details import details_above
from data.tables.table import Table
from data.tables.values import account, values_of
from data.uploads import Upload
from data.wording import both, numbered

Source = Upload | Samples | Problem
"""What a user gave: a file, JSON samples, or a file that could not be opened."""

DETAILS = tuple(map(TextColumn, Details._fields))

_MOST_FAULTS = 3
_FIGURE = re.compile(r"\W*\d")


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
            columns = error.columns if isinstance(error, ColumnsError) else ()
            refusal = Problem(source.name, error.message)
            tables.append(replace(empty, problems=(refusal,), columns=columns))
        if (rows := rows + len(tables[-1]) + len(tables[-1].problems)) > TABLE_ROWS:
            raise InputError("batch.too_many_rows_in_all", limit=TABLE_ROWS)
    return Table.joined(tables or [empty])


def read_table(
    given: Upload | Samples,
    measurements: Sequence[Measurement],
    *,
    label: Wanted | None = None,
    optional: Collection[Measurement] = (),
    notes: Sequence[TextColumn] = (),
) -> Table:
    """Read a file or samples. Raises `InputError` if they are of no use as a whole.

    The `optional` measurements are NaN where they are lacking, but a row must have some value.
    `label` is a column that every row must fill: a `TextColumn` for class names, a `Measurement`
    for a score.
    """
    return Request(measurements, label, optional, notes).read(given)


class Request(NamedTuple):
    """The columns that `read_table` is asked for."""

    measurements: Sequence[Measurement]
    label: Wanted | None = None
    optional: Collection[Measurement] = ()
    notes: Sequence[TextColumn] = ()

    @property
    def wanted(self) -> list[Wanted]:
        """The columns by which a header is known."""
        return [*self.measurements, *([self.label] if self.label else [])]

    @property
    def others(self) -> list[TextColumn]:
        """Those that say more about a wine."""
        return [NAME, *DETAILS, *self.notes]

    def read(self, given: Upload | Samples) -> Table:
        """These columns of a file or of samples."""
        if isinstance(given, Upload):
            return table_of(read_sheets(given), self)
        return read_body(SampleBody.of(given, self.wanted, self.others), self)


def table_of(sheets: Sequence[Sheet], request: Request) -> Table:
    """`read_table`, of each sheet that has the measurements. One that has most is refused."""
    wanted, others = request.wanted, request.others
    found: list[list[Body]] = []
    lacking = []
    for sheet in (with_header_row(each, wanted, others) for each in sheets):
        header = find_header(sheet, wanted, others)
        absent = [each for each in wanted if not header or each.key not in header.matches]
        if any(each not in absent for each in request.measurements):
            absent = [each for each in absent if each not in request.optional]
        if header and not absent:
            found.append(list(Body.sections(sheet, header, wanted, others)))
        else:
            lacking.append((len(absent), sheet.source, _lacks(sheet, header, absent, request)))
    if len(found) > 1:  # A note may begin with a measurement's name.
        found = [each for each in found if _has_figures(each, request)] or found
    if not (bodies := list(chain.from_iterable(found))):
        raise min(lacking, key=lambda each: each[0])[2]
    source, count = bodies[0].sheet.source, sum(len(body.numbers) for body in bodies)
    if count > TABLE_ROWS:
        raise InputError("table.too_many_rows", source=source, limit=TABLE_ROWS)
    if not count:
        raise InputError("table.no_rows", source=source)
    table = Table.joined([_read_sheet(each, request) for each in found])
    nearly = [Problem(at, why.message) for many, at, why in lacking if 2 * many < len(wanted)]
    return replace(table, problems=(*table.problems, *nearly))


def _has_figures(bodies: Sequence[Body], request: Request) -> bool:
    columns = (body.column(each.key) for body in bodies for each in request.measurements)
    return any(map(_FIGURE.match, chain.from_iterable(columns)))


def _read_sheet(bodies: Sequence[Body], request: Request) -> Table:
    """Rows share the client and date above their table, but only a single one its sample number."""
    table = Table.joined([read_body(body, request) for body in bodies])
    shared = details_above(bodies[0].sheet, bodies[0].header.row)
    if len(table) + len(table.problems) > 1:
        shared = shared._replace(sample_number="")
    if not any(shared):
        return table
    problems = tuple(replace(each, details=each.details.over(shared)) for each in table.problems)
    return replace(table, details=objects(e.over(shared) for e in table.details), problems=problems)


def _lacks(
    sheet: Sheet, header: Header | None, absent: Sequence[Wanted], request: Request
) -> ColumnsError:
    """Why a sheet is of no use. Its header may be in words that we don't know."""
    names, source = [each.message for each in absent], sheet.source
    if header:
        why = Message("table.no_column", source=source, names=names, row=header.row + 1)
    elif (row := row_over_numbers(sheet)) is not None:
        header = header_at(sheet, row, request.wanted, request.others)
        found = some_of([cell for cell in header.cells if cell])
        why = Message(
            "table.unknown_headings", source=source, row=row + 1, found=found, names=names
        )
    elif len(request.optional) == len(request.measurements):
        why = Message("table.no_header_for_any", source=source, names=names)
    else:
        why = Message("table.no_header", source=source, names=names)
    return ColumnsError(why, _account(Body(sheet, header or Header(), [], [], {}), request, {}))


def row_over_numbers(sheet: Sheet) -> int | None:
    """The fullest row of words with numbers below it."""
    rows = [line.split(BETWEEN)[:SEARCHED_COLUMNS] for line in sheet.lines[:SEARCHED_ROWS]]
    numeric = [at for at, row in enumerate(rows) if any(map(is_number, row))]
    words = [at for at in range(max(numeric, default=0)) if at not in numeric and any(rows[at])]
    return max(words, key=lambda at: sum(map(bool, rows[at])), default=None)


def read_body(body: Body, request: Request) -> Table:
    """The rows under one header."""
    measurements, label, optional, notes = request
    count, faults = len(body.numbers), dict[int, list[Message]]()
    numeric = [each for each in request.wanted if isinstance(each, Measurement)]
    _require_clear(body, request)
    marks = [body.marks(each.key) for each in numeric]
    everywhere, halved = set().union(*marks) or body.marks_beside(), dict[int, int]()
    values = np.empty((count, len(numeric)))
    for at, each in enumerate(numeric):
        values[:, at], bad, more = values_of(body, each, marks[at] or everywhere)
        halved |= more
        if each not in optional:
            blank = np.isnan(values[:, at]).nonzero()[0].tolist()
            bad = dict.fromkeys(blank, each.missing) | bad if blank else bad
        for index, fault in bad.items():
            faults.setdefault(index, []).append(fault)
    if optional:
        nothing = [Message("row.no_measurement", keys=[each.message for each in measurements])]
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
        details=_details(body),
        problems=(),
        columns=_account(body, request, halved),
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


def _require_clear(body: Body, request: Request) -> None:
    """Refuse two columns with the same claim, and a unit that cannot be converted."""
    source, cells = body.sheet.source, body.header.cells
    try:
        for each in request.wanted:
            used = body.matches(each.key)
            if len(used) == 1 and (rival := body.header.rival(each)) is not None:
                one, other = cells[used[0].position], cells[rival]
                raise InputError("table.two_columns", source=source, one=one, other=other)
            if isinstance(each, Measurement):
                for position, heading, *_ in used:
                    each.factor_from(heading.unit, heading.rest or cells[position])
    except InputError as error:
        why = Problem(source, error.message).placed
        raise ColumnsError(why, _account(body, request, {})) from None


def _account(body: Body, request: Request, halved: dict[int, int]) -> tuple[ReadColumn, ...]:
    numeric = {each.key: each for each in request.wanted if isinstance(each, Measurement)}
    return tuple(account(body, numeric, halved))


def _details(body: Body) -> ObjectArray:
    """A volume keeps the unit of its heading."""
    if not any(body.matches(each.key) for each in DETAILS):
        return repeated(NO_DETAILS, len(body.numbers))
    columns = {each.key: body.column(each.key) for each in DETAILS}
    for match in body.matches("volume"):
        unit = match.heading.rest
        columns["volume"] = [
            f"{c} {unit}".strip() if c[-1:].isdigit() else c for c in columns["volume"]
        ]
    return objects(map(Details, *columns.values()))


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
