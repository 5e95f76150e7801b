"""Scores, intervals, grades, slices and formulas, and the fit behind them."""

import math
import re
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from data.chemistry import CHEMISTRY, FREE, TOTAL
from data.combining import subset
from data.errors import InputError
from data.grades import GRADES, Grade, grade_indices
from data.lab_units import LabUnits
from data.wine_quality import WineType
from models import training
from models.bundle import unpack
from models.family import no_progress
from models.quality import QUALITY_RED, QualitySettings
from models.quality.fit import calibration_error, fit_scorers
from models.quality.formula import as_spreadsheet_formula, as_text
from models.quality.panels import Panel
from models.quality.ridge import Equation, Sums
from models.quality.scorers import EQUATIONS, Scorer
from models.quality.scoring import UNUSUAL, cautions, pulls, score_wines
from models.quality.slices import every_pair, profiles, surface

QUICK = QualitySettings(repeats=1, trees=5)


def test_the_shipped_models_meet_their_targets(bundles, model):
    assert bundles[WineType.RED].manifest.parameters["repeats"] == 5
    assert model.records[Scorer.CROSS_VALIDATED].rmse <= 0.650
    assert model.records[Scorer.BEST].rmse <= 0.630
    for bundle in bundles.values():
        assert all(0.88 <= record.coverage <= 0.92 for record in bundle.model.records.values())
        assert bundle.manifest.metrics["grade_calibration_error"] < 0.03


def test_a_refit_gives_the_shipped_scores(red, model):
    refitted, _ = fit_scorers(
        subset(red, np.arange(len(red))), model.equation(Scorer.PUBLISHED)[0], 100
    )
    ours, shipped = refitted.estimates(red.values[:200]), model.scorers.estimates(red.values[:200])
    assert ours[Scorer.CROSS_VALIDATED].score == pytest.approx(
        shipped[Scorer.CROSS_VALIDATED].score
    )
    # Another release of scikit-learn may grow other trees from the same seed.
    assert np.abs(np.subtract(ours[Scorer.BEST], shipped[Scorer.BEST])).mean() < 0.03


def test_a_small_lab_can_train_and_shuffled_scores_earn_no_accuracy(red):
    rows = np.random.default_rng(0).choice(len(red), 130, replace=False)
    scores = np.random.default_rng(1).permutation(red.labels[rows])
    wines, steps = replace(subset(red, rows), labels=scores.astype(str)), []
    content = training.train(QUALITY_RED, wines, QUICK, lambda share, step: steps.append(share))
    bundle = unpack(QUALITY_RED, content, "test")
    assert bundle.manifest.metrics["rmse"] > 0.97 * scores.std()
    assert bundle.model.assess(wines)["rmse"] < bundle.manifest.metrics["rmse"]
    assert bundle.model.panels[Panel.ROUTINE].rmse > 0.97 * scores.std()
    assert np.isnan(
        score_wines(bundle.model, Panel.ROUTINE.of(wines.values), EQUATIONS[0]).score
    ).all()
    assert len(steps) > 5
    assert steps == sorted(steps)


def test_wines_that_teach_nothing_are_refused(red):
    some, swapped = subset(red, np.arange(300)), list(range(11))
    swapped[FREE], swapped[TOTAL] = TOTAL, FREE
    for wines, message in [
        (
            subset(red, np.tile(np.arange(4), 50)),
            "at least 100 different wines, and there are 4",
        ),
        (replace(some, labels=np.full(300, 5)), "Quality is 5 in every wine"),
        (replace(some, labels=np.full(300, 87)), "Quality cannot be above 10"),
        (replace(some, values=some.values[:, swapped]), "probably swapped"),
    ]:
        with pytest.raises(InputError, match=message):
            QUALITY_RED.fit(wines, QUICK, no_progress)


def test_left_out_predictions_are_scikit_learns(red):
    x, y = red.values[:40], red.labels[:40]
    expected = cross_val_predict(Ridge(2), x, y, cv=LeaveOneOut())
    assert Sums.of(x, y).left_out(x, y, 2) == pytest.approx(expected)


def test_calibration_error_sees_overconfidence():
    scores, chances = np.array([5, 5, 5, 7]), np.zeros((1, 4, 5))
    chances[..., 2:4] = 0.75, 0.25
    assert calibration_error(chances, scores) == pytest.approx(0)
    chances[..., 2:4] = 1, 0
    assert calibration_error(chances, scores) == pytest.approx(0.25)


