"""The three models that score a wine, each with its intervals."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from data.arrays import FloatArray
from data.messages import Coded
from models.quality.cloud import Cloud
from models.quality.headline import HeadlineModel
from models.quality.protocol import rmse
from models.quality.ridge import Equation
from models.quality.uncertainty import Widening, grade_chances


class Scorer(Coded):
    """Which model is asked."""

    PUBLISHED = "published"
    CROSS_VALIDATED = "cross-validated"
    BEST = "best"


EQUATIONS = (Scorer.PUBLISHED, Scorer.CROSS_VALIDATED)


class Estimate(NamedTuple):
    """Scores with their 90 % intervals for a taster's score, each of shape (n,)."""

    score: FloatArray
    low: FloatArray
    high: FloatArray

    def rmse(self, scores: FloatArray) -> float:
        """The root mean squared error, against the tasters' scores."""
        return float(rmse(self.score, scores).mean())

    def coverage(self, scores: FloatArray) -> float:
        """The share of the tasters' scores that lie in their intervals."""
        return float(((self.low <= scores) & (scores <= self.high)).mean())


@dataclass(frozen=True, eq=False)
class Scorers:
    """The fitted models. `margins` and `grade_scale` hold among the wines, before any widening."""

    cloud: Cloud
    equations: dict[Scorer, Equation]
    blend: HeadlineModel
    widening: Widening
    margins: dict[Scorer, float]
    grade_scale: float

    def estimates(
        self, values: FloatArray, shift: FloatArray | float = 0, stretch: FloatArray | float = 1
    ) -> dict[Scorer, Estimate]:
        """Each model's scores and intervals, which run past 0 and 10 if it cannot tell.

        Leverage assumes that an equation's shape is right, and far from the data it is not. So
        every interval is stretched to hold our best model's score. `shift` and `stretch`
        allow for missing measurements, as a `Filling` has them.
        """
        standardised = self.cloud.standardise(values)
        best = self.blend.predict(standardised) + shift
        widened = self.widening.of_new(standardised) * stretch
        scores = {kind: equation.predict(values) for kind, equation in self.equations.items()}
        return {
            kind: Estimate(
                score,
                np.minimum(score - self.margins[kind] * widened, best),
                np.maximum(score + self.margins[kind] * widened, best),
            )
            for kind, score in (scores | {Scorer.BEST: best}).items()
        }

    def chances(
        self, best_scores: FloatArray, values: FloatArray, stretch: FloatArray | float = 1
    ) -> FloatArray:
        """Each grade's probability, (n, 5), given our best model's scores."""
        widened = self.widening.of_new(self.cloud.standardise(values)) * stretch
        return grade_chances(best_scores, self.grade_scale * widened)
