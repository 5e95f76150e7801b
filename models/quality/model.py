"""Everything that the quality pages know about one type of wine."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from data.arrays import FloatArray
from data.chemistry import VOLATILE
from data.dataset import Dataset
from models.quality.cloud import Cloud
from models.quality.gaps import GapScorer
from models.quality.panels import Panel, PanelRecord
from models.quality.paper import Table13Row
from models.quality.protocol import accuracy
from models.quality.ridge import Equation
from models.quality.scorers import Estimate, Scorer, Scorers

PENALTY_STEPS = np.linspace(-3, 4, 29)
"""The powers of ten by which an equation's own penalty is multiplied, to see what it does."""


@dataclass(frozen=True, eq=False)
class Record:
    """How a model did on wines that it had not seen, with duplicates kept in one fold.

    `predicted` and `residuals` are those of the first repeat, in order of prediction.
    """

    rmse: float
    coverage: float
    predicted: FloatArray
    residuals: FloatArray


@dataclass(frozen=True, eq=False)
class Background:
    """An equation's wines, and how its rivals did.

    `subset_errors` follows `SUBSETS`, and so does `subset_accuracies`, by which the paper chose.
    `penalty_errors` is the cross-validated RMSE at each of `PENALTY_STEPS`.
    """

    cloud: Cloud
    subset_errors: FloatArray
    subset_accuracies: FloatArray | None
    penalty_errors: FloatArray


@dataclass(frozen=True, eq=False)
class QualityModel:
    """The scorers of one type of wine, and the evidence for them. Older ones have no `panels`."""

    scorers: Scorers
    records: dict[Scorer, Record]
    backgrounds: dict[Scorer, Background]
    trials: tuple[Table13Row, ...]
    top_score: float
    panels: dict[Panel, PanelRecord] = field(default_factory=dict)

    @cached_property
    def gap_scorer(self) -> GapScorer:
        """The scorers, for wines that may lack measurements."""
        record = self.records[Scorer.BEST]
        return GapScorer(self.scorers, record.predicted, record.predicted + record.residuals)

    @property
    def usual_volatile(self) -> float:
        """The volatile acidity that total acidity is taken to hold, where only that is given."""
        return float(self.scorers.cloud.median[VOLATILE])

    def equation(self, kind: Scorer) -> tuple[Equation, Cloud]:
        """One of the two equations, and the wines that it was fitted on."""
        return self.scorers.equations[kind], self.backgrounds[kind].cloud

    def rank(self, best_scores: FloatArray) -> FloatArray:
        """The share of real wines whose own cross-validated prediction is lower."""
        others = self.records[Scorer.BEST].predicted
        return np.searchsorted(others, best_scores) / len(others)

    def probe(self, values: FloatArray) -> FloatArray:
        """All but the forest, which checks itself when it is first opened."""
        scorers = self.scorers
        smooth = scorers.blend.kernel.predict(scorers.cloud.standardise(values))
        return np.column_stack(
            [
                smooth,
                *(np.full(len(values), margin) for margin in scorers.margins.values()),
                scorers.chances(smooth, values),
                *(equation.predict(values) for equation in scorers.equations.values()),
                *(each.cloud.distance(values) for each in self.backgrounds.values()),
            ]
        )

    def assess(self, wines: Dataset) -> dict[str, float]:
        """The `metrics` on scored wines."""
        return metrics(self.scorers.estimates(wines.values), wines.labels.astype(float))


def metrics(estimates: Mapping[Scorer, Estimate], scores: FloatArray) -> dict[str, float]:
    """Our best model's RMSE, accuracy and coverage, and each equation's RMSE.

    Estimates of shape (repeats, n) give the mean over the repeats.
    """
    best = estimates[Scorer.BEST]
    return {
        "rmse": best.rmse(scores),
        "accuracy": float(accuracy(best.score, scores).mean()),
        "coverage": best.coverage(scores),
        "cross_validated_equation_rmse": estimates[Scorer.CROSS_VALIDATED].rmse(scores),
        "published_equation_rmse": estimates[Scorer.PUBLISHED].rmse(scores),
    }
