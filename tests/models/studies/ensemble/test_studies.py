import numpy as np
import pytest
from sklearn import metrics

from data.combining import subset
from data.dataset import Dataset
from data.errors import InputError
from data.grades import grade_indices
from data.wine_quality import WineType, load_wine_quality
from models.bundle import load_pretrained, unpack
from models.quality.protocol import paper_split
from models.studies.ensemble import COMPARISONS, ENSEMBLES, ComparisonSettings, EnsembleSettings
from models.studies.ensemble.fit import cross_validate_screen
from models.studies.ensemble.fit_comparison import on_paper_split
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.published import TABLE_14, is_as_published
from models.studies.ensemble.results import BAD, Confusion
from models.studies.ensemble.validation import mean_with_interval
from models.training import train

RED = load_wine_quality(WineType.RED)
QUICK = EnsembleSettings(candidates=1, folds=2, repeats=1, epochs=3)


def test_shipped_stack_gives_the_papers_figures_and_little_more_than_nothing_on_new_wines():
    study = load_pretrained(ENSEMBLES[WineType.RED]).model
    _, test = paper_split(len(RED), seed=5)
    assert (
        np.mean(study.stack.grades(RED.values[test]) == grade_indices(RED.labels[test])) == 0.884375
    )
    assert study.tunings[Learner.FOREST].accuracy == pytest.approx(0.867083, abs=1e-6)
    assert study.same_split[Learner.BASELINE].accuracy.value == pytest.approx(0.834, abs=5e-4)
    assert study.twins_together[Learner.BASELINE].accuracy.value == pytest.approx(0.825, abs=5e-4)
    assert study.twins_together[Learner.STACK].accuracy.value == pytest.approx(0.839, abs=0.01)
    assert study.twins_together[Learner.STACK].confusion.wines[BAD] == 63


def test_screen_meets_its_target_and_is_the_one_shipped():
    screening, by_seed = cross_validate_screen(RED, repeats=5)
    assert np.mean(by_seed) >= 0.65
    assert screening.confusion.called[BAD] == pytest.approx(365, abs=5)
    shipped = load_pretrained(ENSEMBLES[WineType.RED]).model
    assert shipped.screening_by_seed == pytest.approx(by_seed, abs=0.005)


@pytest.mark.parametrize("name", ["XGBoost", Learner.RIDGE, "Lasso"])
def test_models_without_unstated_settings_give_table_14s_accuracy(name):
    found = on_paper_split(name, RED, seed=42).accuracy.value
    assert found == pytest.approx(float(TABLE_14[name].accuracy), abs=5e-5)


def test_duplicates_flatter_the_booster():
    study = load_pretrained(COMPARISONS[WineType.RED]).model
    assert (study.tested_twins, study.tested, len(study.models)) == (64, 320, 14)
    assert study.models[0].twins_together.accuracy.value == pytest.approx(0.59, abs=0.01)


def test_confusion_agrees_with_scikit_learn():
    actual, answered = np.random.default_rng(0).integers(1, 4, (2, 200))
    confusion = Confusion.of(actual, np.array([answered, answered]))
    assert (
        confusion.counts[1:4, 1:4].tolist() == metrics.confusion_matrix(actual, answered).tolist()
    )
    expected = metrics.balanced_accuracy_score(actual, answered)
    assert confusion.balanced_accuracy == pytest.approx(expected)


def test_three_grades_count_the_extremes_with_their_neighbours():
    actual, answered = np.random.default_rng(0).integers(0, 5, (2, 200))
    expected = Confusion.of(actual.clip(1, 3), answered.clip(1, 3)).counts
    assert (Confusion.of(actual, answered).in_three_grades().counts == expected).all()


def test_interval_is_the_binomial_one_and_duplicates_do_not_narrow_it():
    outcomes, wines = np.arange(400) % 2.0, np.arange(400)
    estimate = mean_with_interval(outcomes, wines)
    assert (estimate.low, estimate.high) == pytest.approx((0.451, 0.549), abs=0.006)
    assert mean_with_interval(np.tile(outcomes, 3), np.tile(wines, 3)) == estimate


@pytest.mark.parametrize(
    ("families", "settings"), [(ENSEMBLES, QUICK), (COMPARISONS, ComparisonSettings(repeats=1))]
)
def test_study_reruns_on_a_labs_few_wines_and_drops_the_published_figures(families, settings):
    few = subset(
        RED, np.r_[np.flatnonzero(RED.labels == 5)[:55], np.flatnonzero(RED.labels == 7)[:25], 18]
    )
    wines = Dataset(few.measurements, few.values, few.labels.astype(int).astype(str))
    family, shares = families[WineType.RED], []
    content = train(family, wines, settings, lambda share, _: shares.append(share))
    bundle = unpack(family, content, "custom")
    assert all(0.3 < value <= 1 for value in bundle.manifest.metrics.values())
    assert shares == sorted(shares)
    assert shares[-1] > 0.8
    assert not is_as_published(bundle)
    assert is_as_published(load_pretrained(family))


@pytest.mark.parametrize(
    ("rows", "message"),
    [(np.tile(np.arange(30), 5), "at least 60"), (np.flatnonzero(RED.labels == 5), "at least 15")],
)
def test_too_few_or_too_alike_wines_are_refused(rows, message):
    with pytest.raises(InputError, match=message):
        train(ENSEMBLES[WineType.RED], subset(RED, rows), QUICK)
