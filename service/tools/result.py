"""What every tool gives, and the forms that it takes on its way out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, ClassVar, NamedTuple

import numpy as np
import orjson

from data.arrays import ObjectArray, objects, repeated
from data.columnar import PART_ROWS
from data.details import given_details
from data.errors import Problem
from data.messages import Message
from data.tables.columns import ReadColumn
from data.tables.table import Readings
from data.wording import leading_code
from service.reports.options import PLAIN, ReportOptions
from service.reports.table import ResultTable

Record = dict[str, Any]

RECORDS_AT_ONCE = 500
"""So many of a reply's samples stay in the processor's cache until they are written."""


class Issued(NamedTuple):
    """A file in chunks. `next_number` follows the report numbers that it took, if one was typed."""

    chunks: Iterator[bytes]
    cautions: Sequence[Message] = ()
    next_number: str = ""


class Result(ABC):
    """Answers in columns, beside what was refused or ignored. `stem` starts an export's name."""

    forms: ClassVar[tuple[str, ...]] = ("xlsx", "csv")
    stem: ClassVar[Message]

    @abstractmethod
    def __len__(self) -> int:
        """The wines that were answered."""

    @property
    @abstractmethod
    def model(self) -> str:
        """The version that answered."""

    @property
    @abstractmethod
    def read(self) -> Readings:
        """What the tool was given."""

    @property
    def problems(self) -> Sequence[Problem]:
        """What was refused."""
        return self.read.problems

    @property
    def ignored_columns(self) -> Sequence[str]:
        """The headings and keys that were taken for nothing."""
        return self.read.ignored_columns

    @property
    def details(self) -> ObjectArray:
        """Each answered wine's `Details`."""
        return self.read.details

    @abstractmethod
    def table(self) -> ResultTable[Any]:
        """A row a wine, and one for each refusal."""

    def exported(self) -> ResultTable[Any]:
        """The table for a file, which holds enough to be judged again."""
        return self.table()

    @abstractmethod
    def footnotes(self) -> list[Message]:
        """What holds for the whole table."""

    @abstractmethod
    def samples(self) -> Iterator[list[Record]]:
        """The reply's samples, in chunks."""

    def alarms(self) -> list[Message]:
        """What puts every answer in doubt. A command that has any ends as if it had refused."""
        return []

    def facts(self) -> Record:
        """The fields of the reply that are about no one sample."""
        return {
            "model": self.model,
            "ignored_columns": self.ignored_columns,
            "conversions": list(map(_conversion_record, self.read.conversions)),
        }

    def json(self, later: Sequence[Problem] = ()) -> Iterator[bytes]:
        """The reply, in chunks, with any errors that came `later` than the tool's own."""
        problems = [*self.problems, *later]
        starts = range(0, len(problems), PART_ROWS)
        errors = (list(map(refusal_record, problems[at : at + PART_ROWS])) for at in starts)
        yield orjson.dumps(self.facts())[:-1] + b',"errors":['
        yield from _items(errors)
        yield b'],"samples":['
        yield from _items(_with_details(self.samples(), self.details))
        yield b"]}"

    def export(self, form: str, options: ReportOptions = PLAIN) -> Iterator[bytes]:
        """A file in one of `forms`, in chunks."""
        return self.issue(form, options).chunks

    def issue(self, form: str, options: ReportOptions) -> Issued:
        """The same, with what to tell its maker. XlsxWriter loads only when it is needed."""
        if form == "csv":
            return Issued(self.exported().csv(options.decimal_comma))
        from service.reports.workbook import workbook

        said = self.method() | self.account()
        if changes := [each.message for each in options.changes]:
            said[Message("report.changes")] = Message("lines", lines=changes)
        return Issued(workbook(self._sheets(), said))

    def method(self) -> dict[Message, Message]:
        """How the figures came about, by heading."""
        return {Message("method.model"): Message("lines", lines=self.footnotes())}

    def account(self) -> dict[Message, Message]:
        """The columns that were converted or ignored, by heading."""
        converted = [each.described for each in self.read.conversions]
        names = Message("text", text=list(self.ignored_columns))
        said = {Message("report.converted"): Message("lines", lines=converted)} if converted else {}
        return said | ({Message("report.ignored"): names} if self.ignored_columns else {})

    def _sheets(self) -> list[ResultTable[Any]]:
        return [self.exported()]


def refusal_record(problem: Problem) -> Record:
    """One of a reply's `errors`."""
    return {
        "source": problem.place,
        "code": leading_code(problem.message),
        "message": str(problem.message),
        "name": problem.name or None,
        "row": problem.row,
    }


def records(columns: Mapping[Any, Any]) -> list[Record]:
    """Columns as a dictionary a row. JSON writes NaN as null."""
    keys = list(map(str, columns))
    lists = (each.tolist() if isinstance(each, np.ndarray) else each for each in columns.values())
    return list(map(dict, map(zip, repeat(keys), zip(*lists, strict=True))))


def nested(keys: Iterable[str], values: Any, given: Any = None) -> list[Any]:
    """(n, k) values as a dictionary a row, or None where a row is not `given`."""
    if given is None or given.all():
        return list(map(dict, map(zip, repeat(list(map(str, keys))), values.tolist())))
    rows = repeated(None, len(values))
    rows[given] = objects(nested(keys, values[given]))
    return rows.tolist()


def _conversion_record(column: ReadColumn) -> Record:
    return {
        "column": column.heading,
        "measurement": column.key,
        "factor": column.factor,
        "message": str(column.remark),
    }


def _with_details(chunks: Iterable[list[Record]], details: ObjectArray) -> Iterator[list[Record]]:
    """Every sample gains each detail that any has."""
    given, each = given_details(details), iter(details)
    for chunk in chunks:
        for record, own in zip(chunk, each, strict=False) if given else ():
            record.update({field: getattr(own, field) or None for field in given})
        yield chunk


def _items(chunks: Iterable[list[Record]]) -> Iterator[bytes]:
    """The inside of one JSON list."""
    for at, chunk in enumerate(chunks):
        yield b"," * (at > 0) + orjson.dumps(chunk)[1:-1]
