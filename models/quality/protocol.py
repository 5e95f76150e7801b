"""The paper's transform, split and metrics, and our folds, which keep duplicate wines together."""

import math

import numpy as np

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset

LOGGED = 7
"""The paper takes ln(1 + x) of this many leading measurements, and scales none."""

_TEST_SHARE = 0.2
Split = tuple[IntArray, IntArray]
"""The rows to train on, and the rows to test on."""


def transform(values: FloatArray) -> FloatArray:
    """Lab units to the paper's, for wines of shape (..., 11)."""
    return np.concatenate([np.log1p(values[..., :LOGGED]), values[..., LOGGED:]], axis=-1)


def untransform(points: FloatArray) -> FloatArray:
    """The paper's units back to lab units."""
    return np.concatenate([np.expm1(points[..., :LOGGED]), points[..., LOGGED:]], axis=-1)


def paper_split(count: int, seed: int = 42) -> Split:
    """The rows that scikit-learn's `train_test_split` gives, in its order."""
    order = np.random.RandomState(seed).permutation(count)
    tested = math.ceil(_TEST_SHARE * count)
    return order[tested:], order[:tested]


def duplicate_groups(values: FloatArray) -> IntArray:
    """A number for each wine, shared by the wines with the same measurements."""
    return np.unique(values, axis=0, return_inverse=True)[1].ravel()


def grouped_folds(values: FloatArray, seed: int, folds: int = 5) -> list[Split]:
    """Shuffled folds that keep duplicate wines together. We report seeds 0 to 4."""
    from sklearn.model_selection import GroupKFold

    splitter = GroupKFold(folds, shuffle=True, random_state=seed)
    return list(splitter.split(values, groups=duplicate_groups(values)))


def whole_scores(predicted: FloatArray) -> FloatArray:
    """Predictions rounded half up, as the paper does before both of its metrics."""
    return np.floor(predicted + 0.5)


def rmse(predicted: FloatArray, scores: FloatArray) -> FloatArray:
    """Root mean squared error over the last axis. The paper's is that of `whole_scores`."""
    return np.sqrt(np.mean((predicted - scores) ** 2, axis=-1))


def accuracy(predicted: FloatArray, scores: FloatArray) -> FloatArray:
    """The share of predictions that round to the tasters' score, over the last axis."""
    return paper_metrics(predicted, scores)[0]


def paper_metrics(predicted: FloatArray, scores: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The paper's accuracy, and its RMSE of rounded predictions, over the last axis."""
    misses, count = whole_scores(predicted) - scores, predicted.shape[-1]
    return (misses == 0).sum(axis=-1) / count, np.sqrt(np.vecdot(misses, misses) / count)


def scored(wines: Dataset) -> Dataset:
    """The wines with their scores as numbers."""
    return Dataset(wines.measurements, wines.values, wines.labels.astype(float))


def distinct(wines: Dataset) -> Dataset:
    """Each wine once, with the mean score of its duplicates."""
    values, groups = np.unique(wines.values, axis=0, return_inverse=True)
    scores = np.bincount(groups.ravel(), wines.labels) / np.bincount(groups.ravel())
    return Dataset(wines.measurements, values, scores)
