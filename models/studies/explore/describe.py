"""Descriptions of a table of wines, in NumPy alone. `values` is (n, d) and a `column` is (n,)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import FloatArray

_MOST_BINS = 40


@dataclass(frozen=True, eq=False)
class Box:
    """Quartiles, whiskers to the last wines within 1.5 times their distance, and values beyond."""

    low: float
    q1: float
    median: float
    q3: float
    high: float
    outliers: FloatArray

    @classmethod
    def of(cls, column: FloatArray) -> Self:
        """Tukey's box."""
        q1, median, q3 = np.percentile(column, [25, 50, 75])
        inside = (column >= q1 - 1.5 * (q3 - q1)) & (column <= q3 + 1.5 * (q3 - q1))
        return cls(column[inside].min(), q1, median, q3, column[inside].max(), column[~inside])


@dataclass(frozen=True, eq=False)
class Histogram:
    """Wines in each bin, and a kernel density on `grid` that is scaled to wines a bin."""

    centres: FloatArray
    width: float
    counts: FloatArray
    grid: FloatArray
    density: FloatArray

    @classmethod
    def of(cls, column: FloatArray) -> Self:
        """Bins that each span as many of the steps in which the measurement is recorded.

        Other bins would show a comb that is not in the wines.
        """
        levels = np.unique(column)
        step = float(np.median(np.diff(levels)))
        bins = min(_MOST_BINS, int(1.5 * np.sqrt(len(column))))
        width = step * np.ceil(np.ptp(column) / bins / step)
        start = levels[0] - step / 2
        counts = np.bincount(((column - start) // width).astype(int)).astype(float)
        grid = np.linspace(start, start + width * len(counts), 100)
        centres = start + width * (np.arange(len(counts)) + 0.5)
        return cls(centres, width, counts, grid, len(column) * width * density(column, grid))


@dataclass(frozen=True, eq=False)
class Components:
    """Principal components: their `shares` of variance, (d, d) `loadings` by row, and `scores`."""

    shares: FloatArray
    loadings: FloatArray
    scores: FloatArray

    @classmethod
    def of(cls, values: FloatArray) -> Self:
        """Of standardised measurements. Each component's largest loading is positive."""
        variances, vectors = np.linalg.eigh(correlations(values))
        loadings = vectors.T[::-1]
        largest = np.take_along_axis(loadings, np.abs(loadings).argmax(axis=1)[:, None], axis=1)
        loadings = loadings * np.sign(largest)
        return cls(variances[::-1] / variances.sum(), loadings, standardised(values) @ loadings.T)


def summary(column: FloatArray) -> list[float]:
    """Mean, sample standard deviation, minimum, the three quartiles and maximum."""
    return [column.mean(), column.std(ddof=1), *np.percentile(column, [0, 25, 50, 75, 100])]


def standardised(values: FloatArray) -> FloatArray:
    """In standard deviations from the mean."""
    return (values - values.mean(axis=0)) / values.std(axis=0)


def density(column: FloatArray, grid: FloatArray) -> FloatArray:
    """A Gaussian kernel density, with Scott's bandwidth s n^(−1/5)."""
    levels, counts = np.unique(column, return_counts=True)
    bandwidth = column.std(ddof=1) * len(column) ** -0.2
    kernels = np.exp(-0.5 * ((grid[:, None] - levels) / bandwidth).clip(-10, 10) ** 2)
    return kernels @ counts / (len(column) * bandwidth * np.sqrt(2 * np.pi))


def correlations(values: FloatArray) -> FloatArray:
    """Pearson's r of each pair, (d, d)."""
    return np.atleast_2d(np.corrcoef(values, rowvar=False))


def variance_inflation(values: FloatArray) -> FloatArray:
    """1 / (1 − R²) of each measurement on all the others, which is the diagonal of R⁻¹."""
    return np.linalg.inv(correlations(values)).diagonal().astype(float)
