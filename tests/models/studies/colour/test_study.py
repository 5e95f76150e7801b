from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline as Steps
from sklearn.preprocessing import RobustScaler
from sklearn.svm import SVC

from components.colour.spectra.wine import spectral_answers
from components.studies.colour.words import earlier_rule_notice
from data.spectra.examples import example_files
from data.spectra.files import read_scans
from data.spectra.simulated import simulated_wines
from models.bundle import load_pretrained, unpack
from models.colour import BLANC_DE_NOIR
from models.colour import fit as colour_fit
from models.colour.batch.judge import judge
from models.studies.colour import COLOUR_STUDY, StudySettings, learners
from models.studies.colour.grids import GRIDS
from models.studies.colour.published import fixed_parameter_scores
from models.studies.colour.results import Pipeline, accuracy, confusion, f1
from models.studies.colour.search import PipelineSearch
from models.training import train

WINES = simulated_wines((20, 30, 15), seed=1)
IS_BLANC = WINES.labels == "blanc_de_noir"


@pytest.mark.parametrize(
    ("pipeline", "estimator"), [(Pipeline.SVM, SVC()), (Pipeline.LOGISTIC, LogisticRegression())]
)
def test_grid_search_scores_as_scikit_learns(pipeline, estimator):
    grid = GRIDS[pipeline][::7]
    settings = grid
    if "alpha" in estimator.get_params():  # From scikit-learn 1.10.
        settings = [{"alpha": 1 / each["C"]} for each in grid]
    theirs = GridSearchCV(
        Steps([("scale", RobustScaler()), ("model", estimator)]),
        [{f"model__{name}": [value] for name, value in each.items()} for each in settings],
    ).fit(WINES.values, IS_BLANC)
    folds = PipelineSearch(pipeline, WINES.values, IS_BLANC).fold_accuracies(np.arange(65), grid)
    assert np.mean(list(folds), axis=0) == pytest.approx(theirs.cv_results_["mean_test_score"])


def test_boosting_read_off_the_first_trees_answers_as_separate_fits():
    grid = GRIDS[Pipeline.BOOSTING][-9:-6]
    train, test = WINES.spectra[::2], WINES.spectra[1::2]
    separate = [learners.booster(train, IS_BLANC[::2], each).predict(test) for each in grid]
    assert (learners.boosting(train, IS_BLANC[::2], test, grid) == separate).all()


def test_f1_is_scikit_learns():
    answers = np.random.default_rng(0).random(65) < 0.6
    assert f1(confusion(IS_BLANC, answers)[None]) == pytest.approx(f1_score(IS_BLANC, answers))


def test_the_papers_parameters_reproduce_over_100_splits(reference_wines):
    scores = fixed_parameter_scores(reference_wines)
    svm, logistic = scores[Pipeline.SVM], scores[Pipeline.LOGISTIC]
    ours = [accuracy(svm).mean(), f1(svm).mean(), f1(svm).max(), accuracy(logistic).mean()]
    assert ours == pytest.approx([0.891, 0.881, 0.978, 0.717], abs=0.0006)


def test_shipped_study_is_what_a_rerun_gives(reference_wines):
    is_blanc = reference_wines.labels == "blanc_de_noir"
    rerun = PipelineSearch(Pipeline.SVM, reference_wines.values, is_blanc).run(
        [99], lambda share: None
    )
    shipped = load_pretrained(COLOUR_STUDY).model.outcomes[1]
    assert shipped.tuned_accuracy[99] == pytest.approx(rerun.tuned_accuracy[0])
    assert shipped.test_accuracy[99] == pytest.approx(rerun.test_accuracy[0])


def test_shipped_study_measured_the_shipped_verdict():
    study, metrics = load_pretrained(COLOUR_STUDY), load_pretrained(BLANC_DE_NOIR).manifest.metrics
    assert study.model.verdict.firm == pytest.approx(metrics["firm"])
    assert earlier_rule_notice(study) is None


def test_simulated_spectra_are_marked_and_back_no_answer():
    study = load_pretrained(COLOUR_STUDY).model
    assert [each.simulated for each in study.outcomes] == [False, False, True, True]
    assert study.spectral_models is None


def test_a_labs_own_spectra_give_spectral_models(monkeypatch):
    monkeypatch.setattr(colour_fit, "_REPEATS", 1)
    for pipeline, grid in GRIDS.items():
        monkeypatch.setitem(
            GRIDS, pipeline, [s for s in grid if s.get("kernel", "rbf") == "rbf"][-7:-6]
        )
    settings = StudySettings(repeats=2, spectral_repeats=1)
    made_up = unpack(COLOUR_STUDY, train(COLOUR_STUDY, WINES, settings), "test")
    assert made_up.model.spectral_models is None
    assert made_up.manifest.simulated
    content = train(COLOUR_STUDY, replace(WINES, simulated=False), settings)
    study = unpack(COLOUR_STUDY, content, "test").model
    assert not any(each.simulated for each in study.outcomes)
    for answers in study.spectral_models.answers(WINES.spectra).values():
        assert np.mean(answers == IS_BLANC) > 0.8
    (wine,) = judge(load_pretrained(BLANC_DE_NOIR).model, read_scans(example_files()[:3])[0])
    assert "XGBoost on spectra" in str(spectral_answers(unpack(COLOUR_STUDY, content, "t"), wine))
    assert spectral_answers(load_pretrained(COLOUR_STUDY), wine) is None
