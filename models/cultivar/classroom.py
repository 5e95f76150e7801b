"""Descents recorded frame by frame, for playback."""

from dataclasses import dataclass, field, replace

import numpy as np

from data.arrays import FloatArray, IntArray
from models.cultivar.descent import Descent, Ending, Recipe, descend
from models.cultivar.logistic import ClassResults, accuracy, losses
from models.cultivar.split import Split, scaling

_FRAMES = 100

Pair = tuple[int, int]


@dataclass(frozen=True)
class RunSettings:
    """A recipe, and whether it gets standardised or raw measurements."""

    recipe: Recipe = field(default_factory=Recipe)
    standardised: bool = True

    def prepare(self, split: Split, pair: Pair | None) -> Split:
        """The wines as its descent gets them."""
        split = split.with_columns(pair) if pair else split
        return split.standardised() if self.standardised else split


@dataclass(frozen=True, eq=False)
class RecordedDescent:
    """A descent with its losses (frames, K), without any penalty, and accuracies (frames,)."""

    descent: Descent
    train_loss: FloatArray
    test_loss: FloatArray
    train_accuracy: FloatArray
    test_accuracy: FloatArray
    train: ClassResults
    test: ClassResults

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
class ClassroomRun:
    """One choice of settings, as a descent on all measurements and on two."""

    settings: RunSettings
    all_features: RecordedDescent
    two_features: RecordedDescent


@dataclass(frozen=True)
class PictureChoice:
    """The two measurements in the pictures, and the class whose weights are followed."""

    pair: Pair
    cultivar: int


def record(split: Split, settings: RunSettings, pair: Pair | None) -> RecordedDescent:
    """One descent on a split in lab units: on a pair of measurements, or on all."""
    wines, recipe = settings.prepare(split, pair), settings.recipe
    marks = frame_steps(recipe.steps)
    descent = descend(wines.train, recipe, marks.tolist())
    if descent.ending is Ending.BLEW_UP:  # Once more, with all the frames spent on its short life.
        recipe = replace(recipe, steps=int(marks[len(descent.steps)]))
        descent = descend(wines.train, recipe, frame_steps(recipe.steps).tolist())
    weights = descent.weights
    return RecordedDescent(
        descent,
        losses(weights, wines.train),
        losses(weights, wines.test),
        accuracy(weights, wines.train),
        accuracy(weights, wines.test),
        ClassResults.of(weights[-1], wines.train),
        ClassResults.of(weights[-1], wines.test),
    )


def in_lab_units(
    split: Split, settings: RunSettings, pair: Pair, recorded: RecordedDescent
) -> FloatArray:
    """A pair's weights, (frames, 3, K), as they apply to unscaled values."""
    weights = recorded.descent.weights
    if not settings.standardised:
        return weights
    centre, scale = scaling(split.train.values[:, pair])
    slopes = weights[:, :-1] / scale[:, None]
    return np.concatenate([slopes, weights[:, -1:] - centre[None] @ slopes], axis=1)


def frame_steps(steps: int) -> IntArray:
    """Every step of a short run. A long one moves most at first, so its frames are densest there.

    They include 99 % of the way, where the paper last records its loss.
    """
    if steps <= _FRAMES:
        return np.arange(steps + 1)
    spaced = steps * np.append(np.linspace(0, 1, _FRAMES) ** 2.5, 0.99)
    return np.unique(spaced.round().astype(int))
