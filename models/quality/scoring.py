"""All that is said of a scored wine: score, interval, grade, rank, causes and cautions."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from data.chemistry import CHEMISTRY, QUALITY
from data.grades import grade_indices
from data.messages.numbers import format_percent
from models.quality.cloud import USUAL, Cloud
from models.quality.model import QualityModel
from models.quality.protocol import transform
from models.quality.ridge import Equation
from models.quality.scorers import EQUATIONS, Estimate, Scorer

HEADLINE_DECIMALS = 1
"""The precision of the score that `/score` leads with, and so of a gain that advice states."""

UNUSUAL = (
    "This wine is outside the data: each value occurs in real wines, but together they are more "
    f"unusual than {format_percent(USUAL)} of them. Treat its score as a guess."
)


@dataclass(frozen=True, eq=False)
class Scores:
    """n wines, scored by the most accurate model.

    `grades` are places in `GRADES`, and `chances` is (n, 5). `pulls` is (n, 11): what each
    measurement adds to the chosen equation's score of the median wine.
    """

    estimate: Estimate
    grades: IntArray
    chances: FloatArray
    ranks: FloatArray
    by_equation: dict[Scorer, FloatArray]
    pulls: FloatArray
    warnings: list[list[str]]


def score_wines(model: QualityModel, values: FloatArray, kind: Scorer) -> Scores:
    """Score (n, 11) wines in lab units, and explain them by one of the equations."""
    scorers, estimates = model.scorers, model.scorers.estimates(values)
    estimate = Estimate(*np.clip(estimates[Scorer.BEST], *QUALITY.bounds))
    return Scores(
        estimate=estimate,
        grades=grade_indices(estimate.score),
        chances=scorers.chances(estimate.score, values),
        ranks=model.rank(estimate.score),
        by_equation={each: estimates[each].score for each in EQUATIONS},
        pulls=pulls(scorers.equations[kind], scorers.cloud.median, values),
        warnings=cautions(scorers.cloud, values),
    )


def pulls(equation: Equation, reference: FloatArray, values: FloatArray) -> FloatArray:
    """Each measurement's Shapley share of the gap between the wines' scores and a reference's.

    For a quadratic that is exactly the change in the measurement times the slope halfway.
    """
    start, end = transform(reference), transform(values)
    return (end - start) * equation.quadratic.gradient((start + end) / 2)


def cautions(cloud: Cloud, values: FloatArray) -> list[list[str]]:
    """For each wine, why it lies outside the data, if it does."""
    found: list[list[str]] = [[] for _ in values]
    for column, measurement in enumerate(CHEMISTRY):
        low, high = cloud.low[column], cloud.high[column]
        span = f"{measurement.format(low)} to {measurement.format(high)} {measurement.unit}".strip()
        for row in np.flatnonzero((values[:, column] < low) | (values[:, column] > high)):
            found[row].append(
                f"{measurement.label} of {values[row, column]:g} is outside the data, which runs "
                f"from {span}. Treat the score as a guess."
            )
    for row in np.flatnonzero(cloud.distance(values) > cloud.radius()):
        found[row] = found[row] or [UNUSUAL]
    return found
