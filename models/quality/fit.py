"""Fitting the quality models, and measuring them with all their tuning inside the folds."""

import numpy as np

from data.arrays import FloatArray
from data.combining import subset
from data.dataset import Dataset
from data.grades import GRADES, grade_indices
from data.messages import Message
from models.family import Fit, Progress
from models.quality import QualitySettings
from models.quality.cloud import Cloud
from models.quality.fit_headline import fit_headline
from models.quality.gaps import GapScorer
from models.quality.model import PENALTY_STEPS, Background, QualityModel, Record, metrics
from models.quality.panels import Panel, PanelRecord
from models.quality.paper import grouped_error, publish, trials
from models.quality.protocol import Split, distinct, grouped_folds, scored
from models.quality.ridge import Equation
from models.quality.scorers import Estimate, Scorer, Scorers
from models.quality.subsets import SUBSETS, fold_errors
from models.quality.uncertainty import Widening, fit_grade_scale, fit_margin

PENALTIES = (0.1, 1.0, 10.0)


def fit(wines: Dataset, settings: QualitySettings, progress: Progress) -> Fit[QualityModel]:
    """Fit both equations and our best model, and cross-validate all three."""
    wines = scored(wines)
    progress(0, Message("step.subsets"))
    published = publish(wines, settings.penalty, settings.seed)
    repeats = [grouped_folds(wines.values, seed) for seed in range(settings.repeats)]
    estimates, chances, panels = cross_validate(
        wines, published.equation, repeats, settings, progress
    )
    progress(0.9, Message("step.all_wines"))
    fitted, subset_errors = fit_scorers(wines, published.equation, settings.trees)
    scorers = fitted.scorers
    ours, folds = scorers.equations[Scorer.CROSS_VALIDATED], repeats[0]
    progress(0.95, Message("step.degrees"))
    backgrounds = {
        Scorer.PUBLISHED: Background(
            published.cloud,
            published.errors,
            published.accuracies,
            _penalty_errors(wines, published.equation, folds),
        ),
        Scorer.CROSS_VALIDATED: Background(
            Cloud.of(wines.values, ours.columns),
            subset_errors,
            None,
            _penalty_errors(wines, ours, folds),
        ),
    }
    model = QualityModel(
        scorers=scorers,
        records={kind: _record(estimates[kind], wines.labels) for kind in Scorer},
        backgrounds=backgrounds,
        trials=trials(wines, published.equation, settings.seed, folds),
        top_score=float(wines.labels.max()),
        panels=panels,
    )
    calibration = {"grade_calibration_error": calibration_error(chances, wines.labels)}
    return Fit(model, metrics(estimates, wines.labels) | calibration)


def fit_scorers(wines: Dataset, published: Equation, trees: int) -> tuple[GapScorer, FloatArray]:
    """Our two models beside a published equation, and each subset's cross-validated RMSE.

    Ours learn from each wine once, so that a wine left out leaves no duplicate behind.
    """
    cloud, once = Cloud.of(wines.values), distinct(wines)
    errors = fold_errors(once, grouped_folds(once.values, seed=0), PENALTIES)
    penalty, subset = np.unravel_index(errors.argmin(), errors.shape)
    ours = Equation.fit(once, 2, PENALTIES[penalty], SUBSETS[subset])
    equations = {Scorer.PUBLISHED: published, Scorer.CROSS_VALIDATED: ours}
    standardised = cloud.standardise(once.values)
    left_out = {kind: _left_out(equation, once) for kind, equation in equations.items()}
    blend, left_out[Scorer.BEST] = fit_headline(standardised, once.labels, trees)
    widening = Widening.fit(standardised)
    widened = widening.of_fitted(standardised)
    margins = {kind: fit_margin(left_out[kind], once.labels, widened) for kind in Scorer}
    scale = fit_grade_scale(left_out[Scorer.BEST], once.labels, widened)
    scorers = Scorers(cloud, equations, blend, widening, margins, scale)
    return GapScorer(scorers, left_out[Scorer.BEST], once.labels), errors[penalty]


def cross_validate(
    wines: Dataset,
    published: Equation,
    repeats: list[list[Split]],
    settings: QualitySettings,
    progress: Progress,
) -> tuple[dict[Scorer, Estimate], FloatArray, dict[Panel, PanelRecord]]:
    """Estimates, (repeats, n), and grade probabilities, (repeats, n, 5), of unseen wines.

    The published equation keeps its subset and is refitted; ours is chosen anew in each fold. So
    is all that stands in for the measurements that a panel lacks.
    """
    estimates = {kind: np.zeros((3, len(repeats), len(wines))) for kind in Scorer}
    chances = np.zeros((len(repeats), len(wines), len(GRADES)))
    measured = {panel: panel.of(wines.values) for panel in Panel}
    partial = {panel: np.zeros((4, len(repeats), len(wines))) for panel in Panel}
    steps = [(repeat, *fold) for repeat, folds in enumerate(repeats) for fold in folds]
    for done, (repeat, train, test) in enumerate(steps):
        progress(0.9 * done / len(steps), Message("step.fold", fold=done + 1, folds=len(steps)))
        training, unseen = subset(wines, train), wines.values[test]
        refitted = Equation.fit(training, 2, published.penalty, published.columns)
        fitted, _ = fit_scorers(training, refitted, settings.trees)
        scorers = fitted.scorers
        for kind, estimate in scorers.estimates(unseen).items():
            estimates[kind][:, repeat, test] = estimate
        chances[repeat, test] = scorers.chances(estimates[Scorer.BEST][0, repeat, test], unseen)
        for panel, values in measured.items():
            estimate = fitted.estimates(values[test])[Scorer.BEST]
            partial[panel][:, repeat, test] = *estimate, fitted.is_enough(values[test])
    panels = {panel: _panel_record(parts, wines.labels) for panel, parts in partial.items()}
    return {kind: Estimate(*parts) for kind, parts in estimates.items()}, chances, panels


def calibration_error(chances: FloatArray, scores: FloatArray) -> float:
    """The mean gap between a grade's probability and its frequency, for the worst grade.

    Probabilities of shape (repeats, n, 5) are pooled in ten bins of equal width.
    """
    gaps = chances - np.eye(len(GRADES))[grade_indices(scores)]
    bins = (10 * chances).astype(int).clip(max=9)
    return max(
        np.abs(np.bincount(bins[..., grade].ravel(), gaps[..., grade].ravel())).sum()
        for grade in range(len(GRADES))
    ) / float(chances[..., 0].size)


def _left_out(equation: Equation, wines: Dataset) -> FloatArray:
    refitted = Equation.fit(wines, 2, equation.penalty, equation.columns)
    return refitted.sums.left_out(equation.features(wines.values), wines.labels, equation.penalty)


def _penalty_errors(wines: Dataset, equation: Equation, folds: list[Split]) -> FloatArray:
    features, penalties = equation.features(wines.values), equation.penalty * 10**PENALTY_STEPS
    return np.array([grouped_error(features, wines.labels, folds, each) for each in penalties])


def _record(estimate: Estimate, scores: FloatArray) -> Record:
    order = np.argsort(estimate.score[0])
    predicted = estimate.score[0, order]
    residuals = scores[order] - predicted
    return Record(estimate.rmse(scores), estimate.coverage(scores), predicted, residuals)


def _panel_record(parts: FloatArray, scores: FloatArray) -> PanelRecord:
    estimate = Estimate(*parts[:3])
    return PanelRecord(estimate.rmse(scores), estimate.coverage(scores), float(parts[3].mean()))
