"""The 14 models of the quality paper's Table 14.

The paper gives no settings, so each model has its library's defaults. Measurements are in lab
units, and standardised for the models that are sensitive to scale.
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier

from data.arrays import FloatArray, IntArray
from data.chemistry import KEYS
from data.dataset import Dataset
from models.family import Fit, Progress
from models.quality.protocol import (
    Split,
    grouped_folds,
    paper_split,
    take,
    twin_groups,
    whole_scores,
)
from models.quality.ridge import Equation
from models.studies.ensemble import ComparisonSettings
from models.studies.ensemble.published import RIDGE, RIDGE_KEYS, TABLE_14
from models.studies.ensemble.results import (
    BASELINE,
    ComparedModel,
    MeanAndInterval,
    ModelRanking,
    Performance,
)
from models.studies.ensemble.validation import held_out, mean_with_interval, require_enough


def _scaled(*steps: Any) -> Any:
    return make_pipeline(StandardScaler(), *steps)


_ESTIMATORS: dict[str, Callable[[int], Any]] = {
    # The default method bins the values, in a way that changes between XGBoost's releases.
    "XGBoost": lambda seed: XGBClassifier(tree_method="exact", random_state=seed, n_jobs=1),
    "Random forest": lambda seed: RandomForestClassifier(random_state=seed),
    "Neural network": lambda seed: _scaled(MLPClassifier(random_state=seed)),
    "SVM": lambda _: _scaled(SVC()),
    "Neighbours, regression": lambda _: _scaled(KNeighborsRegressor()),
    "Logistic regression": lambda _: _scaled(LogisticRegression(max_iter=1000)),
    "Linear regression": lambda _: LinearRegression(),
    "Principal components": lambda _: _scaled(PCA(), LinearRegression()),
    "Partial least squares": lambda _: PLSRegression(),
    "Neighbours, vote": lambda _: _scaled(KNeighborsClassifier()),
    "Lasso": lambda _: _scaled(Lasso()),
    "Elastic net": lambda _: _scaled(ElasticNet()),
    "Naive Bayes": lambda _: GaussianNB(),
    BASELINE: lambda _: DummyClassifier(),
}


def fit(wines: Dataset, settings: ComparisonSettings, progress: Progress) -> Fit[ModelRanking]:
    """Every model and the baseline, on the paper's split and with twins kept in one fold."""
    require_enough(wines)
    scores, groups = wines.labels.astype(float), twin_groups(wines.values)
    repeats = [grouped_folds(wines.values, seed) for seed in range(settings.repeats)]
    names = (*TABLE_14, BASELINE)

    def answer(name: str, fold: Split) -> FloatArray:
        progress(names.index(name) / len(names), f"Cross-validating: {name}")
        return predict(name, wines, fold, settings.seed)

    def compare(name: str) -> ComparedModel:
        answers = np.array([held_out(partial(answer, name), folds) for folds in repeats])
        same_split = on_paper_split(name, wines, settings.seed)
        return ComparedModel(name, same_split, _performance(answers - scores, groups))

    *models, baseline = map(compare, names)
    train, test = paper_split(len(wines), settings.seed)
    twins = int(np.isin(groups[test], groups[train]).sum())
    metrics = {
        "best_accuracy": max(model.twins_together.accuracy.value for model in models),
        "baseline_accuracy": baseline.twins_together.accuracy.value,
    }
    return Fit(ModelRanking(tuple(models), baseline, len(test), twins), metrics)


def on_paper_split(name: str, wines: Dataset, seed: int) -> Performance:
    """One model by the paper's protocol."""
    train, test = paper_split(len(wines), seed)
    errors = predict(name, wines, (train, test), seed) - wines.labels[test].astype(float)
    return _performance(errors, twin_groups(wines.values[test]))


def predict(name: str, wines: Dataset, split: Split, seed: int) -> FloatArray:
    """The whole scores that a model, fitted on a split's training rows, gives its test rows."""
    train, test = split
    training = take(wines, train)
    values, scores = training.values, training.labels
    if name == RIDGE:
        columns = tuple(map(KEYS.index, RIDGE_KEYS))
        equation = Equation.fit(training, 2, 1, columns)
        return whole_scores(equation.predict(wines.values[test]))
    estimator = _ESTIMATORS[name](seed)
    if not is_classifier(estimator):
        return whole_scores(estimator.fit(values, scores).predict(wines.values[test]))
    levels, classes = np.unique(whole_scores(scores), return_inverse=True)
    with warnings.catch_warnings():
        # The network stops after its default 200 epochs, converged or not.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return levels[estimator.fit(values, classes).predict(wines.values[test])]


def _performance(errors: FloatArray, groups: IntArray) -> Performance:
    squared = mean_with_interval(errors**2, groups)
    return Performance(
        accuracy=mean_with_interval((errors == 0).astype(float), groups),
        rmse=MeanAndInterval(squared.value**0.5, squared.low**0.5, squared.high**0.5),
    )
