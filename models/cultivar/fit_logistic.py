"""The paper's logistic models: its split, its solvers, their stability and the penalty path."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from data.arrays import FloatArray, IntArray
from models.cultivar import CultivarSettings
from models.cultivar.descent import Recipe, descend
from models.cultivar.logistic import Method, OneVsRest, accuracy, importance, kept
from models.cultivar.model import PenaltyPath, Stability
from models.cultivar.split import Split, Wines
from models.fit_penalty import penalty_of

Tick = Callable[[float], None]
"""Told the share of one stage that is done."""

PAPER = CultivarSettings()
_VARIANTS = 10  # Of seeds, and of splits.
# liblinear needs some 30 iterations. Under a weak penalty on separable classes it can miss its
# tolerance for good, and would then take a minute a fit.
_BRIEF = {"max_iter": 60}
# C weighs a sum over the rows, so a large table's penalty is already faint at C = 10. The decade
# beyond would take most of its study's time.
_LARGE = 10_000  # Numbers to train on.


def held_out_rows(wines: Wines, seed: int = PAPER.seed) -> IntArray:
    """The paper's stratified fifth."""
    rows = np.arange(len(wines))
    return train_test_split(rows, test_size=0.2, random_state=seed, stratify=wines.codes)[1]


def paper_split(wines: Wines, seed: int = PAPER.seed) -> Split:
    """The paper's standardised 80/20 split."""
    return Split.of(wines, held_out_rows(wines, seed)).standardised()


def fit_method(
    split: Split, method: Method, settings: CultivarSettings = PAPER, tolerance: float = 1e-4
) -> OneVsRest:
    """Fit one classifier a class, and score them."""
    return OneVsRest.scored(*_solve(split.train, method, settings, tolerance), split)


def largest_by_tolerance(split: Split) -> dict[str, float]:
    """On separable wines, unpenalised weights grow for as long as the solver goes on."""
    fits = {
        tolerance: fit_method(split, Method.UNPENALISED, tolerance=float(tolerance))
        for tolerance in ("1e-3", "1e-4", "1e-8")
    }
    return {tolerance: float(np.abs(fit.weights[:-1]).max()) for tolerance, fit in fits.items()}


def stability(wines: Wines, method: Method, settings: CultivarSettings, tick: Tick) -> Stability:
    """Refit on resampled wines, on other splits, and from other seeds or at other values of C."""
    train = paper_split(wines, settings.seed).train
    random = np.random.default_rng(settings.seed)
    members = [np.flatnonzero(column) for column in train.targets.T]
    resampled = []
    for done in range(settings.resamples):
        tick(done / (settings.resamples + 2 * _VARIANTS))
        rows = np.concatenate([random.choice(each, len(each)) for each in members])
        resampled.append(_solve(train[rows], method, settings)[0][:-1])
    own, agreement = importance(_solve(train, method, settings)[0]), {}
    refits: dict[str, list[FloatArray]] = {}
    for varied, weights in _variants(wines, train, method, settings):
        tick((settings.resamples + _VARIANTS) / (settings.resamples + 2 * _VARIANTS))
        refits.setdefault(varied, []).append(importance(weights))
    for varied, others in refits.items():
        agreement[varied] = np.array([_rank_correlation(own, other) for other in others])
    low, high = np.quantile(resampled, [0.05, 0.95], axis=0)
    return Stability(low, high, agreement)


