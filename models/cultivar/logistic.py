"""One-vs-rest logistic models, and how they are scored.

Weights are (..., d + 1, K): a column a class, with the biases in the last row.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.messages import Coded
from models.cultivar.split import Split, Wines

ZERO = 1e-10  # The paper counts a smaller weight as zeroed.


class Method(Coded):
    """The paper's three ways to fit, and L2."""

    DESCENT = "descent"
    UNPENALISED = "unpenalised"
    L2 = "l2"
    L1 = "l1"


def log_odds(weights: FloatArray, values: FloatArray) -> FloatArray:
    """z = Xw + b, (..., n, K)."""
    return values @ weights[..., :-1, :] + weights[..., -1:, :]


def losses(weights: FloatArray, wines: Wines) -> FloatArray:
    """Each class's mean cross-entropy, (..., K)."""
    return cross_entropy(log_odds(weights, wines.values), wines.targets)


def cross_entropy(odds: FloatArray, targets: FloatArray) -> FloatArray:
    """The mean of −y ln σ(z) − (1 − y) ln(1 − σ(z)) over wines, in a form with no clipping."""
    against = odds * (1 - 2 * targets)
    return (np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))).mean(axis=-2)


def accuracy(weights: FloatArray, wines: Wines) -> FloatArray:
    """The share of wines whose own class has the highest odds, (...)."""
    return (log_odds(weights, wines.values).argmax(axis=-1) == wines.codes).mean(axis=-1)


def importance(weights: FloatArray) -> FloatArray:
    """Each measurement's |weight|, summed over the classes, (..., d)."""
    return np.abs(weights[..., :-1, :]).sum(axis=-1)


def kept(weights: FloatArray) -> BoolArray:
    """Which measurements each class's model uses, (..., d, K)."""
    return np.abs(weights[..., :-1, :]) > ZERO


@dataclass(frozen=True, eq=False)
class ClassResults:
    """`confusions` is (K, 2, 2), as [[TN, FP], [FN, TP]]. `accuracy` is over all the classes."""

    confusions: IntArray
    accuracy: float

    @classmethod
    def of(cls, weights: FloatArray, wines: Wines) -> Self:
        """Score one model."""
        cells = 2 * wines.targets.astype(int) + (log_odds(weights, wines.values) > 0)
        confusions = np.array([np.bincount(column, minlength=4) for column in cells.T])
        return cls(confusions.reshape(-1, 2, 2), float(accuracy(weights, wines)))

    @property
    def binary_accuracy(self) -> FloatArray:
        """Each class against the rest. The paper's accuracies are the mean of these."""
        return np.trace(self.confusions, axis1=1, axis2=2) / self.confusions.sum(axis=(1, 2))

    @property
    def precision(self) -> FloatArray:
        """TP / (TP + FP), and 0 for a class that is never named."""
        return self._hits_among(self._named)

    @property
    def recall(self) -> FloatArray:
        """TP / (TP + FN)."""
        return self._hits_among(self._present)

    @property
    def f1(self) -> FloatArray:
        """The harmonic mean of precision and recall."""
        return 2 * self._hits_among(self._named + self._present)

    @property
    def _named(self) -> IntArray:
        return self.confusions[:, :, 1].sum(axis=1)

    @property
    def _present(self) -> IntArray:
        return self.confusions[:, 1].sum(axis=1)

    def _hits_among(self, counts: IntArray) -> FloatArray:
        return self.confusions[:, 1, 1] / np.maximum(counts, 1)


@dataclass(frozen=True, eq=False)
class OneVsRest:
    """A fitted model with its scores. `iterations` is the mean over the classes."""

    weights: FloatArray
    train: ClassResults
    test: ClassResults
    iterations: float

    @classmethod
    def scored(cls, weights: FloatArray, iterations: float, split: Split) -> Self:
        """Score weights on both parts of the split that they were fitted on."""
        train, test = ClassResults.of(weights, split.train), ClassResults.of(weights, split.test)
        return cls(weights, train, test, iterations)

    @property
    def ranking(self) -> IntArray:
        """The measurements by summed |weight|, largest first."""
        return np.argsort(-importance(self.weights), kind="stable")

    def strongest(self, cultivar: int, count: int = 3) -> list[int]:
        """One class's measurements of largest |weight|, without any that are zeroed."""
        order = np.argsort(-np.abs(self.weights[:-1, cultivar]), kind="stable")[:count]
        return [int(assay) for assay in order if kept(self.weights)[assay, cultivar]]
