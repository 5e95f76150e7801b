"""All that is said of a scored wine: score, interval, grade, rank, causes and cautions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, repeated
from data.chemistry import CHEMISTRY, QUALITY
from data.columnar import Columnar
from data.grades import Grade, grade_indices
from data.messages import Message
from data.wine_quality import WineType
from models.quality.cloud import USUAL
from models.quality.gaps import GapScorer
from models.quality.model import QualityModel
from models.quality.protocol import transform
from models.quality.ridge import Equation
from models.quality.scorers import EQUATIONS, Scorer

HEADLINE_DECIMALS = 1
"""The precision of the score that `/score` leads with, and so of a gain that advice states."""

UNUSUAL = Message("score.unusual", share=USUAL)
TOO_LITTLE = Message("score.too_little")

_SLIGHT_PULL = 0.01


@dataclass(frozen=True, eq=False)
class Scores(Columnar):
    """n wines, scored by our best model, with the 90 % interval for a taster's score.

    `grades` are places in `GRADES`, and `chances` is (n, 5). `pulls` is (n, 11): what each
    measurement adds to the chosen equation's score of the median wine. `next_measurements` would
    narrow each interval most. NaN or −1 stands for what cannot be said: a pull or an equation
    without its measurements, and all but the interval of a wine with too few.
    """

    score: FloatArray
    low: FloatArray
    high: FloatArray
    grades: IntArray
    chances: FloatArray
    ranks: FloatArray
    by_equation: dict[Scorer, FloatArray]
    pulls: FloatArray
    next_measurements: IntArray

    @property
    def are_given(self) -> BoolArray:
        """Which wines have enough measurements for a score."""
        return self.grades >= 0

    @property
    def percentiles(self) -> FloatArray:
        """The whole percent of real wines that each ranks above."""
        return np.floor(100 * self.ranks)

    def strongest_pulls(self, sign: int) -> IntArray:
        """The measurement that pulls each score up (+1) or down (−1) most, or −1 if none does."""
        pulls = np.nan_to_num(sign * self.pulls)
        return np.where(pulls.max(axis=1) >= _SLIGHT_PULL, pulls.argmax(axis=1), -1)


@dataclass(frozen=True, eq=False)
class ScoredWine:
    """One wine for a page. `scores` has its one row, and `remarks` stand beside its score."""

    wine: WineType
    scores: Scores
    stack_grade: Grade | None
    remarks: list[Message]
    missing: list[int]


def score_wines(model: QualityModel, values: FloatArray, kind: Scorer) -> Scores:
    """Score (n, 11) wines in lab units, and explain them by one of the equations.

    A value is NaN where it was not measured.
    """
    scorers, gaps, missing = model.scorers, model.gap_scorer, np.isnan(values)
    filling, is_enough = gaps.fill(values), gaps.is_enough(values)
    estimates = scorers.estimates(*filling)
    best, low, high = np.clip(estimates[Scorer.BEST], *QUALITY.bounds)
    score = np.where(is_enough, best, np.nan)
    lacks = {each: missing[:, scorers.equations[each].columns].any(axis=1) for each in EQUATIONS}
    pulled = pulls(scorers.equations[kind], scorers.cloud.median, filling.values)
    return Scores(
        score=score,
        low=low,
        high=high,
        grades=np.where(is_enough, grade_indices(best), -1),
        chances=scorers.chances(score, filling.values, filling.stretch),
        ranks=np.where(is_enough, model.rank(best), np.nan),
        by_equation={e: np.where(lacks[e], np.nan, estimates[e].score) for e in EQUATIONS},
        pulls=np.where(missing | ~is_enough[:, None], np.nan, pulled),
        next_measurements=gaps.next_measurement(values),
    )


def pulls(equation: Equation, reference: FloatArray, values: FloatArray) -> FloatArray:
    """Each measurement's Shapley share of the gap between the wines' scores and a reference's.

    For a quadratic that is exactly the change in the measurement times the slope halfway.
    """
    start, end = transform(reference), transform(values)
    return (end - start) * equation.quadratic.gradient((start + end) / 2)


def cautions(gaps: GapScorer, values: FloatArray) -> ObjectArray:
    """For each wine, the messages that say why it lies outside the data or has no score."""
    cloud, found = gaps.scorers.cloud, repeated((), len(values))
    for row, at in np.argwhere((values < cloud.low) | (values > cloud.high)).tolist():
        each = CHEMISTRY[at]
        low, high = each.format(cloud.low[at]), f"{each.format(cloud.high[at])} {each.unit}".strip()
        value = round(values[row, at], each.decimals + 1)
        found[row] += (
            Message("score.outside", name=each.message, value=value, low=low, high=high),
        )
    for row in np.flatnonzero(gaps.distance(values) > cloud.radius()).tolist():
        found[row] = found[row] or (UNUSUAL,)
    for row in np.flatnonzero(~gaps.is_enough(values)).tolist():
        found[row] = (TOO_LITTLE, *found[row])
    return found


def is_outside(said: Iterable[Message]) -> bool:
    """Whether a wine's cautions put it outside the data, so that its score cannot be trusted."""
    return any(each.code in ("score.outside", UNUSUAL.code) for each in said)
