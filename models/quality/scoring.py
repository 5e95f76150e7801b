"""All that is said of a scored wine: score, interval, grade, rank, causes and cautions."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray, ObjectArray, repeated
from data.chemistry import CHEMISTRY, QUALITY
from data.columnar import Columnar
from data.grades import Grade, grade_indices
from data.messages import Message
from data.wine_quality import WineType
from models.quality.cloud import USUAL, Cloud
from models.quality.model import QualityModel
from models.quality.protocol import transform
from models.quality.ridge import Equation
from models.quality.scorers import EQUATIONS, Scorer

HEADLINE_DECIMALS = 1
"""The precision of the score that `/score` leads with, and so of a gain that advice states."""

UNUSUAL = Message("score.unusual", share=USUAL)

_SLIGHT_PULL = 0.01


@dataclass(frozen=True, eq=False)
class Scores(Columnar):
    """n wines, scored by the most accurate model, with the 90 % interval for a taster's score.

    `grades` are places in `GRADES`, and `chances` is (n, 5). `pulls` is (n, 11): what each
    measurement adds to the chosen equation's score of the median wine.
    """

    score: FloatArray
    low: FloatArray
    high: FloatArray
    grades: IntArray
    chances: FloatArray
    ranks: FloatArray
    by_equation: dict[Scorer, FloatArray]
    pulls: FloatArray

    @property
    def percentiles(self) -> FloatArray:
        """The whole percent of real wines that each ranks above."""
        return np.floor(100 * self.ranks)

    def strongest_pulls(self, sign: int) -> IntArray:
        """The measurement that pulls each score up (+1) or down (−1) most, or −1 if none does."""
        pulls = sign * self.pulls
        return np.where(pulls.max(axis=1) >= _SLIGHT_PULL, pulls.argmax(axis=1), -1)


@dataclass(frozen=True, eq=False)
class ScoredWine:
    """One wine for a page. `scores` has its one row, and `remarks` stand beside its score."""

    wine: WineType
    scores: Scores
    stack_grade: Grade
    remarks: list[Message]


def score_wines(model: QualityModel, values: FloatArray, kind: Scorer) -> Scores:
    """Score (n, 11) wines in lab units, and explain them by one of the equations."""
    scorers, estimates = model.scorers, model.scorers.estimates(values)
    score, low, high = np.clip(estimates[Scorer.BEST], *QUALITY.bounds)
    return Scores(
        score=score,
        low=low,
        high=high,
        grades=grade_indices(score),
        chances=scorers.chances(score, values),
        ranks=model.rank(score),
        by_equation={each: estimates[each].score for each in EQUATIONS},
        pulls=pulls(scorers.equations[kind], scorers.cloud.median, values),
    )


def pulls(equation: Equation, reference: FloatArray, values: FloatArray) -> FloatArray:
    """Each measurement's Shapley share of the gap between the wines' scores and a reference's.

    For a quadratic that is exactly the change in the measurement times the slope halfway.
    """
    start, end = transform(reference), transform(values)
    return (end - start) * equation.quadratic.gradient((start + end) / 2)


def cautions(cloud: Cloud, values: FloatArray) -> ObjectArray:
    """For each wine, the messages that say why it lies outside the data, if it does."""
    found = repeated((), len(values))
    for row, at in np.argwhere((values < cloud.low) | (values > cloud.high)).tolist():
        each = CHEMISTRY[at]
        low, high = each.format(cloud.low[at]), f"{each.format(cloud.high[at])} {each.unit}".strip()
        value = values[row, at]
        found[row] += (Message("score.outside", name=each.label, value=value, low=low, high=high),)
    for row in np.flatnonzero(cloud.distance(values) > cloud.radius()).tolist():
        found[row] = found[row] or (UNUSUAL,)
    return found
