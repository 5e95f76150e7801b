from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from benchmarks.cultivar import algorithm_1
from data.errors import InputError
from models.cultivar import reference
from models.cultivar.descent import Optimiser, Penalty, Recipe, descend
from models.cultivar.logistic import kept, losses
from models.cultivar.split import Wines
from models.fit_penalty import penalty_of


def solved(wines, strength, **options):
    """scikit-learn's weights for the same objective, whose C is 1 / (nλ)."""
    options |= penalty_of(1 / (len(wines) * strength))
    fits = [
        LogisticRegression(tol=1e-9, max_iter=5000, **options).fit(wines.values, y)
        for y in wines.targets.T
    ]
    return np.column_stack([np.append(fit.coef_, fit.intercept_) for fit in fits])


@given(st.integers(0, 1000), st.integers(2, 6), st.integers(1, 8), st.floats(1e-4, 1))
def test_batch_descent_is_algorithm_1_for_any_table(seed, classes, columns, rate):
    random = np.random.default_rng(seed)
    wines = Wines(random.normal(size=(20, columns)), random.integers(classes, size=20), classes)
    printed = [algorithm_1(wines.values, y, rate, 10)[0] for y in wines.targets.T]
    assert np.allclose(descend(wines, Recipe(rate, 10)).weights[-1].T, printed, atol=1e-12)


@pytest.mark.parametrize("optimiser", Optimiser)
@pytest.mark.parametrize("penalty", Penalty)
def test_every_descent_is_the_plain_reference_step_for_step(split, optimiser, penalty):
    wines, recipe = split.train, Recipe(0.05, 30, optimiser, penalty, 0.2, spread=0.5, seed=3)
    expected = list(reference.descend(wines.values, wines.targets, **asdict(recipe)))
    weights = descend(wines, recipe, range(30)).weights
    np.testing.assert_allclose(weights, expected, atol=1e-9)
    plain_loss = reference.loss(weights[-1], wines.values, wines.targets)
    assert losses(weights[-1], wines) == pytest.approx(plain_loss)


def test_loss_is_cross_entropy(split):
    wines, weights = split.test, np.random.default_rng(0).normal(size=(14, 3))
    chances = 1 / (1 + np.exp(-wines.values @ weights[:-1] - weights[-1]))
    assert losses(weights, wines) == pytest.approx(list(map(log_loss, wines.targets.T, chances.T)))


@pytest.mark.parametrize(
    ("optimiser", "rate", "tolerance"),
    [
        ("batch", 0.5, 1e-5),
        ("momentum", 0.1, 1e-5),
        ("adam", 0.005, 5e-3),
        ("mini-batch", 0.02, 0.03),
    ],
)
def test_every_optimiser_reaches_scikit_learns_l2_optimum(split, optimiser, rate, tolerance):
    recipe = Recipe(rate, 4000, Optimiser(optimiser), Penalty.L2, 0.1, spread=1)
    weights = descend(split.train, recipe).weights[-1]
    assert weights == pytest.approx(solved(split.train, 0.1), abs=tolerance)


def test_l1_reaches_scikit_learns_optimum_with_exact_zeros_in_batch(split):
    expected = solved(split.train, 0.05, l1_ratio=1, solver="saga", random_state=0)
    weights = descend(split.train, Recipe(1, 3000, penalty=Penalty.L1, strength=0.05)).weights[-1]
    assert weights == pytest.approx(expected, abs=1e-4)
    assert np.array_equal(kept(weights), kept(expected))
    for optimiser in (Optimiser.MOMENTUM, Optimiser.ADAM):
        recipe = Recipe(0.01, 5000, optimiser, Penalty.L1, 0.05)
        assert descend(split.train, recipe).weights[-1] == pytest.approx(expected, abs=0.03)


def test_adams_first_step_is_the_rate(split):
    weights = descend(split.train, Recipe(0.01, 1, Optimiser.ADAM)).weights[-1]
    assert np.abs(weights) == pytest.approx(0.01, rel=1e-4)


@pytest.mark.parametrize("rate", [0.002, 10])
def test_a_large_rate_alone_does_not_diverge(split, rate):
    weights = descend(split.train, Recipe(rate, 2000)).weights[-1]
    assert losses(weights, split.train).max() < 0.25


def test_a_seed_repeats_its_run_and_another_does_not(split):
    first, again, other = (
        descend(split.train, Recipe(0.1, 20, Optimiser.MINI_BATCH, seed=seed)).weights
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_a_run_is_bounded_in_steps():
    with pytest.raises(InputError, match="100,000"):
        Recipe(steps=100_001)
