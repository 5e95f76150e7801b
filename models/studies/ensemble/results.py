"""What the two studies of quality models found."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset
from data.grades import GRADES, Grade, grade_indices
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.stack import Screen, Stack

BAD, GOOD = GRADES.index(Grade.BAD), GRADES.index(Grade.GOOD)


@dataclass(frozen=True)
class MeanAndInterval:
    """A figure with its 95 % interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Performance:
    """How well whole scores were predicted."""

    accuracy: MeanAndInterval
    rmse: MeanAndInterval


@dataclass(frozen=True)
class ComparedModel:
    """One model on the paper's split, and in folds that keep duplicate wines together."""

    name: Learner
    same_split: Performance
    twins_together: Performance


@dataclass(frozen=True)
class ModelRanking:
    """Table 14 done again. `tested_twins` of the `tested` wines have a duplicate in training."""

    models: tuple[ComparedModel, ...]
    baseline: ComparedModel
    tested: int
    tested_twins: int


@dataclass(frozen=True, eq=False)
class Confusion:
    """Wines by the tasters' grade (rows) and the model's (columns), as a mean over repeats."""

    counts: FloatArray

    @classmethod
    def of(cls, actual: IntArray, answered: IntArray) -> Self:
        """Count answers of shape (n,) or (repeats, n)."""
        size = len(GRADES)
        counts = np.bincount((actual * size + answered).ravel(), minlength=size**2)
        return cls(counts.reshape(size, size) * len(actual) / answered.size)

    def in_three_grades(self) -> Self:
        """As the screen sees it: inedible counts as bad, and perfect as good."""
        merge = np.eye(len(GRADES))[np.arange(len(GRADES)).clip(BAD, GOOD)]
        return type(self)(merge.T @ self.counts @ merge)

    @property
    def wines(self) -> FloatArray:
        """How many wines the tasters gave each grade."""
        return self.counts.sum(axis=1)

    @property
    def called(self) -> FloatArray:
        """How many wines the model gave each grade."""
        return self.counts.sum(axis=0)

    @property
    def found(self) -> FloatArray:
        """How many wines of each grade the model got right."""
        return self.counts.diagonal()

    @property
    def recall(self) -> FloatArray:
        """The share of each grade's wines that was found; NaN for a grade that has none."""
        return self.found / np.where(self.wines > 0, self.wines, np.nan)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the grades that have wines."""
        return float(np.nanmean(self.recall))


@dataclass(frozen=True, eq=False)
class Grading:
    """How well grades were predicted."""

    accuracy: MeanAndInterval
    confusion: Confusion


@dataclass(frozen=True)
class Tuning:
    """A grid search: its grid, the settings that won, and their mean accuracy over the folds."""

    grid: str
    chosen: str
    accuracy: float


@dataclass(frozen=True, eq=False)
class Ensemble:
    """The stack, fitted on the paper's training part, and the screen, fitted on all wines.

    `same_split` and `twins_together` hold each member, the stack and the baseline, by name.
    `screening_by_seed` is the screen's balanced accuracy in each repeat.
    """

    stack: Stack
    tunings: dict[Learner, Tuning]
    same_split: dict[Learner, Grading]
    twins_together: dict[Learner, Grading]
    screen: Screen
    screening: Grading
    screening_by_seed: tuple[float, ...]

    def probe(self, values: FloatArray) -> FloatArray:
        """The outputs of all but the trees, which check themselves when they are first opened."""
        stack = self.stack
        scaled = (values - stack.mean) / stack.scale
        supports = [stack.logistic.support(scaled), stack.svm.support(scaled)]
        stacked = stack.network.support(np.hstack(supports * 2))
        return np.column_stack([*supports, stacked, self.screen.grades(values)])

    def assess(self, wines: Dataset) -> dict[str, float]:
        """The stack's and the screen's metrics on these wines."""
        actual = grade_indices(wines.labels)
        answered = self.stack.grades(wines.values)
        screened = Confusion.of(actual, self.screen.grades(wines.values)).in_three_grades()
        return {
            "stack_accuracy": float(np.mean(answered == actual)),
            "stack_balanced_accuracy": Confusion.of(actual, answered).balanced_accuracy,
            "screen_balanced_accuracy": screened.balanced_accuracy,
        }
