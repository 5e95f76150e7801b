"""The three models that score a wine, each with its intervals."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from data.arrays import FloatArray
from models.quality.blend import Blend
from models.quality.cloud import Cloud
from models.quality.protocol import rmse
from models.quality.ridge import Equation
from models.quality.uncertainty import Widening, grade_chances


class Kind(StrEnum):
    """Which model is asked."""

    PUBLISHED = "published"
    CROSS_VALIDATED = "cross-validated"
    BEST = "best"

    @property
    def label(self) -> str:
        """Its name in a sentence."""
        return "most accurate model" if self is Kind.BEST else f"{self} equation"


EQUATIONS = (Kind.PUBLISHED, Kind.CROSS_VALIDATED)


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
    equations: dict[Kind, Equation]
    blend: Blend
    widening: Widening
    margins: dict[Kind, float]
    grade_scale: float

    def predict(self, kind: Kind, values: FloatArray) -> FloatArray:
        """Unrounded scores of (n, 11) wines in lab units."""
        if kind is Kind.BEST:
            return self.blend.predict(self.cloud.standardise(values))
        return self.equations[kind].predict(values)

    def reach(self, kind: Kind, values: FloatArray) -> FloatArray:
        """Half the width of each wine's interval."""
        return self.margins[kind] * self._widened(values)

    def estimate(self, kind: Kind, values: FloatArray) -> Estimate:
        """Scores with their intervals, which run past 0 and 10 if the model cannot tell."""
        score, reach = self.predict(kind, values), self.reach(kind, values)
        return Estimate(score, score - reach, score + reach)

    def chances(self, best_scores: FloatArray, values: FloatArray) -> FloatArray:
        """Each grade's probability, (n, 5), given the most accurate model's scores."""
        return grade_chances(best_scores, self.grade_scale * self._widened(values))

    def _widened(self, values: FloatArray) -> FloatArray:
        return self.widening.of_new(self.cloud.standardise(values))
