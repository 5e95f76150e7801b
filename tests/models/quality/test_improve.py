"""The advice of "Improve my wine", on hundreds of real wines."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor

from data.chemistry import CHEMISTRY, FREE, KEYS, SUGAR, TOTAL, VOLATILE, format_value
from data.wine_quality import WineType, load_wine_quality
from models.quality.improve import improve
from models.quality.scorers import Scorer
from models.quality.scoring import score_wines

USUAL = [VOLATILE, FREE, TOTAL, KEYS.index("sulphates"), KEYS.index("alcohol")]
PH, ALCOHOL = KEYS.index("pH"), KEYS.index("alcohol")


def headlines(model, wines):
    scores = score_wines(model, wines, Scorer.PUBLISHED).score
    return np.array([float(f"{score:.1f}") for score in scores])


def typed_as_printed(wine):
    pairs = zip(CHEMISTRY, wine, strict=True)
    return [each.parse(format_value(each, value)) for each, value in pairs]


def is_past_a_limit(wine_type, wines):
    total, volatile = {"red": (150, 1.2), "white": (200, 1.08)}[wine_type]
    return (wines[:, TOTAL] > total + 50 * (wines[:, SUGAR] >= 5)) | (wines[:, VOLATILE] > volatile)


@pytest.fixture(scope="module", params=list(WineType))
def advised(request, bundles):
    """300 wines at random and up to 40 past a limit, with several gains and sets of locks."""
    wine_type, model = request.param, bundles[request.param].model
    real, random = load_wine_quality(wine_type).values, np.random.default_rng(1)
    wines = np.vstack([random.choice(real, 300), real[is_past_a_limit(wine_type, real)][:40]])
    found = [
        improve(model.gap_scorer, wine_type, wine, range(11) if row % 2 else USUAL, gain)
        for row, (wine, gain) in enumerate(
            zip(wines, np.resize([0.1, 0.3, 0.5, 0.3, 2], len(wines)), strict=True)
        )
    ]
    return wine_type, model, wines, found, np.array([typed_as_printed(f.values) for f in found])


def test_advice_typed_as_printed_raises_the_headline_by_the_stated_gain(advised):
    wine_type, model, wines, found, typed = advised
    gains = headlines(model, typed) - headlines(model, wines)
    assert gains == pytest.approx([each.gain for each in found])
    for each, gain in zip(found, gains, strict=True):
        assert each.reached == (gain > each.wanted - 1e-9)
    changed = ~np.isclose(typed, wines, 1e-5).all(axis=1)
    assert gains[changed & ~is_past_a_limit(wine_type, wines)].min() > 0.09
    assert np.mean([each.reached for each in found if each.wanted <= 0.5]) > 0.75


def test_a_model_that_the_advice_never_saw_agrees_with_it(advised):
    wine_type, _, wines, found, typed = advised
    real = load_wine_quality(wine_type)
    other = HistGradientBoostingRegressor(random_state=0).fit(real.values, real.labels)
    gains = other.predict(typed) - other.predict(wines)
    assert gains.mean() > 0.75 * np.mean([each.gain for each in found])


def test_advice_is_legal_and_spoils_no_wine(advised):
    wine_type, _, wines, found, _ = advised
    aims = np.array([each.values for each in found])
    changes = aims - wines
    assert is_past_a_limit(wine_type, wines).any()
    assert not is_past_a_limit(wine_type, aims).any()
    assert not np.delete(changes[::2], USUAL, axis=1).any()
    assert changes[:, [VOLATILE, SUGAR, KEYS.index("chlorides")]].max() <= 0
    assert np.all(np.minimum(wines[:, FREE], 30) <= aims[:, FREE])
    assert np.all(aims[:, FREE] <= aims[:, TOTAL])
    assert np.all((changes[:, TOTAL] > changes[:, FREE] - 1)[changes[:, FREE] > 0])
    assert np.all(aims[:, PH] <= np.maximum(wines[:, PH], 3.6))
    assert np.abs(changes[:, ALCOHOL]).max() < 1.51


@pytest.mark.parametrize("unlocked", [[], [KEYS.index("density")], [PH]])
def test_advice_says_when_the_gain_is_out_of_reach(model, red, unlocked):
    found = improve(model.gap_scorer, WineType.RED, red.values[0], unlocked, 2)
    assert not found.reached
    assert 0 <= found.gain <= 0.5


def test_a_locked_value_past_its_limit_stays_and_its_limit_is_not_lowered(bundles):
    wine = np.array([6.4, 0.3, 0.3, 5.2, 0.04, 45, 260, 0.9975, 3.25, 0.5, 10.5])
    scorers = bundles[WineType.WHITE].model.gap_scorer
    found = improve(scorers, WineType.WHITE, wine, set(range(11)) - {TOTAL}, 2)
    assert found.gain > 0
    assert found.values[TOTAL] == 260
    assert found.values[SUGAR] >= 5
