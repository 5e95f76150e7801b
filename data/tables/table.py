"""A table of wines: one a row, with known measurements in its columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, objects, repeated
from data.columnar import Columnar
from data.dataset import Dataset
from data.details import NO_DETAILS, Details
from data.errors import Problem
from data.measurements import Measurement
from data.messages import Message
from data.tables.columns import ReadColumn
from data.tables.headers import Header


@dataclass(frozen=True, eq=False)
class Readings(Columnar):
    """Rows that were read, beside the refusals and what each column was taken for.

    `rows` numbers each row as a spreadsheet does, and `sources` names its file and sheet. A JSON
    sample has its place in the list, from 1, and no source. `details` holds each row's `Details`.
    """

    names: ObjectArray
    sources: ObjectArray
    rows: IntArray
    details: ObjectArray
    problems: tuple[Problem, ...]
    columns: tuple[ReadColumn, ...]

    @property
    def ignored_columns(self) -> tuple[str, ...]:
        """The headings that were taken for nothing."""
        return tuple(dict.fromkeys(each.heading for each in self.columns if not each.key))

    @property
    def conversions(self) -> list[ReadColumn]:
        """The columns whose values were changed on their way in."""
        return [each for each in self.columns if each.key and each.factor and each.remark]

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The rows of one or more parts, in order, with the refusals and columns of all."""
        if len(parts) == 1:
            return parts[0]
        return replace(
            super().joined(parts),
            problems=tuple(chain.from_iterable(part.problems for part in parts)),
            columns=tuple(dict.fromkeys(chain.from_iterable(part.columns for part in parts))),
        )


@dataclass(frozen=True, eq=False)
class Table(Readings):
    """`values` is (n, d), in the order and units of `measurements`.

    `named` marks the names that the user gave, and `titles` holds each row's sheet's. `labels` is
    None if none was asked for. `notes` holds each optional column that was asked for, by key, with
    empty cells where it is lacking. `header` is the first that the rows stand under.
    """

    measurements: tuple[Measurement, ...]
    values: FloatArray
    named: BoolArray
    titles: ObjectArray
    labels: ObjectArray
    notes: dict[str, ObjectArray]
    header: Header

    @classmethod
    def of(
        cls,
        measurements: Sequence[Measurement],
        values: ArrayLike = (),
        names: Sequence[str] | None = None,
        notes: Mapping[str, Iterable[object]] | None = None,
        problems: Sequence[Problem] = (),
        details: Iterable[Details] | None = None,
    ) -> Self:
        """From values that have been read already, such as a form's or a batch's."""
        numbers = np.asarray(values, dtype=float).reshape(-1, len(measurements))
        blank = repeated("", count := len(numbers))
        return cls(
            names=blank if names is None else objects(names),
            sources=blank,
            rows=np.arange(1, count + 1),
            details=repeated(NO_DETAILS, count) if details is None else objects(details),
            problems=tuple(problems),
            columns=(),
            measurements=tuple(measurements),
            values=numbers,
            named=np.full(count, names is not None),
            titles=blank,
            labels=repeated(None, count),
            notes={key: objects(cells) for key, cells in (notes or {}).items()},
            header=Header(),
        )

    def dataset(self) -> Dataset:
        """The rows as wines to train on."""
        labels = np.array(self.labels.tolist())
        return Dataset(self.measurements, self.values, labels, tuple(self.names))

    def refusing(self, faults: Mapping[int, Message]) -> Self:
        """The table without the rows at these positions, each of which becomes a `Problem`."""
        if not faults:
            return self
        problems = [*self.problems, *(self._problem(at, faults[at]) for at in sorted(faults))]
        sources = {s: at for at, s in enumerate(dict.fromkeys(p.source for p in problems))}
        problems.sort(key=lambda each: (sources[each.source], each.row or 0))
        kept = np.ones(len(self), dtype=bool)
        kept[list(faults)] = False
        return replace(self.take(kept), problems=tuple(problems))

    def _problem(self, at: int, message: Message) -> Problem:
        name = self.names[at] if self.named[at] else ""
        return Problem(self.sources[at], message, name, int(self.rows[at]), self.details[at])
