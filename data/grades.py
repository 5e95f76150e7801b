"""The ensemble paper's five grades. It gives no limits: these reproduce its figures."""

import numpy as np
from numpy.typing import ArrayLike

from data.arrays import IntArray
from data.messages import Coded, say


class Grade(Coded):
    """A band of tasters' scores, from worst to best."""

    INEDIBLE = "inedible"
    BAD = "bad"
    AVERAGE = "average"
    GOOD = "good"
    PERFECT = "perfect"

    @property
    def limits(self) -> tuple[int, int]:
        """The lowest and highest whole score of this grade."""
        return _LIMITS[self]

    @property
    def label(self) -> str:
        """The name with its limits, as in `Average (5–6)`."""
        return say("grade.with_limits", name=self, low=self.limits[0], high=self.limits[1])


GRADES = tuple(Grade)
_LIMITS = dict(zip(GRADES, ((0, 2), (3, 4), (5, 6), (7, 8), (9, 10)), strict=True))
GRADE_EDGES = np.array([grade.limits[0] - 0.5 for grade in GRADES[1:]])
"""The unrounded scores at which one grade gives way to the next."""


def grade_indices(scores: ArrayLike) -> IntArray:
    """Each score's place in `GRADES`. A score between two whole ones counts as the nearer."""
    return np.searchsorted(GRADE_EDGES, np.asarray(scores, dtype=float), side="right")
