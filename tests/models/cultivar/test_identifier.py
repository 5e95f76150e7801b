import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from models.cultivar import fit_assays
from models.cultivar.panels import Catalogue
from models.cultivar.split import Split

PANELS = st.sets(st.integers(0, 12), min_size=1).map(sorted)


def only(values, panel):
    return np.where(np.isin(np.arange(values.shape[1]), panel), values, np.nan)


def posterior(identifier, panel, values):
    """Bayes' rule on SciPy's densities. Gives the probabilities and the density."""
    fit, scaled = identifier.gaussians, (values - identifier.centre) / identifier.scale
    joint = [
        count
        * stats.multivariate_normal(mean[panel], cov[np.ix_(panel, panel)]).pdf(scaled[:, panel])
        for count, mean, cov in zip(fit.counts, fit.means, fit.covariances, strict=True)
    ]
    return np.transpose(joint / np.sum(joint, axis=0)), np.sum(joint, axis=0)


@given(PANELS)
def test_any_panel_gives_bayes_probabilities(shipped, wines, panel):
    identifier, values = shipped.model.identifier, wines.values[::20]
    found = identifier.examine(only(values, panel)).probabilities
    assert np.allclose(found, posterior(identifier, panel, values)[0])


def test_expected_information_is_the_expected_fall_in_entropy(shipped):
    identifier, wine = shipped.model.identifier, only(np.full((1, 13), 2.6), [6])
    findings = identifier.examine(wine)
    futures = np.tile(wine, (2000, 1))
    futures[:, 12] = np.linspace(-500, 2500, 2000)
    chances, density = posterior(identifier, [6, 12], futures)
    after = np.average(stats.entropy(chances, base=2, axis=1), weights=density)
    before = stats.entropy(findings.probabilities[0], base=2)
    assert findings.bits[0, 12] == pytest.approx(before - after, abs=0.005)


def test_a_dear_assay_is_passed_over_and_a_measured_one_never_asked_for(shipped):
    identifier, wine = shipped.model.identifier, only(np.full((1, 13), 2.6), [6])
    assert identifier.examine(wine).next_assay == [12]
    assert identifier.examine(wine, np.where(np.arange(13) == 12, 100, 10)).next_assay == [0]
    assert identifier.examine(wine, np.where(np.arange(13) == 6, 0, 10)).next_assay == [12]


def test_adaptive_testing_names_96_9_percent_in_under_2_5_assays_as_the_bundle_says(wines, shipped):
    """That misses the target of 97 %, which is met only if no wine may be called unlike all."""
    metrics = fit_assays.identifier_metrics(wines, fit_assays.fold_rows(wines), lambda share: None)
    assert metrics["adaptive_likeliest"] >= 0.97
    assert metrics["adaptive_accuracy"] == pytest.approx(0.969, abs=5e-4)
    assert metrics["adaptive_assays"] <= 2.5
    assert metrics["called_unlike"] < 0.01
    assert shipped.manifest.metrics == pytest.approx(metrics)


@pytest.mark.parametrize(
    "values",
    [
        dict.fromkeys(range(13), 0),
        {0: 5},
        {12: 1e308},
        {6: 0.5, 12: 1600},  # Barbera's flavanoids with Barolo's proline.
    ],
)
def test_a_strange_wine_is_not_forced_into_a_cultivar(shipped, values):
    findings = shipped.model.identifier.examine(
        np.array([[values.get(i, np.nan) for i in range(13)]])
    )
    assert (findings.named, findings.next_assay) == ([-1], [-1])


def test_a_panels_score_is_that_of_refitting_in_each_fold(wines, shipped):
    panel, right = (0, 6, 9), []
    for rows in fit_assays.fold_rows(wines):
        split = Split.of(wines, rows)
        findings = fit_assays.fit_identifier(split.train).examine(only(split.test.values, panel))
        right += list(findings.probabilities.argmax(axis=1) == split.test.codes)
    catalogue = shipped.model.catalogue
    listed = (catalogue.panels == np.isin(range(13), panel)).all(axis=1)
    assert shipped.model.scorer.accuracy(panel) == pytest.approx(np.mean(right))
    assert catalogue.accuracies[listed] == pytest.approx([np.mean(right)])


def test_the_recommendation_follows_prices_and_the_cost_of_a_mistake(shipped):
    catalogue, prices = shipped.model.catalogue, np.full(13, 10.0)
    careless, careful = (catalogue.recommend(prices, cost) for cost in (10, 1730))
    assert careless.panel == (6,)
    assert careful.price == 10 * len(careful.panel) > 10
    assert careless.accuracy < careful.accuracy
    prices[6] = 500
    assert 6 not in catalogue.recommend(prices, 1730).panel


def test_the_cheapest_panel_with_95_percent(shipped):
    prices = np.array([5, 10, 20, 5, 20, 15, 25, 15, 35, 10, 15, 5, 35], dtype=float)
    best = shipped.model.catalogue.cheapest(prices, 0.95)
    assert (best.panel, best.price, round(best.accuracy, 3)) == ((0, 6, 9), 40, 0.958)


@given(st.lists(st.integers(0, 50), min_size=13, max_size=13), st.integers(500, 1000))
def test_no_cheaper_panel_reaches_a_target(shipped, prices, thousandths):
    catalogue, prices = shipped.model.catalogue, np.array(prices, dtype=float)
    best = catalogue.cheapest(prices, thousandths / 1000)
    reaching = np.rint(1000 * catalogue.accuracies) >= thousandths
    if reaching.any():
        assert best.price == (catalogue.panels[reaching] @ prices).min()
    else:
        assert best.accuracy == pytest.approx(catalogue.accuracies.max())


def test_the_best_of_equally_good_panels_is_flattered_by_all_its_lead():
    mistakes = np.random.default_rng(0).binomial(100, 0.2, (500, 10)).astype(float)
    catalogue = Catalogue(np.ones((500, 1), dtype=bool), mistakes, np.full(10, 100))
    assert catalogue.optimism == pytest.approx(catalogue.accuracies.max() - 0.8, abs=0.02)


@given(st.lists(st.integers(0, 50), min_size=13, max_size=13))
def test_no_panel_beats_the_frontier(shipped, prices):
    catalogue = shipped.model.catalogue
    bills, best = catalogue.panels @ np.array(prices), catalogue.frontier(np.array(prices))
    within_reach = best[np.searchsorted(bills[best], bills, side="right") - 1]
    assert (catalogue.accuracies <= catalogue.accuracies[within_reach]).all()
