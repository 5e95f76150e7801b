"""Descents recorded frame by frame, for playback. Finished ones are kept for the next phone."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ParamSpec, Protocol, TypeVar

import numpy as np

from data.arrays import FloatArray, IntArray
from models.contours import region_outlines
from models.cultivar.descent import Descent, Ending, Optimiser, Recipe, descend
from models.cultivar.logistic import Scores, accuracy, cross_entropy, log_odds, losses
from models.cultivar.split import Split, Wines, scaling

TIME_LIMIT = 5  # Seconds, for all the runs of one request.
_FRAMES = 100
_GRID = np.linspace(0, 1, 41)
_LEVELS = np.linspace(0.1, 0.97, 10) ** 2.2  # Shares of the map that lie below each contour.


@dataclass(frozen=True)
class Experiment:
    """A recipe, and whether it gets standardised or raw measurements."""

    recipe: Recipe = field(default_factory=Recipe)
    standardised: bool = True


@dataclass(frozen=True)
class Deadline:
    """All deadlines compare equal, so that one is no part of a cache's key."""

    at: float = field(default_factory=lambda: time.monotonic() + TIME_LIMIT, compare=False)


@dataclass(frozen=True, eq=False)
class Run:
    """A descent with its losses (frames, K), without any penalty, and accuracies (frames,)."""

    descent: Descent
    train_loss: FloatArray
    test_loss: FloatArray
    train_accuracy: FloatArray
    test_accuracy: FloatArray
    train: Scores
    test: Scores

    @property
    def ending(self) -> Ending:
        """Why it stopped."""
        return self.descent.ending

    @property
    def fall(self) -> FloatArray:
        """The training loss shed per step since the frame before, (frames, K)."""
        per_step = -np.diff(self.train_loss, axis=0) / np.diff(self.descent.steps)[:, None]
        return np.vstack([np.full(self.train_loss.shape[1], np.nan), per_step])


@dataclass(frozen=True, eq=False)
class Landscape:
    """One class's loss over two weights, at the bias that the run ends with.

    `corners` is [[left, bottom], [right, top]]. Each of `basins` outlines where the loss is below
    one level, on a map that runs from 0 to 1 each way.
    """

    corners: FloatArray
    basins: tuple[FloatArray, ...]
    ending: Ending


class _Timed(Protocol):
    @property
    def ending(self) -> Ending: ...


class _CutShortError(Exception):
    """Carries a result past `lru_cache`, which keeps nothing when its function raises."""


P = ParamSpec("P")
T = TypeVar("T", bound=_Timed)


def _kept_unless_cut_short(work: Callable[P, T]) -> Callable[P, T]:
    """Cache results, but not one that a busy moment spoiled."""

    @lru_cache(maxsize=256)
    def whole(*arguments: Any) -> T:
        if (result := work(*arguments)).ending is Ending.OUT_OF_TIME:  # type: ignore[call-arg]
            raise _CutShortError(result)
        return result

    def cached(*arguments: P.args, **_: P.kwargs) -> T:
        try:
            return whole(*arguments)
        except _CutShortError as cut:
            return cut.args[0]

    return cached


@_kept_unless_cut_short
def record(
    split: Split, experiment: Experiment, pair: tuple[int, int] | None, deadline: Deadline, /
) -> Run:
    """Descend on all the measurements of a split in lab units, or on a pair of them."""
    seen, recipe = _as_seen(split, experiment, pair), experiment.recipe
    marks = frame_steps(recipe.steps)
    descent = descend(seen.train, recipe, marks.tolist(), deadline.at - time.monotonic())
    if descent.ending is Ending.BLEW_UP:  # Once more, with all the frames spent on its short life.
        recipe = replace(recipe, steps=int(marks[len(descent.steps)]))
        descent = descend(seen.train, recipe, frame_steps(recipe.steps).tolist(), TIME_LIMIT / 5)
    weights = descent.weights
    return Run(
        descent,
        losses(weights, seen.train),
        losses(weights, seen.test),
        accuracy(weights, seen.train),
        accuracy(weights, seen.test),
        Scores.of(weights[-1], seen.train),
        Scores.of(weights[-1], seen.test),
    )


@_kept_unless_cut_short
def landscape(
    split: Split, experiment: Experiment, pair: tuple[int, int], cultivar: int, run: Run, /
) -> Landscape:
    """The ground under a run on a pair of measurements, penalty included."""
    wines, recipe = _as_seen(split, experiment, pair).train, experiment.recipe
    path = run.descent.weights[:, :, cultivar]
    corners = _corners(wines, experiment, path[:, :2], cultivar)
    first, second = np.meshgrid(*(corners[0] + _GRID[:, None] * np.ptp(corners, axis=0)).T)
    trials = np.stack([first.ravel(), second.ravel(), np.full(first.size, path[-1, 2])])
    fit = cross_entropy(log_odds(trials, wines.values), wines.targets[:, [cultivar]])
    loss = (fit + recipe.penalties(trials)).reshape(first.shape)
    basins = (region_outlines(_GRID, _GRID, level - loss) for level in np.quantile(loss, _LEVELS))
    return Landscape(corners, tuple(basins), run.ending)


def in_lab_units(
    split: Split, experiment: Experiment, pair: tuple[int, int], run: Run
) -> FloatArray:
    """A pair's weights, (frames, 3, K), as they apply to unscaled values."""
    if not experiment.standardised:
        return run.descent.weights
    centre, scale = scaling(split.train.values[:, pair])
    slopes = run.descent.weights[:, :-1] / scale[:, None]
    return np.concatenate([slopes, run.descent.weights[:, -1:] - centre[None] @ slopes], axis=1)


def frame_steps(steps: int) -> IntArray:
    """Every step of a short run. A long one moves most at first, so its frames are densest there.

    They include 99 % of the way, where the paper last records its loss.
    """
    if steps <= _FRAMES:
        return np.arange(steps + 1)
    spaced = steps * np.append(np.linspace(0, 1, _FRAMES) ** 2.5, 0.99)
    return np.unique(spaced.round().astype(int))


def _as_seen(split: Split, experiment: Experiment, pair: tuple[int, int] | None) -> Split:
    split = split.with_columns(pair) if pair else split
    return split.standardised() if experiment.standardised else split


def _corners(wines: Wines, experiment: Experiment, path: FloatArray, cultivar: int) -> FloatArray:
    """Around the path. Standardised, the map is square, and shows where the path should lead."""
    if experiment.standardised:
        rate = 1 / (1 + experiment.recipe.strength)
        brisk = replace(experiment.recipe, rate=rate, steps=60, optimiser=Optimiser.MOMENTUM)
        path = np.vstack([path, descend(wines, brisk).weights[-1, :2, cultivar]])
        reach = np.full(2, max(np.ptp(path, axis=0).max(), 0.5))
    else:
        reach = np.maximum(np.ptp(path, axis=0), 1e-6)
    middle = (path.min(axis=0) + path.max(axis=0)) / 2
    return np.array([middle - 0.75 * reach, middle + 0.75 * reach])
