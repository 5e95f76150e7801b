"""From scikit-learn's and XGBoost's classifiers to ours, and the grids that they are tuned on."""

import itertools
import warnings
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from xgboost import XGBClassifier

from data.arrays import FloatArray, IntArray
from models.colour.svm import GaussianSvm
from models.fit_penalty import penalty_of
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.members import Classifier, Layer, Network, PairwiseSvm, TreeClassifier
from models.training import made_up_wines
from models.trees import Trees

Grid = list[dict[str, list[Any]]]

# The paper names the parameters that it tuned, and gives no values.
GRIDS: dict[str, Grid] = {
    Learner.FOREST: [
        {"n_estimators": [50, 100], "max_depth": [10, 20], "min_samples_split": [2, 5]}
    ],
    Learner.LOGISTIC: [{"C": [0.01, 0.1, 1, 10, 100]}],
    Learner.SVM: [
        {"kernel": ["rbf"], "C": [1, 10], "gamma": [0.1, 0.3, 1]},
        {"kernel": ["linear"], "C": [0.1, 1]},
    ],
    Learner.BOOSTING: [
        {"n_estimators": [50, 100], "learning_rate": [0.1, 0.3], "max_depth": [3, 7]}
    ],
    Learner.STACK: [
        {"hidden_layer_sizes": [(32, 16), (64, 32)], "learning_rate_init": [0.001, 0.01]}
    ],
}


def estimators(seed: int, epochs: int) -> dict[str, Any]:
    """The four members and the network, untuned."""
    return {
        Learner.FOREST: RandomForestClassifier(random_state=seed),
        Learner.LOGISTIC: LogisticRegression(max_iter=1000),
        Learner.SVM: SVC(),
        Learner.BOOSTING: XGBClassifier(random_state=seed, n_jobs=1),
        Learner.STACK: MLPClassifier(max_iter=epochs, n_iter_no_change=epochs, random_state=seed),
    }


def tuned(estimator: Any, candidate: dict[str, Any]) -> Any:
    """A copy with one point of its grid."""
    if isinstance(estimator, LogisticRegression):
        candidate = penalty_of(candidate["C"])
    return clone(estimator).set_params(**candidate)


def fit_classifier(estimator: Any, values: FloatArray, grades: IntArray) -> Classifier:
    """Fit an estimator, and keep what it takes to predict."""
    present, classes = np.unique(grades, return_inverse=True)
    with warnings.catch_warnings():
        # The network stops after its epochs, converged or not.
        warnings.simplefilter("ignore", ConvergenceWarning)
        estimator.fit(values, classes)
    match estimator:
        case LogisticRegression():
            return Network(present, (Layer(estimator.coef_.T, estimator.intercept_),))
        case MLPClassifier():
            return Network(present, tuple(map(Layer, estimator.coefs_, estimator.intercepts_)))
        case SVC():
            return _pairwise(estimator, present)
    trees = Trees.from_estimator(estimator, made_up_wines(values))
    return TreeClassifier(present, trees, estimator.feature_importances_.astype(float))


def _pairwise(svm: SVC, grades: IntArray) -> PairwiseSvm:
    """Unpack libsvm's coefficients into a column for each pair of grades."""
    centres = svm.support_vectors_
    owner = np.repeat(np.arange(len(grades)), svm.n_support_)
    weights = np.column_stack(
        [
            (owner == first) * svm.dual_coef_[second - 1]
            + (owner == second) * svm.dual_coef_[first]
            for first, second in itertools.combinations(range(len(grades)), 2)
        ]
    )
    sign = -1 if len(grades) == 2 else 1  # scikit-learn turns a binary SVM round.
    weights, intercepts = sign * weights, sign * svm.intercept_
    if svm.kernel == "linear":
        return PairwiseSvm(grades, Layer(centres.T @ weights, intercepts), None)
    zeros = np.zeros(centres.shape[1])
    flat = Layer(np.zeros((len(zeros), len(intercepts))), intercepts)
    return PairwiseSvm(grades, flat, GaussianSvm(zeros, zeros + 1, svm.gamma, centres, weights, 0))
