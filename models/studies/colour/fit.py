"""Running the study."""

import dataclasses
import itertools

import numpy as np

from data.dataset import Dataset
from data.spectra.simulated import simulated_wines
from data.styles import Style
from models.colour import MIN_WINES_PER_STYLE, ColourSettings
from models.colour.fit import cross_validate, fit_svm
from models.family import Fit, Progress
from models.studies.colour import StudySettings, learners
from models.studies.colour.evidence import verdict_evidence
from models.studies.colour.results import ColourStudy, Pipeline, PipelineResult, SpectralModels
from models.studies.colour.search import PipelineSearch
from models.training import made_up_wines
from models.trees import Trees

_SHARES = {
    Pipeline.LOGISTIC: 0.1,
    Pipeline.SVM: 0.3,
    Pipeline.SPECTRAL_SVM: 0.05,
    Pipeline.BOOSTING: 0.55,
}
"""Roughly each pipeline's share of the time, for the progress bar."""


def fit(wines: Dataset, settings: StudySettings, progress: Progress) -> Fit[ColourStudy]:
    """Run the L*a*b* pipelines, and the spectral ones on the wines' spectra or simulated ones."""
    checks, rows = cross_validate(
        wines, ColourSettings(seed=settings.seed), lambda _, step: progress(0, step)
    )
    verdict = verdict_evidence(checks, wines.labels[rows])
    seeds = range(settings.seed, settings.seed + settings.repeats)
    outcomes = [_run(each, wines, seeds, progress) for each in (Pipeline.LOGISTIC, Pipeline.SVM)]
    metrics = {f"{each.pipeline}_accuracy": float(each.test_accuracy.mean()) for each in outcomes}
    spectral_models = None
    if seeds := range(settings.seed, settings.seed + settings.spectral_repeats):
        real = _real_spectra(wines)
        spectra = real or _spectra_of(simulated_wines())
        svm, boosting = (
            dataclasses.replace(_run(each, spectra, seeds, progress), simulated=real is None)
            for each in (Pipeline.SPECTRAL_SVM, Pipeline.BOOSTING)
        )
        outcomes += [svm, boosting]
        spectral_models = _fit_spectral_models(real, svm, boosting) if real else None
    return Fit(ColourStudy(tuple(outcomes), verdict, spectral_models), metrics)


def _run(pipeline: Pipeline, wines: Dataset, seeds: range, progress: Progress) -> PipelineResult:
    before = sum(itertools.islice(_SHARES.values(), list(_SHARES).index(pipeline)))

    def report(share: float) -> None:
        progress(before + share * _SHARES[pipeline], pipeline.message)

    return PipelineSearch(pipeline, wines.values, wines.labels == Style.BLANC_DE_NOIR).run(
        seeds, report
    )


def _spectra_of(wines: Dataset) -> Dataset:
    """The wines that have a spectrum, with it as their values."""
    spectra = np.empty((len(wines), 0)) if wines.spectra is None else wines.spectra
    known = np.isfinite(spectra).any(axis=1)
    return Dataset((), spectra[known], wines.labels[known])


def _real_spectra(wines: Dataset) -> Dataset | None:
    """The wines' own spectra, if real, and enough on both sides of the question."""
    spectra = _spectra_of(wines)
    blancs = np.count_nonzero(spectra.labels == Style.BLANC_DE_NOIR)
    enough = min(blancs, len(spectra) - blancs) >= MIN_WINES_PER_STYLE
    return spectra if enough and not wines.simulated else None


def _fit_spectral_models(
    spectra: Dataset, svm: PipelineResult, boosting: PipelineResult
) -> SpectralModels:
    """The SVM keeps the Gaussian kernel, as in the paper, with the best C and γ for it."""
    is_blanc, chosen = spectra.labels == Style.BLANC_DE_NOIR, svm.best_setting(kernel="rbf")
    booster = learners.booster(spectra.values, is_blanc, boosting.best_setting())
    return SpectralModels(
        fit_svm(spectra.values, is_blanc, chosen["C"], chosen["gamma"]),
        Trees.from_estimator(booster, made_up_wines(spectra.values)),
    )
