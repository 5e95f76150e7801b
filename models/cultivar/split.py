"""Wines as numbered classes, and their parts for training and testing."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Wines:
    """Values (n, d), and each wine's class as a number below `class_count`."""

    values: FloatArray
    codes: IntArray
    class_count: int

    @classmethod
    def of(cls, wines: Dataset) -> Self:
        """Classes are numbered as `class_names` lists them."""
        numbers = {name: number for number, name in enumerate(class_names(wines))}
        return cls(wines.values, np.array([numbers[str(n)] for n in wines.labels]), len(numbers))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        return replace(self, values=self.values[rows], codes=self.codes[rows])

    @property
    def targets(self) -> FloatArray:
        """One 0-or-1 column a class, (n, K): the K questions of one-vs-rest."""
        return np.eye(self.class_count)[self.codes]

    def with_columns(self, columns: tuple[int, ...]) -> Self:
        """The same wines with only these measurements."""
        return replace(self, values=self.values[:, columns])


@dataclass(frozen=True, eq=False)
class Split:
    """Wines to learn from, and wines held out."""

    train: Wines
    test: Wines

    @classmethod
    def of(cls, wines: Wines, test_rows: IntArray) -> Self:
        """Hold out these rows."""
        return cls(wines[np.delete(np.arange(len(wines)), test_rows)], wines[test_rows])

    def standardised(self) -> Self:
        """Both parts, less the training part's mean and over its standard deviation."""
        centre, scale = scaling(self.train.values)
        parts = (self.train, self.test)
        return type(self)(*(replace(p, values=(p.values - centre) / scale) for p in parts))

    def with_columns(self, columns: tuple[int, ...]) -> Self:
        """The same split with only these measurements."""
        return type(self)(self.train.with_columns(columns), self.test.with_columns(columns))


def class_names(wines: Dataset) -> tuple[str, ...]:
    """The labels, in the order in which they first appear."""
    return tuple(dict.fromkeys(map(str, wines.labels)))


def scaling(values: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Each column's mean and standard deviation, which is taken as 1 where nothing varies."""
    return values.mean(axis=0), np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), 1)
