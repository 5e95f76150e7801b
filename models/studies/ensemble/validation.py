"""Held-out answers, and how sure a figure computed from them is."""

from collections.abc import Callable, Sequence

import numpy as np

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset
from data.errors import InputError
from data.grades import grade_indices
from models.quality.protocol import Split, twin_groups
from models.studies.ensemble.results import BAD, GOOD, MeanAndInterval

_MIN_WINES, _MIN_WINES_PER_GRADE = 60, 15
_RESAMPLES = 2000


def require_enough(wines: Dataset) -> None:
    """Refuse a table in which some fold could be left with a single grade."""
    rows = np.unique(twin_groups(wines.values), return_index=True)[1]
    if len(rows) < _MIN_WINES:
        raise InputError(
            f"There are {len(rows)} different wines, and this study needs at least {_MIN_WINES}. "
            f"Add {_MIN_WINES - len(rows)} more."
        )
    counts = np.bincount(grade_indices(wines.labels[rows]).clip(BAD, GOOD))
    if np.count_nonzero(counts >= _MIN_WINES_PER_GRADE) < 2:
        raise InputError(
            f"This study needs at least {_MIN_WINES_PER_GRADE} different wines in two of these "
            "bands of scores: up to 4, 5 to 6, and 7 or more. Add wines with other scores."
        )


def held_out(answer: Callable[[Split], np.ndarray], folds: Sequence[Split]) -> np.ndarray:
    """Every wine's answer from the fold that tests it, in the wines' order."""
    tested = np.concatenate([test for _, test in folds])
    return np.concatenate([answer(fold) for fold in folds])[tested.argsort()]


def mean_with_interval(outcomes: FloatArray, groups: IntArray) -> MeanAndInterval:
    """The mean of (n,) or (repeats, n) outcomes, with a percentile bootstrap over the wines.

    Twins share a group and are drawn together, since they are one piece of evidence.
    """
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    sums = np.bincount(groups, np.atleast_2d(outcomes).mean(axis=0))
    random = np.random.default_rng(0)
    draws = (random.integers(len(sums), size=len(sums)) for _ in range(_RESAMPLES))
    low, high = np.percentile([sums[each].sum() / sizes[each].sum() for each in draws], [2.5, 97.5])
    return MeanAndInterval(float(outcomes.mean()), float(low), float(high))
