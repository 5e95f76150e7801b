"""How far a taster's score may be from a prediction: intervals, and the chance of each grade."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import FloatArray
from data.grades import GRADE_EDGES, grade_indices
from data.messages import say
from models.quality.ridge import Sums, expand

COVERAGE = 0.9
_PENALTY = 10.0  # Keeps the leverage finite when there are hardly more wines than terms.
_SCALES = np.geomspace(0.05, 3, 200)


@dataclass(frozen=True, eq=False)
class Widening:
    """√(1 + h), the factor by which a prediction's error grows away from the data.

    h is the wine's leverage in a quadratic of all eleven standardised measurements. So an odd
    value widens the interval even of an equation that ignores that measurement.
    """

    means: FloatArray
    inverse: FloatArray

    @classmethod
    def fit(cls, standardised: FloatArray) -> Self:
        """From the (n, 11) wines that a model was fitted on."""
        sums = Sums.of(expand(standardised, 2), np.zeros(len(standardised)))
        return cls(sums.means, np.linalg.inv(sums.penalised(_PENALTY)).astype(float))

    def of_new(self, standardised: FloatArray) -> FloatArray:
        """The factor for wines that were not fitted."""
        return np.sqrt(1 + self._leverage(standardised))

    def of_fitted(self, standardised: FloatArray) -> FloatArray:
        """The factor that each fitted wine would have if it had been left out."""
        return 1 / np.sqrt(1 - self._leverage(standardised))

    def _leverage(self, standardised: FloatArray) -> FloatArray:
        centred = expand(standardised, 2) - self.means
        return np.vecdot(centred @ self.inverse, centred)


def fit_margin(left_out: FloatArray, scores: FloatArray, widening: FloatArray) -> float:
    """The half-width, before widening, of the intervals that hold 90 % of unseen wines' scores."""
    return float(np.quantile(np.abs(scores - left_out) / widening, COVERAGE))


def grade_chances(predicted: FloatArray, scales: FloatArray) -> FloatArray:
    """(n, 5) probabilities: a logistic distribution about each prediction, cut at the grades."""
    below = (1 + np.tanh((GRADE_EDGES - predicted[:, None]) / scales[:, None] / 2)) / 2
    return np.diff(below, prepend=0, append=1)


def fit_grade_scale(left_out: FloatArray, scores: FloatArray, widening: FloatArray) -> float:
    """The logistic scale, before widening, under which unseen wines' grades are likeliest."""
    given = np.arange(len(scores)), grade_indices(scores)
    likelihoods = [
        np.log(grade_chances(left_out, scale * widening)[given] + 1e-12).sum() for scale in _SCALES
    ]
    return float(_SCALES[np.argmax(likelihoods)])


def format_range(low: float, high: float) -> str:
    """Write an interval of scores."""
    return say("score.range", low=low, high=high)
