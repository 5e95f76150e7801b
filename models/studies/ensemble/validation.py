"""Held-out answers, and how sure a figure computed from them is."""

from collections.abc import Callable, Sequence

import numpy as np

from data.arrays import FloatArray, IntArray
from models.quality.protocol import Split
from models.studies.ensemble.results import MeanAndInterval

_RESAMPLES = 2000


def held_out(answer: Callable[[Split], np.ndarray], folds: Sequence[Split]) -> np.ndarray:
    """Every wine's answer from the fold that tests it, in the wines' order."""
    tested = np.concatenate([test for _, test in folds])
    return np.concatenate([answer(fold) for fold in folds])[tested.argsort()]


def mean_with_interval(outcomes: FloatArray, groups: IntArray) -> MeanAndInterval:
    """The mean of (n,) or (repeats, n) outcomes, with a percentile bootstrap over the wines.

    Duplicates share a group and are drawn together, since they are one piece of evidence.
    """
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    sums = np.bincount(groups, np.atleast_2d(outcomes).mean(axis=0))
    random = np.random.default_rng(0)
    draws = (random.integers(len(sums), size=len(sums)) for _ in range(_RESAMPLES))
    low, high = np.percentile([sums[each].sum() / sizes[each].sum() for each in draws], [2.5, 97.5])
    return MeanAndInterval(float(outcomes.mean()), float(low), float(high))
