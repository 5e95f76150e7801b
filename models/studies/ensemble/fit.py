"""The study of the stack and the screen."""

from typing import cast

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset
from data.grades import grade_indices
from models.family import Fit, Progress, part_of
from models.quality.protocol import Split, duplicate_groups, grouped_folds, paper_split, transform
from models.studies.ensemble import EnsembleSettings
from models.studies.ensemble.fit_members import fit_classifier
from models.studies.ensemble.fit_stack import fit_stack, published_folds
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.members import Network
from models.studies.ensemble.results import BAD, GOOD, Confusion, Ensemble, Grading, Tuning
from models.studies.ensemble.stack import MEMBERS, Screen, Stack
from models.studies.ensemble.validation import held_out, mean_with_interval

_GRADERS = (*MEMBERS, Learner.STACK, Learner.BASELINE)


def fit(wines: Dataset, settings: EnsembleSettings, progress: Progress) -> Fit[Ensemble]:
    """The stack as published and with duplicates kept in one fold, and the screen."""
    steps = settings.folds + 1
    stack, tunings, same_split = as_published(wines, settings, part_of(progress, 0, steps))
    duplicates_together = _with_duplicates_together(wines, settings, progress)
    screening, by_seed = cross_validate_screen(wines, settings.repeats)
    screen = fit_screen(wines.values, grade_indices(wines.labels))
    metrics = {
        "stack_accuracy": duplicates_together[Learner.STACK].accuracy.value,
        "stack_balanced_accuracy": duplicates_together[Learner.STACK].confusion.balanced_accuracy,
        "screen_balanced_accuracy": screening.confusion.balanced_accuracy,
    }
    study = Ensemble(stack, tunings, same_split, duplicates_together, screen, screening, by_seed)
    return Fit(study, metrics)


def as_published(
    wines: Dataset, settings: EnsembleSettings, progress: Progress
) -> tuple[Stack, dict[Learner, Tuning], dict[Learner, Grading]]:
    """The stack tuned on the paper's training part, and how it does on the test part."""
    values, grades = wines.values, grade_indices(wines.labels)
    train, test = paper_split(len(wines), settings.seed)
    folds = published_folds(grades[train], settings.folds)
    stack, tunings = fit_stack(values[train], grades[train], folds, settings, progress)
    answers = _answers(stack, values[test], grades[train])
    return stack, tunings, _gradings(values[test], grades[test], answers)


def fit_screen(values: FloatArray, grades: IntArray) -> Screen:
    """Logistic regression on the quality paper's transform, with each grade weighted alike."""
    points = transform(values)
    scaler = StandardScaler().fit(points)
    estimator = LogisticRegression(class_weight="balanced", max_iter=1000)
    logistic = fit_classifier(estimator, scaler.transform(points), grades.clip(BAD, GOOD))
    return Screen(scaler.mean_, scaler.scale_, cast(Network, logistic))


def cross_validate_screen(wines: Dataset, repeats: int) -> tuple[Grading, tuple[float, ...]]:
    """The screen with duplicates kept in one fold, and its balanced accuracy for each fold seed."""
    values, grades = wines.values, grade_indices(wines.labels).clip(BAD, GOOD)

    def answer(fold: Split) -> IntArray:
        train, test = fold
        return fit_screen(values[train], grades[train]).grades(values[test])

    answers = np.array([held_out(answer, grouped_folds(values, seed)) for seed in range(repeats)])
    by_seed = tuple(Confusion.of(grades, each).balanced_accuracy for each in answers)
    return _grading(values, grades, answers), by_seed


def _with_duplicates_together(
    wines: Dataset, settings: EnsembleSettings, progress: Progress
) -> dict[Learner, Grading]:
    """Each fold tunes a stack of its own, so that no tested wine has a say in the settings."""
    values, grades = wines.values, grade_indices(wines.labels)
    steps = (part_of(progress, 1 + done, 1 + settings.folds) for done in range(settings.folds))

    def answer(fold: Split) -> IntArray:
        train, test = fold
        inner = grouped_folds(values[train], 0, settings.folds)
        stack, _ = fit_stack(values[train], grades[train], inner, settings, next(steps))
        return _answers(stack, values[test], grades[train])

    return _gradings(values, grades, held_out(answer, grouped_folds(values, 0, settings.folds)))


def _answers(stack: Stack, values: FloatArray, trained_on: IntArray) -> IntArray:
    """A column for each of `_GRADERS`."""
    commonest = np.full(len(values), np.bincount(trained_on).argmax())
    return np.column_stack([*stack.answers(values).values(), commonest])


def _gradings(values: FloatArray, grades: IntArray, answers: IntArray) -> dict[Learner, Grading]:
    columns = zip(_GRADERS, answers.T, strict=True)
    return {name: _grading(values, grades, column) for name, column in columns}


def _grading(values: FloatArray, grades: IntArray, answers: IntArray) -> Grading:
    accuracy = mean_with_interval((answers == grades).astype(float), duplicate_groups(values))
    return Grading(accuracy, Confusion.of(grades, answers))
