"""Reading many samples or files, of which a bad one does not stop the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from data.errors import InputError, Problem
from data.limits import TABLE_ROWS
from data.tables import Table
from data.uploads import Upload

T = TypeVar("T")
Sample = Mapping[str, object]


def read_each(
    samples: Sequence[Sample], parse: Callable[[Sample], T]
) -> tuple[list[str], list[T], list[Problem]]:
    """The names and values of the samples that can be read, and why the others cannot."""
    names, values, problems = [], [], []
    for number, sample in enumerate(samples, start=1):
        name = str(sample.get("name") or f"Sample {number}")
        try:
            values.append(parse(sample))
            names.append(name)
        except InputError as error:
            problems.append(Problem(name, str(error)))
    return names, values, problems


def read_tables(
    uploads: Iterable[Upload], read: Callable[[Upload], Table]
) -> tuple[list[Table], list[Problem]]:
    """The tables that can be read, within one limit on rows, and the refused files and rows."""
    tables, problems, rows = [], [], 0
    for upload in uploads:
        try:
            table = read(upload)
        except InputError as error:
            problems.append(Problem(upload.name, str(error)))
            continue
        if (rows := rows + len(table) + len(table.problems)) > TABLE_ROWS:
            raise InputError(f"The limit is {TABLE_ROWS:,} rows in all. Send the files in parts.")
        tables.append(table)
        problems += table.problems
    return tables, problems
