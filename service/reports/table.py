"""A result's table, described once for the command line, a page's grid and the exports."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar

import numpy as np

from data.arrays import FloatArray
from data.columnar import PART_ROWS, Columnar
from data.details import HEADINGS, given_details
from data.errors import Problem
from data.export import csv_lines, inert, to_csv
from data.measurements import Measurement
from data.messages import Message, say
from data.messages.numbers import format_date, format_number
from data.wording import chosen, worded

R = TypeVar("R", bound=Columnar)

Cells = dict[str, list[Any]]
"""Some rows, by column key. A cell is a text, a rounded number or None."""


class Prominence(Enum):
    """Where there is too little room for every column, as in a terminal."""

    MAIN = auto()
    REMARK = auto()  # Sentences, which go below the table.
    DETAIL = auto()  # For the exports.


@dataclass(frozen=True)
class ResultColumn(Generic[R]):
    """`cells` gives the column for some rows of a result: numbers if it has `decimals`, else words,
    or days if it `is_date`.

    `refused` gives the cell of a refusal, and `written` a number's text where it isn't the usual.
    """

    key: str
    heading: Message | str
    cells: Callable[[R], Any]
    decimals: int | None = None
    prominence: Prominence = Prominence.MAIN
    refused: Callable[[Problem], str] | None = None
    written: Callable[[float], str] | None = None
    is_date: bool = False

    def values(self, rows: R) -> list[Any]:
        """The cells, with each number rounded, and None where there is none."""
        cells, places = self.cells(rows), self.decimals
        cells = cells.tolist() if isinstance(cells, np.ndarray) else cells
        if places is None:
            return cells
        if places == 0:
            return [round(each) if each == each else None for each in cells]
        return [round(each, places) + 0.0 if each == each else None for each in cells]

    def texts(self, rows: R) -> list[str]:
        """The cells as people read them."""
        if self.is_date:
            return [format_date(each) if each else "" for each in self.values(rows)]
        if (places := self.decimals) is None:
            return [each or "" for each in self.values(rows)]
        write = self.written or (lambda value: format_number(value, places))
        return [write(each) if each == each else "" for each in self.cells(rows).tolist()]


@dataclass(frozen=True, eq=False)
class ResultTable(Generic[R]):
    """A row for each of `rows`, then one for each refusal."""

    title: Message
    columns: Sequence[ResultColumn[R]]
    rows: R
    problems: Sequence[Problem] = ()

    @property
    def headings(self) -> list[str]:
        """In the order of the columns."""
        return [str(column.heading) for column in self.columns]

    def with_values(
        self, measurements: Sequence[Measurement], values: Callable[[R], FloatArray]
    ) -> Self:
        """With a last column for each of these that any row has. `values` gives (n, k) of them."""

        def column(at: int) -> ResultColumn[R]:
            return value_column(measurements[at], lambda rows: values(rows)[:, at])

        given = np.flatnonzero(~np.isnan(values(self.rows)).all(axis=0)).tolist()
        return replace(self, columns=[*self.columns, *map(column, given)])

    def chunks(self) -> Iterator[Cells]:
        """Every row, a few thousand at a time."""
        for part in self.rows.parts():
            yield {column.key: column.values(part) for column in self.columns}
        for start in range(0, len(self.problems), PART_ROWS):
            refused = self.problems[start : start + PART_ROWS]
            yield {c.key: [c.refused and c.refused(each) for each in refused] for c in self.columns}

    def csv(self, decimal_comma: bool = False) -> Iterator[bytes]:
        """The table as a file, in chunks."""
        yield to_csv(self.headings, [], decimal_comma).encode()
        for chunk in self.chunks():
            columns = (
                map(inert, chunk[c.key]) if c.decimals is None else chunk[c.key]
                for c in self.columns
            )
            yield csv_lines(zip(*columns, strict=True), decimal_comma).encode()


def name_column(heading: Message, names: Callable[[R], Any]) -> ResultColumn[R]:
    """Each wine's name. A refusal without one gives its place."""
    return ResultColumn("name", heading, names, refused=lambda each: each.name or each.place)


def model_column(version: str) -> ResultColumn[R]:
    """The version that answered, in every row."""
    heading = Message("column.model")
    return ResultColumn("model", heading, lambda r: [version] * len(r), None, Prominence.DETAIL)


def value_column(measurement: Measurement, values: Callable[[R], Any]) -> ResultColumn[R]:
    """What was measured, under a heading by which it can be read in again."""
    heading = f"{measurement.name} ({measurement.notations[0].message})".removesuffix(" ()")
    return ResultColumn(measurement.key, heading, values, measurement.decimals + 1)


def detail_columns(details: Callable[[R], Any], rows: R) -> list[ResultColumn[R]]:
    """A column for each of the `Details` that any of these rows has."""

    def column(field: str) -> ResultColumn[R]:
        cells = attrgetter(field)
        return ResultColumn(
            field,
            HEADINGS[field],
            lambda r: list(map(cells, details(r))),
            None,
            Prominence.MAIN if field in ("sample_number", "client") else Prominence.DETAIL,
            refused=lambda problem: cells(problem.details),
        )

    return list(map(column, given_details(details(rows))))


def remarks_column(
    heading: Message, remarks: Callable[[R], Iterable[Sequence[Message]]]
) -> ResultColumn[R]:
    """Each wine's messages, and each refusal's reason."""
    return ResultColumn(
        "remarks",
        heading,
        lambda rows: list(map(" ".join, worded(remarks(rows)))),
        prominence=Prominence.REMARK,
        refused=lambda each: str(each.placed if each.name and each.source else each.message),
    )


def not_judged(_: Problem) -> str:
    """What stands in the place of a refused wine's answer."""
    return say("table.not_judged")


def yes_no(answers: Any) -> Any:
    """The words for a column of truths, in which None stays None."""
    options = Message("table.no"), Message("table.yes")
    return chosen(options, np.nan_to_num(answers.astype(float), nan=-1).astype(np.int64))