@pytest.mark.parametrize("kind", Scorer)
@pytest.mark.parametrize("column", [1, 7, 10])
def test_intervals_widen_away_from_the_data(model, kind, column):
    cloud = model.scorers.cloud
    wines = np.tile(cloud.median, (3, 1))
    wines[:, column] += np.array([0, 1, 2]) * (cloud.high - cloud.median)[column]
    _, low, high = model.scorers.estimates(wines)[kind]
    assert np.all(np.diff(high - low) > 0.1)


def test_grades_agree_with_scores_and_their_probabilities_with_the_tasters(model, red):
    scores = score_wines(model, red.values, Scorer.CROSS_VALIDATED)
    assert scores.chances.sum(axis=1) == pytest.approx(1)
    assert np.array_equal((scores.chances.cumsum(axis=1) < 0.5).sum(axis=1), scores.grades)
    shares = np.bincount(grade_indices(red.labels), minlength=5) / len(red)
    assert scores.chances.mean(axis=0) == pytest.approx(shares, abs=0.025)
    assert scores.ranks.mean() == pytest.approx(0.5, abs=0.02)
    edges = [GRADES[index] for index in grade_indices([2, 3, 4.49, 4.5, 6, 7, 8, 9])]
    assert edges == ["inedible", *["bad"] * 2, *["average"] * 2, *["good"] * 2, Grade.PERFECT]


def test_pulls_are_shapley_values(red):
    equation, (start, end) = Equation.fit(red, 2, 1, (1, 6, 10)), red.values[[0, 500]]
    expected = np.zeros(11)
    for order in permutations(equation.columns):
        wine = start.copy()
        for column in order:
            before, wine[column] = equation.predict(wine), end[column]
            expected[column] += (equation.predict(wine) - before) / 6
    assert pulls(equation, start, end) == pytest.approx(expected)


def test_a_wine_outside_the_data_is_flagged(model):
    wines = np.tile(model.scorers.cloud.median, (3, 1))
    wines[1, 10] = 17
    wines[2, [7, 10]] = 1.003, 14
    usual, strong, odd = map(list, cautions(model.gap_scorer, wines))
    assert (usual, odd) == ([], [UNUSUAL])
    assert str(strong[0]).startswith(
        "Alcohol of 17 is outside the data, which runs from 8.4 to 14.9"
    )


def test_slices_pass_through_the_wine_and_mark_what_cannot_exist(model, red):
    (equation, cloud), wine = model.equation(Scorer.PUBLISHED), red.values[7]
    curves = profiles(model.gap_scorer, Scorer.PUBLISHED, wine, LabUnits())
    for values, scores, own in zip(curves.values, curves.estimate.score, wine, strict=True):
        assert np.interp(own, values, scores) == pytest.approx(equation.predict(wine))
    assert curves.values[FREE].max() == wine[TOTAL]
    found, moved = surface(equation, cloud, wine, FREE, TOTAL), wine.copy()
    moved[[FREE, TOTAL]] = found.xs[20], found.ys[3]
    assert found.scores[3, 20] == pytest.approx(equation.predict(moved))
    assert np.array_equal(found.excess > 0, found.xs > found.ys[:, None])
    assert len(every_pair(equation, cloud, wine)) == 21


@pytest.mark.parametrize("wine", WineType)
@pytest.mark.parametrize("kind", EQUATIONS)
@pytest.mark.parametrize("factor", [0.001, 1, 10_000])
def test_the_copied_text_and_formula_give_the_same_score(bundles, wine, kind, factor):
    equation, cloud = bundles[wine].model.equation(kind)
    equation, values = equation.with_penalty(factor * equation.penalty), cloud.high
    formula, score = as_spreadsheet_formula(equation), equation.predict(values)
    cells = {f"{letter}2": value for letter, value in zip("ABCDEFGHIJK", values, strict=True)}
    assert eval(formula[1:], {"LN": math.log}, cells) == pytest.approx(score, abs=1e-6)
    assert len(formula) < 8192  # Excel's limit.
    text, names = re.sub(r"\n  ", " ", as_text(equation)), {"ln": math.log}
    for measurement, value in zip(CHEMISTRY, values, strict=True):
        text = re.sub(rf"(= |\+ ){re.escape(measurement.title)}", rf"\g<1>{value}", text)
    exec(text, names)
    assert names["score"] == pytest.approx(score, abs=1e-3)
