"""Ridge equations of degree 2 on each of the 2,047 subsets of the measurements.

A subset's normal equations are a block of the full ones, so the wines are summed only once.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset
from models.quality.protocol import Split, paper_metrics, transform
from models.quality.ridge import EVERY_COLUMN, Sums, expand, monomials

_SIZES = range(1, len(EVERY_COLUMN) + 1)
SUBSETS = tuple(subset for size in _SIZES for subset in combinations(EVERY_COLUMN, size))
SIZES = np.array([len(subset) for subset in SUBSETS])
_AT_ONCE = 64  # Subsets whose predictions fit in the processor's cache together.


def solve_subsets(sums: Sums, penalty: float) -> FloatArray:
    """Every subset's coefficients, (2047, 77), with zeros for the terms that it lacks."""
    system = sums.penalised(penalty).ravel()
    coefficients = np.zeros((len(SUBSETS), len(sums.moments)))
    for rows, terms, cells in _blocks():
        solved = np.linalg.solve(system.take(cells), sums.moments[terms, None])
        coefficients[rows, terms] = solved[..., 0]
    return coefficients


def split_scores(wines: Dataset, split: Split, penalty: float) -> tuple[FloatArray, FloatArray]:
    """As published: each subset's accuracy and rounded RMSE on the test part of one split."""
    train, test = split
    features, scores = expand(transform(wines.values), 2), wines.labels.astype(float)
    sums = Sums.of(features[train], scores[train])
    coefficients, tested = solve_subsets(sums, penalty), (features[test] - sums.means).T
    metrics = []
    for start in range(0, len(SUBSETS), _AT_ONCE):
        predicted = coefficients[start : start + _AT_ONCE] @ tested + sums.mean_score
        metrics.append(paper_metrics(predicted, scores[test]))
    accuracies, errors = np.hstack(metrics)
    return accuracies, errors


def fold_errors(wines: Dataset, folds: Sequence[Split], penalties: Sequence[float]) -> FloatArray:
    """Each subset's unrounded RMSE over the folds, (penalties, 2047)."""
    features, scores = expand(transform(wines.values), 2), wines.labels
    squares = np.zeros((len(penalties), len(SUBSETS)))
    for train, test in folds:
        sums = Sums.of(features[train], scores[train])
        x, y = features[test] - sums.means, scores[test] - sums.mean_score
        gram, moments = x.T @ x, x.T @ y
        for row, penalty in zip(squares, penalties, strict=True):
            w = solve_subsets(sums, penalty)
            row += y @ y + np.sum((w @ gram - 2 * moments) * w, axis=1)
    return np.sqrt(squares / sum(len(test) for _, test in folds))


@cache
def _blocks() -> list[tuple[IntArray, IntArray, IntArray]]:
    """For a few subsets of one size at a time: their rows, their terms, their cells of XᵀX."""
    place = {term: index for index, term in enumerate(monomials(len(EVERY_COLUMN), 2))}
    blocks = []
    for size in _SIZES:
        rows = np.flatnonzero(size == SIZES)
        for part in np.array_split(rows, len(rows) // _AT_ONCE + 1):
            terms = np.array(
                [
                    [place[tuple(SUBSETS[row][i] for i in term)] for term in monomials(size, 2)]
                    for row in part
                ]
            )
            blocks.append((part[:, None], terms, terms[:, :, None] * len(place) + terms[:, None]))
    return blocks
