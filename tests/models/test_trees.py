from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier
from xgboost import XGBClassifier

from data.errors import UnavailableError
from models.trees import Trees

# In tenths, so that many values lie on a threshold, where the libraries' rules differ.
GROWN_ON = np.random.default_rng(0).normal(size=(400, 5)).round(1)
SIGNAL = GROWN_ON @ [1, -1, 0.5, 0, 0] + np.random.default_rng(1).normal(size=400)
ASKED = np.random.default_rng(2).integers(-70, 70, size=(3000, 5)) / 20


def grown(estimator, labels):
    return Trees.from_estimator(estimator.fit(GROWN_ON, labels), GROWN_ON[:5])


@pytest.mark.parametrize("rows", [0, 1, 3000])
def test_a_forest_scores_as_scikit_learn_does(rows):
    forest = ExtraTreesRegressor(30, random_state=0)
    scores = grown(forest, SIGNAL).predict(ASKED[:rows])
    assert scores.shape == (rows, 1)
    assert scores[:, 0] == pytest.approx(forest.predict(ASKED)[:rows], abs=1e-12)


@pytest.mark.parametrize("edges", [[0], [-1, 0, 1]])
@pytest.mark.parametrize(
    "estimator",
    [
        RandomForestClassifier(30, random_state=0),
        XGBClassifier(n_estimators=30, max_depth=9, n_jobs=1),
        XGBClassifier(n_estimators=3, min_child_weight=1000, n_jobs=1),
    ],
    ids=["forest", "booster", "no splits"],
)
def test_probabilities_are_those_of_the_estimator(estimator, edges):
    shares = grown(estimator, np.digitize(SIGNAL, edges)).predict(ASKED)
    expected = estimator.predict_proba(ASKED)[:, -shares.shape[1] :]
    assert shares == pytest.approx(expected, abs=1e-6)


def test_a_value_next_to_a_threshold_goes_to_scikit_learns_side():
    forest = ExtraTreesRegressor(1, random_state=0)
    trees = grown(forest, SIGNAL)
    near = np.random.default_rng(3).choice(forest[0].tree_.threshold, (20_000, 5))
    assert (trees.predict(near)[:, 0] == forest.predict(near)).all()


def test_trees_that_miss_their_probes_give_no_answer():
    trees = grown(ExtraTreesRegressor(3, random_state=0), SIGNAL)
    with pytest.raises(UnavailableError):
        replace(trees, probe_outputs=trees.probe_outputs + 0.01).predict(ASKED)
