"""The colour model against scikit-learn: one prediction, and the SVM's grid search."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler
from sklearn.svm import SVC

from benchmarks.timing import Result, faster, seconds, within
from data.lab import Lab
from data.spectra.simulated import simulated_wines
from data.styles import Style
from models.bundle import load_pretrained
from models.colour import BLANC_DE_NOIR
from models.colour.safety import safeties
from models.studies.colour.grids import GRIDS
from models.studies.colour.learners import SVM_ITERATIONS
from models.studies.colour.results import Pipeline
from models.studies.colour.search import PipelineSearch


def measure() -> Iterator[Result]:
    """The baselines are fitted on simulated wines, as many as the study has."""
    wines = simulated_wines()
    is_blanc = wines.labels == Style.BLANC_DE_NOIR
    pipeline = make_pipeline(RobustScaler(), SVC(C=21, gamma=0.8, max_iter=SVM_ITERATIONS))
    pipeline.fit(wines.values, is_blanc)
    model, colour = load_pretrained(BLANC_DE_NOIR).model, Lab(97.3, 0.7, 5.2)
    yield faster(
        "One prediction: the whole colour verdict, against the SVM alone",
        seconds(lambda: model.check(colour), calls=500),
        seconds(lambda: pipeline.predict([colour]), calls=500),
        at_least=5,
    )
    table = np.resize(wines.values, (20_000, 3))
    checks = model.check_all(table)
    yield within(
        "Margins and advice for 20,000 colours, against their verdicts",
        seconds(lambda: safeties(model, checks), repeats=3),
        seconds(lambda: model.check_all(table), repeats=3),
        at_most=1,
    )
    grid, rows = GRIDS[Pipeline.SVM], np.arange(len(wines))
    settings = [{f"svc__{name}": [value] for name, value in each.items()} for each in grid]
    search = GridSearchCV(pipeline, settings, refit=False)
    experiment = PipelineSearch(Pipeline.SVM, wines.values, is_blanc)
    with warnings.catch_warnings(action="ignore"):
        ours = seconds(lambda: list(experiment.fold_accuracies(rows, grid)), repeats=3)
        theirs = seconds(lambda: search.fit(wines.values, is_blanc), repeats=1)
    yield faster(f"SVM grid search, {len(grid)} settings, one core", ours, theirs, at_least=4)
