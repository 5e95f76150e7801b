"""Polynomial equations in the paper's units, fitted by least squares with a ridge penalty."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from data.arrays import FloatArray
from data.chemistry import CHEMISTRY
from data.dataset import Dataset
from models.quality.protocol import transform
from models.quality.quadratic import Quadratic

EVERY_COLUMN = tuple(range(len(CHEMISTRY)))


@cache
def monomials(count: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """The variables multiplied in each term, in the order of `PolynomialFeatures`."""
    powers = range(1, degree + 1)
    return tuple(term for p in powers for term in combinations_with_replacement(range(count), p))


def expand(points: FloatArray, degree: int) -> FloatArray:
    """The value of every monomial, (n, terms), at points of shape (n, d)."""
    terms, variables = monomials(points.shape[1], degree), points.T
    factors = (np.array([t for t in terms if len(t) == p]).T for p in range(1, degree + 1))
    return np.vstack([variables[each].prod(axis=0) for each in factors]).T


@dataclass(frozen=True, eq=False)
class Sums:
    """All that ridge regression needs of its data: the means, and XᵀX and Xᵀy about them."""

    means: FloatArray
    mean_score: float
    gram: FloatArray
    moments: FloatArray

    @classmethod
    def of(cls, features: FloatArray, scores: FloatArray) -> Self:
        """The sums of (n, terms) features and (n,) scores."""
        means = features.mean(axis=0)
        centred = features - means
        return cls(means, float(scores.mean()), centred.T @ centred, centred.T @ scores)

    def penalised(self, penalty: float) -> FloatArray:
        """XᵀX + αI. The intercept is not penalised."""
        return self.gram + penalty * np.eye(len(self.gram))

    def solve(self, penalty: float) -> FloatArray:
        """The coefficients that minimise ‖y − Xw‖² + α‖w‖²."""
        if penalty == 0:
            return np.linalg.lstsq(self.gram, self.moments)[0].astype(float)
        return np.linalg.solve(self.penalised(penalty), self.moments).astype(float)

    def intercept(self, coefficients: FloatArray) -> float:
        """The intercept that goes with these coefficients."""
        return float(self.mean_score - coefficients @ self.means)

    def left_out(self, features: FloatArray, scores: FloatArray, penalty: float) -> FloatArray:
        """What each summed wine would be predicted if it were left out: y − residual / (1 − h)."""
        centred = features - self.means
        solved = centred @ np.linalg.inv(self.penalised(penalty))
        leverage = np.sum(solved * centred, axis=1) + 1 / len(scores)
        return scores - (scores - self.mean_score - solved @ self.moments) / (1 - leverage)


@dataclass(frozen=True, eq=False)
class Equation:
    """A fitted polynomial. It keeps its sums, so that another penalty is one small solve away."""

    columns: tuple[int, ...]
    degree: int
    sums: Sums
    penalty: float

    @classmethod
    def fit(
        cls, wines: Dataset, degree: int, penalty: float, columns: tuple[int, ...] = EVERY_COLUMN
    ) -> Self:
        """Ridge regression on these measurements, or least squares with a penalty of 0."""
        features = expand(transform(wines.values)[:, columns], degree)
        return cls(columns, degree, Sums.of(features, wines.labels), penalty)

    def with_penalty(self, penalty: float) -> Self:
        """The equation that the same wines give under another penalty."""
        return self if penalty == self.penalty else replace(self, penalty=penalty)

    @property
    def terms(self) -> list[tuple[int, ...]]:
        """The measurements multiplied in each term."""
        places = monomials(len(self.columns), self.degree)
        return [tuple(self.columns[place] for place in term) for term in places]

    @cached_property
    def coefficients(self) -> FloatArray:
        """One for each of `terms`."""
        return self.sums.solve(self.penalty)

    @property
    def intercept(self) -> float:
        """The constant term."""
        return self.sums.intercept(self.coefficients)

    @cached_property
    def quadratic(self) -> Quadratic:
        """An equation of degree 2, as a function of all eleven transformed measurements."""
        count = len(self.columns)
        upper = np.zeros((count, count))
        upper[np.triu_indices(count)] = self.coefficients[count:]
        own = Quadratic(self.intercept, self.coefficients[:count], (upper + upper.T) / 2)
        return own.substitute(np.zeros(count), np.eye(len(CHEMISTRY))[self.columns, :])

    def features(self, values: FloatArray) -> FloatArray:
        """The value of each term, (n, terms), for (n, 11) wines in lab units."""
        return expand(transform(values)[:, self.columns], self.degree)

    def predict(self, values: FloatArray) -> FloatArray:
        """Unrounded scores of (n, 11) wines in lab units."""
        if self.degree == 2:
            return self.quadratic(transform(values))
        return self.intercept + self.features(values) @ self.coefficients
