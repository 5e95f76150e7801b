"""The paper's tables, from a fresh fit and from the shipped bundle."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_wine

from data.cultivar_wines import ASSAYS, cultivar_wines
from models.cultivar import fit_assays, fit_logistic
from models.cultivar.descent import Recipe, descend
from models.cultivar.logistic import Method, importance, kept, log_odds, losses
from models.cultivar.model import papers_five
from models.cultivar.split import Split

KEYS = np.array([each.key for each in ASSAYS])


@pytest.fixture(scope="module", params=["fresh", "shipped"])
def fits(request, split, shipped):
    if request.param == "shipped":
        return shipped.model.fits
    return {method: fit_logistic.fit_method(split, method) for method in Method}


def test_the_wines_are_scikit_learns(wines, shipped):
    assert np.array_equal(wines.values, load_wine().data)
    assert np.array_equal(wines.codes, load_wine().target)
    assert shipped.manifest.data_digest == cultivar_wines().digest


def test_losses_at_the_last_recorded_step(split):
    weights = descend(split.train, Recipe(steps=9900)).weights
    assert losses(weights[0], split.train) == pytest.approx(np.log(2))
    assert losses(weights[-1], split.train) == pytest.approx([0.3664, 0.4129, 0.3498], abs=5e-5)


@pytest.mark.parametrize(
    ("method", "train", "test"),
    [
        (Method.DESCENT, [92.96, 96.48, 92.96], [97.22, 94.44, 86.11]),
        (Method.UNPENALISED, [100, 100, 100], [97.22, 97.22, 100]),
        (Method.L1, [97.18, 95.77, 98.59], [94.44, 88.89, 97.22]),
    ],
)
def test_table_2_accuracies(fits, method, train, test):
    assert 100 * fits[method].train.binary_accuracy == pytest.approx(train, abs=0.005)
    assert 100 * fits[method].test.binary_accuracy == pytest.approx(test, abs=0.005)


def test_table_3_top_three(fits):
    fit = fits[Method.UNPENALISED]
    assert [{KEYS[a]: fit.weights[a, k] for a in fit.strongest(k)} for k in range(3)] == [
        pytest.approx(published, abs=0.01)
        for published in (
            {"alcalinity_of_ash": -6.71, "proline": 6.55, "flavanoids": 5.66},
            {"colour_intensity": -16.50, "proline": -15.49, "ash": -8.20},
            {"colour_intensity": 7.02, "flavanoids": -5.22, "od280_od315": -3.50},
        )
    ]


def test_table_4_kept_features_whose_union_is_nine(fits):
    weights = fits[Method.L1].weights
    assert [set(KEYS[column]) for column in kept(weights).T] == [
        {"proline", "flavanoids", "alcohol", "alcalinity_of_ash"},
        {"colour_intensity", "alcohol", "proline", "ash", "malic_acid", "hue"},
        {"flavanoids", "colour_intensity", "od280_od315", "hue", "malic_acid"},
    ]
    assert np.abs(weights[:-1]).max(axis=0) == pytest.approx([1.35, 0.89, 0.74], abs=0.005)
    assert kept(weights).any(axis=1).sum() == 9


def test_table_5_ranking_in_which_the_five_are_not_the_top_five(fits):
    fit = fits[Method.UNPENALISED]
    sums = importance(fit.weights)[fit.ranking]
    published = [
        23.83,
        22.16,
        13.82,
        13.45,
        12.83,
        12.50,
        10.30,
        9.83,
        8.77,
        8.15,
        7.57,
        3.23,
        2.49,
    ]
    assert sums[:10] == pytest.approx(published[:10], abs=0.005)
    assert sums[10:] == pytest.approx(published[10:], abs=0.3)  # The paper's last three are off.
    assert list(KEYS[fit.ranking[10:]]) == ["nonflavanoid_phenols", "total_phenols", "magnesium"]
    assert list(np.flatnonzero(np.isin(fit.ranking, papers_five(ASSAYS))) + 1) == [1, 2, 3, 5, 7]


def test_scores_agree_with_scikit_learns(fits, split):
    truth = split.test.targets
    for fit in fits.values():
        odds = log_odds(fit.weights, split.test.values)
        scores, said = fit.test, odds > 0
        assert np.array_equal(scores.confusions, metrics.multilabel_confusion_matrix(truth, said))
        expected = metrics.precision_recall_fscore_support(truth, said, average=None)[:3]
        assert np.allclose([scores.precision, scores.recall, scores.f1], expected)
        assert scores.accuracy == metrics.accuracy_score(split.test.codes, odds.argmax(axis=1))


def test_unpenalised_sizes_depend_on_when_the_solver_stops(split):
    sizes = list(fit_logistic.largest_by_tolerance(split).values())
    assert sizes == pytest.approx([8.5, 16.5, 39.0], rel=0.03)


def test_the_five_and_the_thirteen_cross_validated(wines, shipped):
    folds = [Split.of(wines, rows).standardised() for rows in fit_assays.fold_rows(wines)]
    five = fit_logistic.logistic_accuracy(folds, papers_five(ASSAYS))
    assert five == pytest.approx(0.969, abs=5e-4)
    assert shipped.model.logistic_accuracy == pytest.approx({"five": five, "all": 0.984}, abs=5e-4)


def test_the_path_runs_from_nothing_kept_through_the_papers_model(shipped):
    path, papers = shipped.model.path, shipped.model.fits[Method.L1]
    assert not kept(path.l1[0].weights).any()
    assert kept(path.l2).all()
    assert np.allclose(path.l1[path.nearest(0.1)].weights, papers.weights)


def test_bootstrap_intervals_hold_the_penalised_weights(shipped):
    weights, stability = shipped.model.fits[Method.L2].weights, shipped.model.stability[Method.L2]
    assert ((stability.low < weights[:-1]) & (weights[:-1] < stability.high)).all()
