"""Descents recorded frame by frame, for playback. Finished ones are kept for the next phone."""

import threading
import time
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from data.arrays import FloatArray, IntArray
from models.cultivar.descent import Descent, Ending, Recipe, descend
from models.cultivar.logistic import Performance, accuracy, losses
from models.cultivar.split import Split, scaling

TIME_LIMIT = 5  # Seconds, for all the runs of one request.
_FRAMES = 100
_TURN = threading.Lock()

Pair = tuple[int, int]


@dataclass(frozen=True)
class Experiment:
    """A recipe, and whether it gets standardised or raw measurements."""

    recipe: Recipe = field(default_factory=Recipe)
    standardised: bool = True

    def sees(self, split: Split, pair: Pair | None) -> Split:
        """The wines as its descent gets them."""
        split = split.with_columns(pair) if pair else split
        return split.standardised() if self.standardised else split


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
    train: Performance
    test: Performance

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
class Trial:
    """An experiment, run on every measurement and on two."""

    experiment: Experiment
    whole: Run
    two: Run

    @property
    def cut_short(self) -> bool:
        """Whether either run met its deadline."""
        return Ending.OUT_OF_TIME in (self.whole.ending, self.two.ending)


def try_out(split: Split, experiment: Experiment, pair: Pair, deadline: Deadline) -> Trial:
    """Both runs of an experiment, on a split in lab units."""
    return Trial(experiment, *(record(split, experiment, on, deadline) for on in (None, pair)))


def record(split: Split, experiment: Experiment, pair: Pair | None, deadline: Deadline) -> Run:
    """One run. It is cached, unless a busy moment cut it short."""
    try:
        return _in_turn(split, experiment, pair, deadline)
    except _CutShortError as cut:
        return cut.args[0]


class _CutShortError(Exception):
    """Carries a run past `lru_cache`, which keeps nothing when its function raises."""


@lru_cache(maxsize=256)
def _in_turn(split: Split, experiment: Experiment, pair: Pair | None, deadline: Deadline) -> Run:
    """New runs take turns: together they would be no faster, and would stall every other page.

    A known run does not wait, and one that became known during the wait is not run again.
    """
    with _TURN:
        return _record_whole(split, experiment, pair, deadline)


@lru_cache(maxsize=256)
def _record_whole(
    split: Split, experiment: Experiment, pair: Pair | None, deadline: Deadline
) -> Run:
    seen, recipe = experiment.sees(split, pair), experiment.recipe
    marks = frame_steps(recipe.steps)
    descent = descend(seen.train, recipe, marks.tolist(), deadline.at - time.monotonic())
    if descent.ending is Ending.BLEW_UP:  # Once more, with all the frames spent on its short life.
        recipe = replace(recipe, steps=int(marks[len(descent.steps)]))
        descent = descend(seen.train, recipe, frame_steps(recipe.steps).tolist(), TIME_LIMIT / 5)
    weights = descent.weights
    run = Run(
        descent,
        losses(weights, seen.train),
        losses(weights, seen.test),
        accuracy(weights, seen.train),
        accuracy(weights, seen.test),
        Performance.of(weights[-1], seen.train),
        Performance.of(weights[-1], seen.test),
    )
    if run.ending is Ending.OUT_OF_TIME:
        raise _CutShortError(run)
    return run


def in_lab_units(split: Split, experiment: Experiment, pair: Pair, run: Run) -> FloatArray:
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
