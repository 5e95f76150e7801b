"""Tuning and fitting the stack."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import ParameterGrid, StratifiedKFold
from sklearn.preprocessing import StandardScaler

from data.arrays import FloatArray, IntArray
from data.messages import Message
from models.family import Progress, part_of
from models.quality.protocol import Split
from models.studies.ensemble import EnsembleSettings
from models.studies.ensemble.fit_members import GRIDS, estimators, fit_classifier, tuned
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.results import Tuning
from models.studies.ensemble.stack import MEMBERS, Stack
from models.studies.ensemble.validation import held_out


@dataclass(frozen=True, eq=False)
class _Search:
    """The winner of a grid search, refitted, and the support that it gave to held-out wines."""

    classifier: Any
    tuning: Tuning
    support: FloatArray


def published_folds(grades: IntArray, count: int) -> list[Split]:
    """The folds that scikit-learn's grid search takes by default, which part duplicates."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return list(StratifiedKFold(count).split(grades, grades))


def fit_stack(
    values: FloatArray,
    grades: IntArray,
    folds: Sequence[Split],
    settings: EnsembleSettings,
    progress: Progress,
) -> tuple[Stack, dict[Learner, Tuning]]:
    """Tune each member on the folds, then the network on the members' held-out support."""
    scaler = StandardScaler().fit(values)
    searches: dict[Learner, _Search] = {}
    for index, name in enumerate((*MEMBERS, Learner.STACK)):
        if name == Learner.STACK:
            inputs = np.hstack([search.support for search in searches.values()])
        else:
            inputs = scaler.transform(values)
        step = part_of(progress, index, len(GRIDS))
        searches[name] = _search(name, inputs, grades, folds, settings, step)
    stack = Stack(scaler.mean_, scaler.scale_, *(each.classifier for each in searches.values()))
    return stack, {name: search.tuning for name, search in searches.items()}


def _search(
    name: Learner,
    values: FloatArray,
    grades: IntArray,
    folds: Sequence[Split],
    settings: EnsembleSettings,
    progress: Progress,
) -> _Search:
    """`GridSearchCV` by accuracy, but it keeps the held-out support and can be cancelled."""
    untuned = estimators(settings.seed, settings.epochs)[name]
    candidates = list(ParameterGrid(GRIDS[name]))[: settings.candidates]

    def fitted(index: int, rows: IntArray | slice) -> Any:
        return fit_classifier(tuned(untuned, candidates[index]), values[rows], grades[rows])

    def held_out_support(index: int) -> FloatArray:
        def support(fold: Split) -> FloatArray:
            progress(index / len(candidates), Message("step.tuning", model=name))
            return fitted(index, fold[0]).support(values[fold[1]])

        return held_out(support, folds)

    supports = list(map(held_out_support, range(len(candidates))))
    right = np.argmax(supports, axis=2) == grades
    accuracies = np.mean([right[:, test].mean(axis=1) for _, test in folds], axis=0)
    best = int(accuracies.argmax())
    tuning = Tuning(_in_words(candidates), _in_words([candidates[best]]), float(accuracies[best]))
    return _Search(fitted(best, slice(None)), tuning, supports[best])


def _in_words(candidates: list[dict[str, Any]]) -> str:
    """Each parameter with the values that it takes, as in `C 1, 10; kernel rbf`."""
    taken: dict[str, dict[str, None]] = {}
    for candidate in candidates:
        for parameter, value in sorted(candidate.items()):
            taken.setdefault(parameter, {})[str(value)] = None
    return "; ".join(f"{parameter} {', '.join(values)}" for parameter, values in taken.items())
