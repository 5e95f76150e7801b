"""Scoring a wine of which some measurements are missing.

All is derived from what every bundle holds. The standardised measurements are taken as jointly
Gaussian, so those that are missing have a mean and a covariance Σ given the others. The wine is
scored at that mean. What Σ does to the score is worked out on the quadratic nearest to the kernel
regression, b·x + xᵀAx: it adds tr(AΣ) on average, and the rest is error.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.chemistry import BOUNDS, FREE, GAPS, TOTAL, gap_patterns
from models.quality.protocol import untransform
from models.quality.scorers import Estimate, Scorer, Scorers

LEAST_GAIN = 0.05
"""To beat the average wine, a score must be expected to err by this share less than that does."""

_JITTER = 1e-9  # A lab may have computed one measurement from others.


class Filling(NamedTuple):
    """Wines with a stand-in for each missing value. Those are for models, and are never shown.

    `shift` is added to our best model's score, and `stretch` multiplies an interval.
    """

    values: FloatArray
    shift: FloatArray
    stretch: FloatArray


class _ByPattern(NamedTuple):
    """A row for each of `GAPS`. `weights` lead from the measured values to all."""

    weights: FloatArray
    shift: FloatArray
    stretch: FloatArray
    is_enough: BoolArray
    next_measurement: IntArray


@dataclass(frozen=True, eq=False)
class GapScorer:
    """The scorers, for wines of shape (n, 11) with NaN where they were not measured.

    `predicted` are our best model's scores of whole wines that it had not seen, and
    `tasted` the tasters'.
    """

    scorers: Scorers
    predicted: FloatArray
    tasted: FloatArray

    def fill(self, values: FloatArray) -> Filling:
        """Whole wines stay as they are."""
        cloud, patterns = self.scorers.cloud, gap_patterns(values)
        if not patterns.any():
            return Filling(values, np.zeros(len(values)), np.ones(len(values)))
        table, missing = self._table, np.isnan(values)
        known = np.where(missing, 0, cloud.standardise(values))
        likeliest = cloud.mean + cloud.deviation * np.vecdot(
            table.weights[patterns], known[:, None]
        )
        filled = np.where(missing, untransform(likeliest).clip(*BOUNDS), values)
        filled[:, FREE] = np.fmin(filled[:, FREE], values[:, TOTAL])
        filled[:, TOTAL] = np.maximum(filled[:, TOTAL], filled[:, FREE])
        return Filling(filled, table.shift[patterns], table.stretch[patterns])

    def estimates(self, values: FloatArray) -> dict[Scorer, Estimate]:
        """Each model's scores and intervals."""
        return self.scorers.estimates(*self.fill(values))

    def distance(self, values: FloatArray) -> FloatArray:
        """From the real wines' centre. A missing value is expected to add 1 to its square."""
        measured = self.scorers.cloud.distance(self.fill(values).values)
        return np.hypot(measured, np.sqrt(np.isnan(values).sum(axis=1)))

    def is_enough(self, values: FloatArray) -> BoolArray:
        """Whether each wine is whole, or has measurements that beat the average wine."""
        patterns = gap_patterns(values)
        return self._table.is_enough[patterns] if patterns.any() else patterns == 0

    def next_measurement(self, values: FloatArray) -> IntArray:
        """The missing one that is expected to narrow each interval most, or −1."""
        patterns = gap_patterns(values)
        return self._table.next_measurement[patterns] if patterns.any() else patterns - 1

    @cached_property
    def _table(self) -> _ByPattern:
        cloud, eye = self.scorers.cloud, np.eye(GAPS.shape[1])
        correlation = cloud.covariance / np.outer(cloud.deviation, cloud.deviation)
        measured = ~GAPS[:, :, None] & ~GAPS[:, None]
        inverse = np.linalg.inv(np.where(measured, correlation + _JITTER * eye, eye))
        weights = correlation @ (inverse * measured)
        told = weights @ correlation  # The covariance of the stand-ins: the whole less Σ.
        slope, curvature = self.scorers.blend.kernel.nearest_quadratic(correlation)
        bent = curvature @ told
        variance = told @ slope @ slope + 2 * np.einsum("pij,pji->p", bent, bent)
        lost = 1 - variance / max(variance[0], _JITTER)
        whole, average = np.mean((self.tasted - self.predicted) ** 2), np.var(self.tasted)
        error = whole + lost * max(average - whole, 0)
        stretch = np.sqrt(error / whole * (1 + _lost_terms() / len(self.tasted)))
        shift = np.trace(bent, axis1=1, axis2=2)
        is_enough = error <= (1 - LEAST_GAIN) ** 2 * average
        stretch[0], is_enough[0] = 1, True
        return _ByPattern(weights, shift[0] - shift, stretch, is_enough, _most_telling(lost))


def _lost_terms() -> FloatArray:
    """Of a full quadratic, by pattern. Each adds 1/n to the leverage, which a stand-in lacks."""
    measured = np.sum(~GAPS, axis=1)
    terms = measured * (measured + 3) / 2
    return terms[0] - terms


def _most_telling(lost: FloatArray) -> IntArray:
    """By pattern, the missing measurement with which the least would be lost."""
    with_each = gap_patterns(np.where(GAPS[:, None] > np.eye(GAPS.shape[1]), np.nan, 0))
    return np.where(GAPS.any(axis=1), np.where(GAPS, lost[with_each], np.inf).argmin(axis=1), -1)
