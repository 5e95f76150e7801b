"""Many wines as columns, so that no wine of a large table becomes an object of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from data.arrays import BoolArray, IntArray

PART_ROWS = 2_000
"""Rows that are worked on or worded at once, which bounds the memory that a large table takes."""
WHOLE = {"whole": True}
"""The metadata of a field that has rows of its own, which are not the table's."""

Rows = slice | IntArray | BoolArray


@dataclass(frozen=True, eq=False)
class Columnar:
    """A dataclass whose arrays have one row a wine. Its first field must be such a column.

    A field may also be another `Columnar`, or a dictionary of arrays. Any other holds for all rows.
    """

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def take(self, rows: Rows) -> Self:
        """Some rows."""
        own = vars(self)
        return type(self)(
            *(own[f.name] if f.metadata else _taken(own[f.name], rows) for f in fields(self))
        )

    def parts(self, size: int = PART_ROWS) -> Iterator[Self]:
        """The rows in order, so many at a time."""
        for start in range(0, len(self), size):
            yield self.take(slice(start, start + size)) if len(self) > size else self

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The rows of one or more parts, in order, with the first part's other fields."""
        if len(parts) == 1:
            return parts[0]
        return cls(*(_joined([getattr(part, f.name) for part in parts]) for f in fields(cls)))


def _taken(column: Any, rows: Rows) -> Any:
    if isinstance(column, dict):
        return {key: _taken(each, rows) for key, each in column.items()}
    if isinstance(column, Columnar):
        return column.take(rows)
    return column[rows] if isinstance(column, np.ndarray) else column


def _joined(columns: list[Any]) -> Any:
    first = columns[0]
    if isinstance(first, dict):
        return {key: _joined([each[key] for each in columns]) for key in first}
    if isinstance(first, Columnar):
        return first.joined(columns)
    return np.concatenate(columns) if isinstance(first, np.ndarray) else first
