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
from data.combining import subset
from data.dataset import Dataset
from data.messages import Message
from models.family import Fit, Progress
from models.quality.protocol import (
    Split,
    duplicate_groups,
    grouped_folds,
    paper_split,
    scored,
    whole_scores,
)
from models.quality.ridge import Equation
from models.studies.ensemble import ComparisonSettings
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.published import RIDGE_KEYS, TABLE_14
from models.studies.ensemble.results import (
    ComparedModel,
    MeanAndInterval,
    ModelRanking,
    Performance,
)
from models.studies.ensemble.validation import held_out, mean_with_interval


def _scaled(*steps: Any) -> Any:
    return make_pipeline(StandardScaler(), *steps)


_ESTIMATORS: dict[Learner, Callable[[int], Any]] = {
    # The default method bins the values, in a way that changes between XGBoost's releases.
    Learner.XGBOOST: lambda seed: XGBClassifier(tree_method="exact", random_state=seed, n_jobs=1),
    Learner.FOREST: lambda seed: RandomForestClassifier(random_state=seed),
    Learner.NETWORK: lambda seed: _scaled(MLPClassifier(random_state=seed)),
    Learner.SVM: lambda _: _scaled(SVC()),
    Learner.NEIGHBOURS_MEAN: lambda _: _scaled(KNeighborsRegressor()),
    Learner.LOGISTIC: lambda _: _scaled(LogisticRegression(max_iter=1000)),
    Learner.LINEAR: lambda _: LinearRegression(),
    Learner.COMPONENTS: lambda _: _scaled(PCA(), LinearRegression()),
    Learner.PARTIAL_LEAST_SQUARES: lambda _: PLSRegression(),
    Learner.NEIGHBOURS_VOTE: lambda _: _scaled(KNeighborsClassifier()),
    Learner.LASSO: lambda _: _scaled(Lasso()),
    Learner.ELASTIC_NET: lambda _: _scaled(ElasticNet()),
    Learner.NAIVE_BAYES: lambda _: GaussianNB(),
    Learner.BASELINE: lambda _: DummyClassifier(),
}


def fit(wines: Dataset, settings: ComparisonSettings, progress: Progress) -> Fit[ModelRanking]:
    """Every model and the baseline, on the paper's split and with duplicates kept in one fold."""
    scores, groups = wines.labels.astype(float), duplicate_groups(wines.values)
    repeats = [grouped_folds(wines.values, seed) for seed in range(settings.repeats)]
    names = (*TABLE_14, Learner.BASELINE)

    def answer(name: Learner, fold: Split) -> FloatArray:
        progress(names.index(name) / len(names), Message("step.validating", model=name))
        return predict(name, wines, fold, settings.seed)

    def compare(name: Learner) -> ComparedModel:
        answers = np.array([held_out(partial(answer, name), folds) for folds in repeats])
        same_split = on_paper_split(name, wines, settings.seed)
        return ComparedModel(name, same_split, _performance(answers - scores, groups))

    *models, baseline = map(compare, names)
    train, test = paper_split(len(wines), settings.seed)
    duplicates = int(np.isin(groups[test], groups[train]).sum())
    metrics = {
        "best_accuracy": max(model.twins_together.accuracy.value for model in models),
        "baseline_accuracy": baseline.twins_together.accuracy.value,
    }
    return Fit(ModelRanking(tuple(models), baseline, len(test), duplicates), metrics)


def on_paper_split(name: Learner, wines: Dataset, seed: int) -> Performance:
    """One model by the paper's protocol."""
    train, test = paper_split(len(wines), seed)
    errors = predict(name, wines, (train, test), seed) - wines.labels[test].astype(float)
    return _performance(errors, duplicate_groups(wines.values[test]))


def predict(name: Learner, wines: Dataset, split: Split, seed: int) -> FloatArray:
    """The whole scores that a model, fitted on a split's training rows, gives its test rows."""
    train, test = split
    training = subset(scored(wines), train)
    values, scores = training.values, training.labels
    if name == Learner.RIDGE:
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
