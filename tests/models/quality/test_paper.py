"""The paper's tables, its grid and its wine."""

from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from data.chemistry import FREE, TOTAL, can_exist
from data.combining import subset
from data.errors import InputError
from models.quality.grid import search_grid
from models.quality.paper import publish, trials
from models.quality.papers_wine import papers_wine
from models.quality.protocol import grouped_folds, paper_split, transform, untransform
from models.quality.ridge import EVERY_COLUMN, Equation
from models.quality.scorers import Scorer
from models.quality.subsets import SUBSETS, fold_errors

SEVEN = (0, 3, 5, 6, 8, 9, 10)
# As published, intercept first. Table 11 stops after 32 of its 77 terms.
TABLES = {
    8: """
        16.5244 0.4318 -1.6438 -0.3281 0.0358 -1.9195 0.1374 -0.1773 -13.3040 -0.2703 0.8345
        0.2794
    """,
    9: """
        3.3837 0.3218 -1.5670 -0.2715 -0.0099 -1.2091 0.1447 -0.1817 -0.0101 -0.2875 0.7380
        0.2988
    """,
    11: """
        1.4010 0.1332 -0.1449 0.0107 0.0477 0.0158 0.0512 0.1154 -0.0095 -0.0778 0.1245 0.3976
        -0.3019 -0.3202 0.2113 0.1456 -0.0295 -0.1328 0.0663 0.1104 0.4407 0.1533 -0.0449
        -0.4413 0.1403 -0.2926 0.0417 -0.4266 0.7298 -0.1480 -0.3012 0.0879 -0.0234
    """,
    12: """
        -0.0591 0.0897 0.1011 -0.0101 0.0710 -0.0080 -0.0168 0.8735 -0.1538 0.1669 -0.0790
        -0.0678 0.3872 -0.0335 -0.0356 0.1188 0.2192 -0.1412 -0.0235 0.0508 -0.0894 -0.0580
        0.0005 -0.0591 -0.4979 0.0865 -0.0502 0.4780 -0.3883 -0.0898 -0.3737 0.7016 -0.0998
        -0.6216 0.2689 -0.0046
    """,
}


@pytest.mark.parametrize(
    ("table", "degree", "penalty", "columns"),
    [(8, 1, 0, EVERY_COLUMN), (9, 1, 1, EVERY_COLUMN), (11, 2, 1, EVERY_COLUMN), (12, 2, 1, SEVEN)],
)
def test_published_coefficients_reproduce(red, table, degree, penalty, columns):
    equation = Equation.fit(subset(red, paper_split(len(red))[0]), degree, penalty, columns)
    published = [float(text) for text in TABLES[table].split()]
    ours = [equation.intercept, *equation.coefficients][: len(published)]
    assert ours == pytest.approx(published, abs=5.1e-5)


def test_table_13_reproduces(red):
    found = trials(red, publish(red).equation)
    errors = [0.6731, 0.6801, 0.6778, 0.6614, 0.8023, 0.6778, 0.6801]
    accuracies = [0.5844, 0.5750, 0.5875, 0.6000, 0.5594, 0.5875, 0.6031]
    assert [trial.rounded_rmse for trial in found] == pytest.approx(errors, abs=5e-5)
    assert [trial.accuracy for trial in found] == pytest.approx(accuracies, abs=5e-5)


def test_the_search_picks_the_papers_subset_and_the_bundle_ships_it(red, model):
    published = publish(red)
    assert len(published.accuracies) == 2047
    assert published.equation.columns == SEVEN
    assert np.sum(published.accuracies == published.accuracies.max()) == 3
    shipped, _ = model.equation(Scorer.PUBLISHED)
    assert shipped.coefficients == pytest.approx(published.equation.coefficients, abs=1e-8)


@pytest.mark.parametrize("count", [101, 1599, 4898])
def test_the_split_is_scikit_learns(count):
    expected = train_test_split(np.arange(count), test_size=0.2, random_state=42)
    assert [part.tolist() for part in paper_split(count)] == [part.tolist() for part in expected]


def test_no_tested_wine_has_a_duplicate_in_training(red):
    for train, test in grouped_folds(red.values, seed=3):
        assert not set(map(bytes, red.values[train])) & set(map(bytes, red.values[test]))


def test_cross_validated_subset_errors_are_scikit_learns(red):
    folds, points = grouped_folds(red.values, seed=0), transform(red.values)
    (errors,) = fold_errors(red, folds, [3.0])
    for index in (0, 70, 900, 1700, 2046):
        x, predicted = points[:, SUBSETS[index]], np.empty(len(red))
        for train, test in folds:
            ridge = make_pipeline(PolynomialFeatures(2, include_bias=False), Ridge(3))
            predicted[test] = ridge.fit(x[train], red.labels[train]).predict(x[test])
        assert errors[index] == pytest.approx(np.sqrt(np.mean((predicted - red.labels) ** 2)))


def test_the_grid_of_ten_million_points_reproduces(model):
    equation, cloud = model.equation(Scorer.PUBLISHED)
    found = search_grid(equation, cloud, 10)
    assert (found.points, found.passing, found.possible) == (10**7, 164_411, 71_579)
    closest, highest = equation.predict(np.nan_to_num([found.closest, found.highest]))
    assert closest == pytest.approx(10.0000078, abs=1e-7)
    assert highest == pytest.approx(12.380, abs=5e-4)
    expected = [2.8273, 2.3230, 3.4472, 1.9459, 3.1633, 1.6378, 13.4556]
    assert transform(found.closest)[list(SEVEN)] == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("columns", [(10,), (5, 9), (1, 5, 6), (0, 1, 6, 9, 10), SEVEN])
@pytest.mark.parametrize("target", [0, 5.5, 7, 19])
def test_any_grid_agrees_with_scoring_each_point(red, model, columns, target):
    equation, cloud = Equation.fit(red, 2, 1, columns), model.scorers.cloud
    ticks = np.linspace(transform(cloud.low), transform(cloud.high), 3).T
    points = np.zeros((3 ** len(columns), 11))
    points[:, columns] = list(product(*ticks[list(columns)]))
    wines = untransform(points)
    scores = equation.intercept + equation.features(wines) @ equation.coefficients
    possible = can_exist(wines) | (FREE not in columns or TOTAL not in columns)
    found, over = search_grid(equation, cloud, target, levels=3), scores > target
    assert (found.passing, found.possible) == (over.sum(), (over & possible).sum())
    assert np.nan_to_num(found.highest) == pytest.approx(wines[scores.argmax()])
    if over.any():
        assert np.nan_to_num(found.closest) == pytest.approx(wines[over][scores[over].argmin()])
    else:
        assert found.closest is None


def test_a_grid_past_the_limit_is_refused(model):
    with pytest.raises(InputError, match="2 to 13 levels"):
        search_grid(*model.equation(Scorer.PUBLISHED), 10, levels=14)


def test_the_papers_wine_scores_10_only_if_logged_twice_and_cannot_exist():
    wine = papers_wine()
    scores = wine.score, wine.logged_twice, wine.perturbed
    assert scores == pytest.approx((9.56, 10.00, 10.33), abs=0.01)
    assert wine.completed[[FREE, TOTAL]] == pytest.approx([30.4, 9.6], abs=0.05)
