"""Where the real wines lie, and how far another wine is from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from data.arrays import FloatArray
from models.quality.protocol import transform, untransform
from models.quality.quadratic import Quadratic
from models.quality.ridge import EVERY_COLUMN

USUAL = 0.99
"""A wine is outside the data beyond the distance that holds this share of the real ones."""

_SHARES = np.linspace(0, 1, 201)


@dataclass(frozen=True, eq=False)
class Cloud:
    """A summary of wines, which holds none of them.

    `low`, `median` and `high` are in lab units; `mean` and `covariance` are in the paper's.
    Distance is Mahalanobis distance over `columns`, and `radii` are its quantiles.
    """

    columns: tuple[int, ...]
    low: FloatArray
    median: FloatArray
    high: FloatArray
    mean: FloatArray
    covariance: FloatArray
    radii: FloatArray

    @classmethod
    def of(cls, values: FloatArray, columns: tuple[int, ...] = EVERY_COLUMN) -> Self:
        """Summarise (n, 11) wines in lab units."""
        points = transform(values)
        mean, covariance = points.mean(axis=0), np.cov(points.T)
        squares = Quadratic.squared_distance(mean, _precision(covariance, columns))(points)
        low, median, high = np.quantile(values, [0, 0.5, 1], axis=0)
        radii = np.quantile(np.sqrt(squares.clip(0)), _SHARES)
        return cls(columns, low, median, high, mean, covariance, radii)

    @cached_property
    def deviation(self) -> FloatArray:
        """Each measurement's standard deviation, in the paper's units."""
        return np.sqrt(np.diag(self.covariance))

    @cached_property
    def squared_distance(self) -> Quadratic:
        """The squared distance, as a function of transformed measurements."""
        return Quadratic.squared_distance(self.mean, _precision(self.covariance, self.columns))

    def standardise(self, values: FloatArray) -> FloatArray:
        """Wines in lab units, (..., 11), as standard deviations from the mean."""
        return (transform(values) - self.mean) / self.deviation

    def distance(self, values: FloatArray) -> FloatArray:
        """How far wines in lab units, (..., 11), are from the centre."""
        return np.sqrt(np.maximum(self.squared_distance(transform(values)), 0))

    def radius(self, share: float = USUAL) -> float:
        """The distance that holds this share of the wines."""
        return float(np.interp(share, _SHARES, self.radii))

    def share_within(self, distance: float) -> float:
        """The share of the wines that are nearer to the centre than this."""
        return float(np.interp(distance, self.radii, _SHARES))

    def expected(self, wine: FloatArray, known: list[int]) -> FloatArray:
        """The wine with every measurement but the known ones at its likeliest value, given them."""
        offset = (transform(wine) - self.mean)[known]
        weights = np.linalg.lstsq(self.covariance[np.ix_(known, known)], offset)[0]
        likeliest = untransform(self.mean + self.covariance[:, known] @ weights)
        likeliest[known] = wine[known]
        return likeliest


def _precision(covariance: FloatArray, columns: tuple[int, ...]) -> FloatArray:
    """The inverse covariance of some columns, with zeros for the others."""
    precision, block = np.zeros_like(covariance), np.ix_(columns, columns)
    precision[block] = np.linalg.pinv(covariance[block], hermitian=True)
    return precision
