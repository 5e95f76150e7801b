"""Each kind of model, fitted for a whole grid at once with the work that settings share done once.

A learner takes training values and labels, test values and g settings, and gives (g, n) answers.
"""

import itertools
import math
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import sklearn
import xgboost
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from data.arrays import BoolArray, FloatArray
from models.studies.colour.results import Setting

SVM_ITERATIONS = 20_000
"""A quartic kernel on an outlying rosé can keep the solver busy for minutes, to no gain."""
_BOOSTING = {
    "objective": "binary:logistic",
    "subsample": 0.9,
    "colsample_bytree": 0.5,
    "nthread": 1,
}


def logistic(
    train: FloatArray, labels: BoolArray, test: FloatArray, grid: Sequence[Setting]
) -> BoolArray:
    """L2 logistic regression, each fit starting from the one before.

    The paper's C multiplies the loss, so it is given as every wine's weight. scikit-learn's own
    parameter for it differs between its versions.
    """
    model = LogisticRegression(warm_start=True)
    weights = (np.full(len(train), each["C"]) for each in grid)
    return np.array([model.fit(train, labels, each).predict(test) for each in weights])


def svm(
    train: FloatArray, labels: BoolArray, test: FloatArray, grid: Sequence[Setting]
) -> BoolArray:
    """Support vector machines, with each kernel matrix computed once for all its values of C."""
    everyone = np.vstack([train, test])
    products, squared_distances = everyone @ train.T, cdist(everyone, train, "sqeuclidean")
    answers = []
    with (
        sklearn.config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        for shared, penalties in _runs(grid, "C"):
            matrix = _kernel(products, squared_distances, **shared)
            known, unknown = matrix[: len(train)], matrix[len(train) :]
            for penalty in penalties:
                fit = SVC(C=penalty, kernel="precomputed", max_iter=SVM_ITERATIONS).fit(
                    known, labels
                )
                answers.append(unknown[:, fit.support_] @ fit.dual_coef_[0] + fit.intercept_ > 0)
    return np.array(answers)


def boosting(
    train: FloatArray, labels: BoolArray, test: FloatArray, grid: Sequence[Setting]
) -> BoolArray:
    """XGBoost, with the smaller ensembles read off the first trees of the largest."""
    binned = xgboost.QuantileDMatrix(train, labels, nthread=1)
    answers = []
    for shared, sizes in _runs(grid, "n_estimators"):
        booster = xgboost.train(_BOOSTING | shared, binned, max(sizes))
        answers += [booster.inplace_predict(test, iteration_range=(0, n)) > 0.5 for n in sizes]
    return np.array(answers)


def booster(values: FloatArray, labels: BoolArray, setting: Setting) -> Any:
    """One fitted XGBoost classifier."""
    return xgboost.XGBClassifier(**_BOOSTING, **setting).fit(values, labels)


def _kernel(
    products: FloatArray,
    squared_distances: FloatArray,
    kernel: str,
    gamma: float = 1,
    degree: int = 1,
) -> FloatArray:
    """libsvm's kernels. The linear one is the polynomial one at these defaults."""
    if kernel == "rbf":
        return np.exp(-gamma * squared_distances)
    if kernel == "sigmoid":
        return np.tanh(gamma * products)
    return math.prod([gamma * products] * degree, start=np.ones_like(products))


def _runs(grid: Sequence[Setting], varying: str) -> Iterator[tuple[Setting, list[Any]]]:
    """Each run of settings that differ only in `varying`: what they share, and its values."""

    def shared(setting: Setting) -> Setting:
        return {name: value for name, value in setting.items() if name != varying}

    for common, settings in itertools.groupby(grid, shared):
        yield dict(common), [setting[varying] for setting in settings]
