"""Each lesson shows what its words say, and any run can be played."""

from dataclasses import replace

import numpy as np
import pytest

from models.cultivar.classroom import RunSettings, in_lab_units, record
from models.cultivar.descent import Ending, Penalty, Recipe
from models.cultivar.landscape import landscape
from models.cultivar.lessons import LESSONS
from models.cultivar.logistic import accuracy
from models.cultivar.split import Split

LESSON = {lesson.name.label: lesson for lesson in LESSONS}
PAIR = (0, 6)


@pytest.fixture(scope="module")
def raw(wines, shipped):
    return Split.of(wines, shipped.model.test_rows)


@pytest.fixture
def run(raw):
    def recorded(what, pair=None):
        settings = LESSON[what].settings if isinstance(what, str) else what
        return record(raw, settings, pair)

    return recorded


def mean_loss(run):
    return run.train_loss.mean(axis=1)


def test_the_papers_run_is_smooth_and_unfinished(run):
    paper = run("The paper's run")
    assert (paper.fall[1:] > 0).all()
    assert (paper.fall[-1] > paper.fall[1] / 5).all()
    assert paper.train_accuracy[1] > 0.9
    assert paper.descent.steps[-2] == 9900


def test_too_slow_is_beaten_by_one_good_step(run):
    slow, good = mean_loss(run("Too slow")), mean_loss(run(LESSON["Too slow"].baseline))
    assert slow[-1] > 0.9 * slow[0]
    assert good[1] < slow[-1]


def test_well_tuned_recovers_from_a_bad_start_within_twenty_steps(run):
    tuned, two = run("Well tuned"), run("Well tuned", PAIR)
    assert mean_loss(tuned)[tuned.descent.steps <= 20].min() < mean_loss(run(RunSettings()))[-1]
    assert two.train_accuracy[0] < 0.5 < 0.85 < two.train_accuracy[-1]


def test_unscaled_features_make_proline_swing(run):
    unscaled = run("Unscaled features")
    moves = np.diff(unscaled.descent.weights[:, :-1, 0], axis=0)
    assert (moves[1:, 12] * moves[:-1, 12] < 0).mean() > 0.8
    assert np.abs(moves[:, 12]).mean() > 4 * np.abs(moves[:, :12]).mean(axis=0).max()
    assert mean_loss(unscaled)[-1] > mean_loss(unscaled)[0]


def test_overshooting_swings_ever_wider_and_needs_the_penalty(run):
    for pair in (None, PAIR):
        weight = run("Overshooting", pair).descent.weights[1:, 0, 0]
        assert (weight[1:] * weight[:-1] < 0).all()
        assert (np.abs(weight[2:]) > np.abs(weight[:-2])).all()
    recipe = replace(LESSON["Overshooting"].settings.recipe, penalty=Penalty.NONE)
    assert mean_loss(run(RunSettings(recipe)))[-1] < 0.05


def test_momentum_more_than_halves_the_loss_at_the_same_rate(run):
    lesson = LESSON["Momentum"]
    assert lesson.baseline.recipe.rate == lesson.settings.recipe.rate
    assert mean_loss(run(lesson.baseline))[-1] > 2 * mean_loss(run("Momentum"))[-1]


def test_weights_grow_long_after_every_wine_is_right(run):
    endless = run("Weights that never stop")
    sizes = np.linalg.norm(endless.descent.weights, axis=1)
    assert (endless.train_accuracy[endless.descent.steps > 500] == 1).all()
    assert (np.diff(sizes, axis=0) > 0).all()
    assert endless.test_loss[-1, 1] > 2 * endless.test_loss[:, 1].min()


def test_a_blown_up_run_keeps_every_finite_step_and_has_a_map(run, raw):
    settings = RunSettings(Recipe(100, 100_000, penalty=Penalty.L2, strength=1))
    blown = run(settings, PAIR)
    assert (blown.ending, blown.descent.steps.tolist()) == (Ending.BLEW_UP, [0, 1, 2, 3, 4])
    assert np.isfinite(blown.train_loss).all()
    assert all(len(contour) for contour in landscape(raw, settings, PAIR, 0, blown).contours)


def test_a_settled_path_ends_in_the_lowest_basin(run, raw):
    settings = RunSettings(Recipe(1, 500, penalty=Penalty.L2))
    settled = run(settings, PAIR)
    loss_map = landscape(raw, settings, PAIR, 1, settled)
    end = (settled.descent.weights[-1, :2, 1] - loss_map.corners[0]) / np.ptp(
        loss_map.corners, axis=0
    )
    assert end == pytest.approx(np.nanmean(loss_map.contours[0], axis=0), abs=0.02)


def test_boundaries_in_lab_units_name_the_same_wines(run, raw):
    two = run("Well tuned", PAIR)
    weights = in_lab_units(raw, LESSON["Well tuned"].settings, PAIR, two)
    assert np.array_equal(accuracy(weights, raw.train.with_columns(PAIR)), two.train_accuracy)
