"""Wines with missing measurements: their scores, intervals and advice."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

from data.chemistry import CHEMISTRY, FREE, GAPS, KEYS, SUGAR, TOTAL, can_exist, format_whole
from data.lab_units import LabUnits
from data.legal_limits import as_if_dry, excess, is_legal
from data.wine_quality import WineType, load_wine_quality
from models.bundle import pretrained_path, unpack
from models.codec import unzip, zip_parts
from models.quality import QUALITY_RED
from models.quality.improve import improve
from models.quality.panels import Panel
from models.quality.protocol import transform
from models.quality.scorers import Scorer
from models.quality.scoring import TOO_LITTLE, UNUSUAL, cautions, score_wines
from models.quality.slices import profiles

OURS, ALCOHOL = Scorer.CROSS_VALIDATED, KEYS.index("alcohol")


def only(values, *keys):
    return np.where(np.isin(KEYS, keys), values, np.nan)


@pytest.mark.parametrize(("wine", "target"), [("red", 0.665), ("white", 0.715)])
def test_the_shipped_models_meet_their_targets_with_gaps(bundles, wine, target):
    panels = bundles[wine].model.panels
    assert panels[Panel.ROUTINE].rmse <= target
    assert all(0.88 <= panels[each].coverage <= 0.92 for each in Panel)


def test_a_stand_in_is_the_regression_of_what_is_missing_on_what_is_not(model, red):
    routine = Panel.ROUTINE.of(red.values)
    missing, points = np.isnan(routine[0]), transform(red.values)
    fitted = LinearRegression().fit(points[:, ~missing], points[:, missing])
    expected = fitted.predict(points[:, ~missing]).clip(0)
    filled = model.gap_scorer.fill(routine).values
    assert transform(filled)[:, missing] == pytest.approx(expected, abs=1e-6)
    assert np.array_equal(filled[:, ~missing], red.values[:, ~missing])


def test_the_nearest_quadratic_is_that_of_least_squares(model, red):
    kernel, correlation = model.scorers.blend.kernel, np.corrcoef(transform(red.values).T)
    points = np.random.default_rng(0).multivariate_normal(np.zeros(11), correlation, 20_000)
    terms = PolynomialFeatures(2).fit_transform(points)
    expected = LinearRegression().fit(terms, kernel.predict(points)).predict(terms)
    slope, curvature = kernel.nearest_quadratic(correlation)
    assert np.std(points @ slope + np.vecdot(points @ curvature, points) - expected) < 0.02


def test_a_whole_wine_scores_the_same_beside_others_with_gaps(model, red):
    whole = red.values[:50]
    mixed = score_wines(model, np.vstack([whole, Panel.ANY_5.of(whole)]), OURS).take(slice(50))
    plain = model.scorers.estimates(whole)[Scorer.BEST]
    assert np.array([mixed.score, mixed.low, mixed.high]) == pytest.approx(np.array(plain), 1e-12)
    assert set(mixed.next_measurements) == {-1}


@pytest.mark.parametrize("wine", WineType)
def test_every_gap_widens_an_ordinary_wines_interval_and_the_next_measurement_narrows_it_most(
    bundles, wine
):
    model = bundles[wine].model
    wines = np.where(GAPS, np.nan, model.scorers.cloud.median)
    scores = score_wines(model, wines, OURS)
    widths = scores.high - scores.low
    assert np.all(widths[1:] > widths[0])
    for pattern in range(1, len(GAPS)):
        with_one = {at: widths[pattern - 2**at] for at in np.flatnonzero(GAPS[pattern])}
        assert with_one[scores.next_measurements[pattern]] < min(with_one.values()) + 0.02


def test_any_possible_values_get_an_interval_and_stand_ins_that_can_exist(model):
    low, high = np.array([each.bounds for each in CHEMISTRY]).T
    wines = np.where(
        GAPS, np.nan, np.where(np.random.default_rng(0).random(GAPS.shape) < 0.5, low, high)
    )
    wines = wines[can_exist(wines)]
    scores = score_wines(model, wines, OURS)
    assert np.all((scores.low >= 0) & (scores.low < scores.high) & (scores.high <= 10))
    assert can_exist(model.gap_scorer.fill(wines).values).all()


def test_too_little_gets_no_score_and_enough_beats_the_average_wine(model, red):
    for key, is_enough in [("pH", False), ("residual_sugar", False), ("alcohol", True)]:
        wines = only(red.values, key)
        scores = score_wines(model, wines, OURS)
        assert set(np.isfinite([scores.score, scores.ranks]).ravel()) == {is_enough}
        assert (TOO_LITTLE in cautions(model.gap_scorer, wines)[0]) != is_enough
        assert (scores.next_measurements[0] == ALCOHOL) != is_enough
    assert np.sqrt(np.mean((scores.score - red.labels) ** 2)) < 0.9 * red.labels.std()


def test_only_what_was_measured_is_outside_the_data_or_has_a_pull_or_a_curve(model):
    wines = only(np.tile(model.scorers.cloud.median, (3, 1)), "alcohol", "density")
    wines[1, ALCOHOL], wines[2, [7, ALCOHOL]] = 24, (1.0035, 14.5)
    usual, (strong,), odd = cautions(model.gap_scorer, wines)
    assert (usual, odd, str(strong)[:13]) == ((), (UNUSUAL,), "Alcohol of 24")
    assert np.array_equal(np.isnan(score_wines(model, wines, OURS).pulls), np.isnan(wines))
    curves = profiles(model.gap_scorer, OURS, wines[0], LabUnits())
    assert curves.columns == [7, ALCOHOL]
    wines[0, ALCOHOL] = curves.values[1, 3]
    assert curves.best[1, 3] == pytest.approx(score_wines(model, wines, OURS).score[0])


def test_a_bundle_from_before_gaps_scores_them_alike(model, red):
    content = pretrained_path(QUALITY_RED).read_bytes()
    shipped = unpack(QUALITY_RED, content, "shipped")
    fields = {
        name: getattr(model, name) for name in json.loads(unzip(content)["model.json"].read())
    }
    del fields["panels"]
    for number in (1, 2):
        stored = zip_parts(manifest=replace(shipped.manifest, format=number), model=fields)
        older, wines = unpack(QUALITY_RED, stored, "older").model, Panel.ROUTINE.of(red.values[:9])
        assert older.panels == {}
        assert score_wines(older, wines, OURS).low == pytest.approx(
            score_wines(model, wines, OURS).low
        )


@pytest.mark.parametrize("wine_type", WineType)
def test_advice_in_any_units_and_with_any_gaps_works_as_printed(bundles, wine_type):
    model, real = bundles[wine_type].model, load_wine_quality(wine_type).values
    random, gained = np.random.default_rng(2), []
    for whole in np.vstack([random.choice(real, 70), real[~is_legal(wine_type, real)][:30]]):
        wine = np.where(random.random(11) < random.choice([0, 0.3]), np.nan, whole)
        notations = tuple(
            each.notations[random.integers(len(each.notations))] for each in CHEMISTRY
        )
        units = LabUnits(notations, random.random() < 0.5, model.usual_volatile)
        if not model.gap_scorer.is_enough(wine[None])[0]:
            continue
        found = improve(model.gap_scorer, wine_type, wine, range(11), 0.4, units)
        printed = zip(
            units.measurements, units.shown(found.values), units.decimals, units.units, strict=True
        )
        read = [each.read(format_whole(n, places), unit) for each, n, places, unit in printed]
        typed = units.with_fixed_acidity(np.array(read))
        assert np.array_equal(np.isnan(typed), np.isnan(wine))
        before, after = score_wines(model, np.array([wine, typed]), OURS).score.round(1)
        assert (before, after) == pytest.approx((found.before, found.after))
        assert is_legal(wine_type, typed)
        assert can_exist(typed)
        assert np.all(excess(wine_type, as_if_dry(typed)) <= excess(wine_type, as_if_dry(wine)))
        assert not (np.isnan(wine[TOTAL]) and typed[FREE] > wine[FREE])
        gained.append(found.reached)
    assert np.mean(gained) > 0.6


def test_without_sugar_advice_brings_so2_to_the_limit_of_a_dry_wine(model):
    wine = model.scorers.cloud.median.copy()
    wine[[SUGAR, TOTAL]] = np.nan, 230
    assert improve(model.gap_scorer, WineType.RED, wine, [TOTAL], 0.1).values[TOTAL] <= 150
