import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler

from data.grades import grade_indices
from data.wine_quality import WineType, load_wine_quality
from models.family import no_progress
from models.studies.ensemble import EnsembleSettings
from models.studies.ensemble.fit_members import GRIDS, estimators, fit_classifier
from models.studies.ensemble.fit_stack import fit_stack, published_folds
from models.studies.ensemble.learners import Learner

RED = load_wine_quality(WineType.RED)
VALUES, GRADES = StandardScaler().fit_transform(RED.values), grade_indices(RED.labels)


@pytest.mark.parametrize("lowest", [1, 2], ids=["three grades", "two grades"])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (Learner.FOREST, {"n_estimators": 9}),
        (Learner.BOOSTING, {"n_estimators": 9}),
        (Learner.LOGISTIC, {}),
        (Learner.STACK, {"hidden_layer_sizes": (8, 4)}),
        (Learner.SVM, {"C": 10, "gamma": 0.1}),
        (Learner.SVM, {"kernel": "linear", "class_weight": "balanced"}),
    ],
)
def test_stored_classifier_answers_as_its_library_does(name, settings, lowest):
    grades = GRADES[:400].clip(min=lowest)
    estimator = estimators(seed=0, epochs=20)[name].set_params(**settings)
    support = fit_classifier(estimator, VALUES[:400], grades).support(VALUES[400:])
    assert not support[:, [0, 4]].any()
    if name == Learner.SVM:
        assert (support.argmax(axis=1) == estimator.predict(VALUES[400:]) + lowest).all()
        assert len(set(support.argmax(axis=1))) == 4 - lowest
    else:
        expected = estimator.predict_proba(VALUES[400:])
        assert support[:, lowest:4] == pytest.approx(expected, abs=1e-5)


def test_tuning_finds_what_grid_search_cv_finds(monkeypatch):
    for name in (Learner.FOREST, Learner.BOOSTING):
        monkeypatch.setitem(GRIDS, name, [{"n_estimators": [2]}])
    values, grades = RED.values[:300], GRADES[:300]
    settings = EnsembleSettings(epochs=1)
    _, tunings = fit_stack(values, grades, published_folds(grades, 5), settings, no_progress)
    for name in (Learner.LOGISTIC, Learner.SVM):
        estimator = clone(estimators(5, 1)[name])
        by_alpha = [{"alpha": [100, 10, 1, 0.1, 0.01]}]
        search = GridSearchCV(estimator, by_alpha if hasattr(estimator, "alpha") else GRIDS[name])
        search.fit(StandardScaler().fit_transform(values), grades)
        assert tunings[name].accuracy == pytest.approx(search.best_score_)
        best = search.best_params_.get("C") or 1 / search.best_params_["alpha"]
        assert tunings[name].chosen.split(";")[0] == f"C {best:g}"