def penalty_path(
    split: Split, folds: list[Split], settings: CultivarSettings, tick: Tick
) -> PenaltyPath:
    """From the power of ten at which L1 keeps nothing to C = 100, or to 10 for a large table."""
    steepest = np.abs(split.train.values.T @ (split.train.targets - 0.5)).max()
    lowest = -int(np.ceil(np.log10(max(steepest, 10))))
    stops_early = split.train.values.size > _LARGE and settings.l1_C <= 10
    highest = 1 if stops_early else 2
    Cs = np.logspace(lowest, highest, (highest - lowest) * settings.path_density + 1)
    l1, l2, accuracies, usage = [], [], [], []
    for done, C in enumerate(Cs):
        at_C = settings.model_copy(update={"l1_C": C, "l2_C": C})
        l1.append(fit_method(split, Method.L1, at_C))
        l2.append(_solve(split.train, Method.L2, at_C)[0])
        refits = []
        for fold in folds:
            tick(done / len(Cs))
            refits.append(fit_method(fold, Method.L1, at_C))
        accuracies.append(np.mean([refit.test.accuracy for refit in refits]))
        usage.append(np.mean([kept(refit.weights).any(axis=1) for refit in refits], axis=0))
    return PenaltyPath(Cs, tuple(l1), np.array(l2), np.array(accuracies), np.array(usage))


def logistic_accuracy(folds: list[Split], panel: tuple[int, ...]) -> float:
    """The mean held-out accuracy of one-vs-rest L2 models (C = 1) on these measurements."""
    parts = [fold.with_columns(panel) for fold in folds]
    return float(np.mean([accuracy(_solve(p.train, Method.L2, PAPER)[0], p.test) for p in parts]))


def _solve(
    wines: Wines, method: Method, settings: CultivarSettings, tolerance: float = 1e-4
) -> tuple[FloatArray, float]:
    """The weights, and the mean number of iterations."""
    if method is Method.DESCENT:
        return descend(wines, _recipe(settings)).weights[-1], settings.steps
    options: dict[Method, dict[str, Any]] = {
        Method.UNPENALISED: penalty_of(np.inf),
        Method.L2: penalty_of(settings.l2_C),
        Method.L1: penalty_of(settings.l1_C) | {"l1_ratio": 1, "solver": "liblinear"} | _BRIEF,
    }
    chosen = {"tol": tolerance, "max_iter": 10_000, "random_state": settings.seed} | options[method]
    with warnings.catch_warnings():
        # The paper's L1 figures need liblinear, which alone penalises the intercept too. It leaves
        # scikit-learn in 1.12, hence the bound in pyproject.toml.
        warnings.filterwarnings("ignore", "The solver 'liblinear' was deprecated", FutureWarning)
        warnings.filterwarnings("ignore", "Liblinear failed to converge")
        fits = [LogisticRegression(**chosen).fit(wines.values, y) for y in wines.targets.T]
    weights = np.column_stack([np.append(fit.coef_, fit.intercept_) for fit in fits])
    return weights, float(np.mean([fit.n_iter_ for fit in fits]))


def _recipe(settings: CultivarSettings) -> Recipe:
    return Recipe(settings.learning_rate, settings.steps)


def _variants(
    wines: Wines, train: Wines, method: Method, settings: CultivarSettings
) -> Iterator[tuple[str, FloatArray]]:
    """Weights after one change each. L-BFGS draws no random numbers, so it has no seeds."""
    for seed in range(settings.seed + 1, settings.seed + 1 + min(_VARIANTS, settings.resamples)):
        yield "splits", _solve(paper_split(wines, seed).train, method, settings)[0]
        if method is Method.DESCENT:  # The paper's other start, N(0, 0.01).
            recipe = replace(_recipe(settings), spread=0.1, seed=seed)
            yield "seeds", descend(train, recipe).weights[-1]
        if method is Method.L1:
            yield "seeds", _solve(train, method, settings.model_copy(update={"seed": seed}))[0]
    if method in (Method.L1, Method.L2):
        for factor in (1 / 3, 1 / 2, 2, 3, 10, 100):
            scaled = {"l1_C": settings.l1_C * factor, "l2_C": settings.l2_C * factor}
            yield "C", _solve(train, method, settings.model_copy(update=scaled))[0]


def _rank_correlation(first: FloatArray, second: FloatArray) -> float:
    """Spearman's, or NaN where either side is one long tie."""
    ranks = rankdata([first, second], axis=1)
    return float(np.corrcoef(ranks)[0, 1]) if np.ptp(ranks, axis=1).all() else np.nan
