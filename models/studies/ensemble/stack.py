"""The ensemble paper's stack, and our screen. Both take wines of shape (n, 11) in lab units."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from models.quality.protocol import transform
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.members import Network, PairwiseSvm, TreeClassifier

MEMBERS = Learner.FOREST, Learner.LOGISTIC, Learner.SVM, Learner.BOOSTING


@dataclass(frozen=True, eq=False)
class Stack:
    """Four members on standardised measurements, under a network that reads their support."""

    mean: FloatArray
    scale: FloatArray
    forest: TreeClassifier
    logistic: Network
    svm: PairwiseSvm
    boosting: TreeClassifier
    network: Network

    def grades(self, values: FloatArray) -> IntArray:
        """The stack's answer for each wine, as a place in `GRADES`."""
        return self.answers(values)[Learner.STACK]

    def answers(self, values: FloatArray) -> dict[Learner, IntArray]:
        """Each member's grades and the stack's, by name."""
        scaled = (values - self.mean) / self.scale
        members = (self.forest, self.logistic, self.svm, self.boosting)
        supports = [member.support(scaled) for member in members]
        supports.append(self.network.support(np.hstack(supports)))
        return {
            name: support.argmax(axis=1)
            for name, support in zip((*MEMBERS, Learner.STACK), supports, strict=True)
        }


@dataclass(frozen=True, eq=False)
class Screen:
    """Sorts wines into bad, average and good as if the three were equally common.

    That finds most bad wines at the price of many false alarms, so it is never a wine's grade.
    """

    mean: FloatArray
    scale: FloatArray
    logistic: Network

    def grades(self, values: FloatArray) -> IntArray:
        """The screen's answer for each wine, as a place in `GRADES`."""
        return self.logistic.support((transform(values) - self.mean) / self.scale).argmax(axis=1)
