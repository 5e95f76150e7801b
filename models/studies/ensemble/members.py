"""Classifiers of grades that predict from stored numbers.

Each gives its `support` for every grade, (n, 5), and answers with the grade that has most. Its
`grades` are the places in `GRADES` of those that it was fitted on; the others get no support.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from data.grades import GRADES
from models.colour.svm import GaussianSvm
from models.softmax import softmax
from models.trees import Trees


@dataclass(frozen=True, eq=False)
class Layer:
    """x W + b, from (n, inputs) to (n, outputs)."""

    weights: FloatArray
    biases: FloatArray

    def __call__(self, values: FloatArray) -> FloatArray:
        return values @ self.weights + self.biases


@dataclass(frozen=True, eq=False)
class Network:
    """Dense layers with ReLU between them and softmax after. One layer is logistic regression."""

    grades: IntArray
    layers: tuple[Layer, ...]

    def support(self, values: FloatArray) -> FloatArray:
        """The probability of each grade."""
        for layer in self.layers[:-1]:
            values = layer(values).clip(min=0)
        logits = self.layers[-1](values)
        if logits.shape[1] == 1:  # Of two grades, only the second has a logit.
            logits = np.hstack([np.zeros_like(logits), logits])
        return _for_every_grade(softmax(logits), self.grades)


@dataclass(frozen=True, eq=False)
class TreeClassifier:
    """A forest or a booster. `importance` is each measurement's share of its splits' gain."""

    grades: IntArray
    trees: Trees
    importance: FloatArray

    def support(self, values: FloatArray) -> FloatArray:
        """The probability of each grade."""
        shares = self.trees.predict(values)
        if shares.shape[1] == 1:  # Of two grades, a booster gives only the second.
            shares = np.hstack([1 - shares, shares])
        return _for_every_grade(shares, self.grades)


@dataclass(frozen=True, eq=False)
class PairwiseSvm:
    """One SVM for each pair of grades, which votes for the first where its function is positive.

    The functions are `linear` plus, for a Gaussian SVM, `kernel`, which has a column a pair.
    """

    grades: IntArray
    linear: Layer
    kernel: GaussianSvm | None

    def support(self, values: FloatArray) -> FloatArray:
        """The share of its pairs that each grade wins."""
        wins = self.linear(values) + (self.kernel.decision(values) if self.kernel else 0) > 0
        first, second = np.eye(len(GRADES))[np.array([*itertools.combinations(self.grades, 2)]).T]
        return (wins @ first + ~wins @ second) / (len(self.grades) - 1)


Classifier = Network | TreeClassifier | PairwiseSvm


def _for_every_grade(shares: FloatArray, grades: IntArray) -> FloatArray:
    widened = np.zeros((len(shares), len(GRADES)))
    widened[:, grades] = shares
    return widened
