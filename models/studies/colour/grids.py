"""The paper's grids. For the SVM it gives only ranges, so those steps are ours."""

import itertools
from collections.abc import Iterable

import numpy as np

from models.studies.colour.results import Pipeline, Setting

PENALTIES = (1, 6, 11, 21, 31, 50)
LAB_GAMMAS = (0.01, 0.1, 0.3, 0.5, 0.8, 0.9)
SPECTRAL_GAMMAS = (0.001, 0.003, 0.005, 0.007, 0.009)


def _product(**choices: Iterable[object]) -> tuple[Setting, ...]:
    combinations = itertools.product(*choices.values())
    return tuple(dict(zip(choices, values, strict=True)) for values in combinations)


def _svm(gammas: Iterable[float]) -> tuple[Setting, ...]:
    """C varies fastest, so that neighbours share a kernel matrix."""
    return (
        *_product(kernel=["linear"], C=PENALTIES),
        *_product(kernel=["poly"], degree=(2, 3, 4), gamma=gammas, C=PENALTIES),
        *_product(kernel=["rbf", "sigmoid"], gamma=gammas, C=PENALTIES),
    )


GRIDS = {
    # Fifty steps from 1e-4 to 1e4 include the paper's C = 11.51.
    Pipeline.LOGISTIC: _product(C=np.logspace(-4, 4, 50).tolist()),
    Pipeline.SVM: _svm(LAB_GAMMAS),
    Pipeline.SPECTRAL_SVM: _svm(SPECTRAL_GAMMAS),
    # The number of trees varies fastest, so that neighbours share one fit.
    Pipeline.BOOSTING: _product(
        max_depth=(1, 2, 3),
        learning_rate=(0.01, 0.05, 0.1),
        gamma=(0, 0.25, 1),
        reg_lambda=(0, 1, 10),
        scale_pos_weight=(1, 3, 5),
        n_estimators=(1, 10, 25),
    ),
}

PUBLISHED: dict[Pipeline, Setting] = {
    Pipeline.LOGISTIC: {"C": 11.51},
    Pipeline.SVM: {"kernel": "rbf", "gamma": 0.8, "C": 21},
    Pipeline.SPECTRAL_SVM: {"kernel": "rbf", "gamma": 0.005, "C": 1},
}
"""The settings that the paper chose, where it gives all of them."""
