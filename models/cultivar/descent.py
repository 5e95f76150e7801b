"""The paper's Algorithm 1, for all classes at once, with penalties and other optimisers."""

import itertools
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from data.arrays import FloatArray, IntArray
from data.errors import InputError
from data.limits import DESCENT_STEPS
from data.messages import Coded
from models.cultivar.split import Wines

MINI_BATCH = 16
MOMENTUM = 0.9
BLOWN_UP = 1e9  # A run ends once a weight is larger.

Step = Callable[[FloatArray], FloatArray]


class Optimiser(Coded):
    """How a gradient becomes a step."""

    BATCH = "batch"
    MINI_BATCH = "mini-batch"
    MOMENTUM = "momentum"
    ADAM = "adam"


class Penalty(Coded):
    """What is added to the mean loss: nothing, λ‖w‖₁ or λ‖w‖²/2. Biases go free."""

    NONE = "none"
    L1 = "l1"
    L2 = "l2"


class Ending(StrEnum):
    """Why a run stopped."""

    FINISHED = "finished"
    BLEW_UP = "blew_up"


@dataclass(frozen=True)
class Recipe:
    """How to descend; by default, as the paper does. First weights are N(0, `spread`²)."""

    rate: float = 0.0001
    steps: int = 10_000
    optimiser: Optimiser = Optimiser.BATCH
    penalty: Penalty = Penalty.NONE
    strength: float = 0.1
    spread: float = 0
    seed: int = 15

    def __post_init__(self) -> None:
        if not 1 <= self.steps <= DESCENT_STEPS:
            raise InputError("descent.steps", most=DESCENT_STEPS)

    def penalties(self, weights: FloatArray) -> FloatArray:
        """What the penalty adds to each class's loss, (..., K)."""
        sizes = np.abs(weights[..., :-1, :])
        terms = {Penalty.NONE: 0 * sizes, Penalty.L1: sizes, Penalty.L2: sizes**2 / 2}
        return self.strength * terms[self.penalty].sum(axis=-2)


@dataclass(frozen=True, eq=False)
class Descent:
    """The weights, (frames, d + 1, K), after each number of steps."""

    steps: IntArray
    weights: FloatArray
    ending: Ending
    seconds: float


def descend(wines: Wines, recipe: Recipe, record: Iterable[int] = ()) -> Descent:
    """Run a recipe, keeping the weights at the start, the end and the steps in `record`."""
    began = time.thread_time()
    random = np.random.default_rng(recipe.seed)
    weights = np.zeros((wines.values.shape[1] + 1, wines.class_count))
    weights[:-1] = random.normal(0, recipe.spread, weights[:-1].shape)
    step = _step(wines, recipe, random)
    frames, ending = {0: weights.copy()}, Ending.FINISHED
    with np.errstate(over="ignore", invalid="ignore"):
        for start, stop in itertools.pairwise(sorted({0, *record, recipe.steps})):
            for _ in range(start, stop):
                weights -= step(weights)
            if not np.abs(weights).max() < BLOWN_UP:
                ending = Ending.BLEW_UP
                break
            frames[stop] = weights.copy()
    seconds = time.thread_time() - began
    return Descent(np.array(list(frames)), np.array(list(frames.values())), ending, seconds)


def _step(wines: Wines, recipe: Recipe, random: np.random.Generator) -> Step:
    """What to subtract from the weights."""
    if recipe.optimiser is Optimiser.MINI_BATCH:
        step = _mini_batch_gradient(wines, recipe.rate, random)
    else:
        step = _gradient(wines, recipe.rate)
    # In the weights' full shape: on arrays this small, broadcasting takes longer than the sums.
    pull = np.zeros((wines.values.shape[1] + 1, wines.class_count))
    pull[:-1] = recipe.rate * recipe.strength
    if recipe.penalty is Penalty.L2:
        step = _with_l2(step, pull)
    if recipe.penalty is Penalty.L1:
        # An optimiser with a memory rescales gradients, so a threshold after it would change λ.
        forgetful = recipe.optimiser in (Optimiser.BATCH, Optimiser.MINI_BATCH)
        step = (_with_l1_threshold if forgetful else _with_l1_slope)(step, pull)
    if recipe.optimiser is Optimiser.ADAM:
        return _adam(step, recipe)
    return _with_momentum(step) if recipe.optimiser is Optimiser.MOMENTUM else step


def _gradient(wines: Wines, rate: float) -> Step:
    """η Xᵀ(σ(Xw) − y) / n, in three array operations.

    σ(z) = (1 + tanh(z / 2)) / 2 cannot overflow. The part that never changes, Xᵀ(½ − y), joins
    the last product as extra columns, which meet an identity matrix below the tanh values.
    """
    count, classes = len(wines), wines.class_count
    half = np.column_stack([wines.values, np.ones(count)]) / 2
    back = np.hstack([half.T, half.T @ (1 - 2 * wines.targets)]) * (rate / count)
    stacked = np.vstack([np.empty((count, classes)), np.eye(classes)])
    slopes, forward, backward, tanh = stacked[:count], half.dot, back.dot, np.tanh

    def gradient(weights: FloatArray) -> FloatArray:
        tanh(forward(weights, slopes), slopes)
        return backward(stacked)

    return gradient


def _mini_batch_gradient(wines: Wines, rate: float, random: np.random.Generator) -> Step:
    """The gradient of a few wines at a time, from a new shuffle on each pass."""
    size = min(MINI_BATCH, len(wines))
    half = np.column_stack([wines.values, np.ones(len(wines))]) / 2
    signs = 1 - 2 * wines.targets
    passes = (random.permutation(len(wines)) for _ in itertools.count())
    batches = (rows for order in passes for rows in order[len(order) % size :].reshape(-1, size))

    def gradient(weights: FloatArray) -> FloatArray:
        rows = next(batches)
        batch = half.take(rows, axis=0)
        return batch.T.dot(np.tanh(batch.dot(weights)) + signs.take(rows, axis=0)) * (rate / size)

    return gradient


def _with_l2(step: Step, pull: FloatArray) -> Step:
    return lambda weights: step(weights) + pull * weights


def _with_l1_slope(step: Step, pull: FloatArray) -> Step:
    return lambda weights: step(weights) + pull * np.sign(weights)


def _with_l1_threshold(step: Step, pull: FloatArray) -> Step:
    """The proximal step: a weight within `pull` of zero becomes exactly zero."""
    push = -pull

    def thresholded(weights: FloatArray) -> FloatArray:
        moved = weights - step(weights)
        return weights - (moved - np.minimum(np.maximum(moved, push), pull))

    return thresholded


def _with_momentum(step: Step) -> Step:
    """The heavy ball: each step keeps most of the one before."""
    velocity: FloatArray = np.zeros(())

    def rolling(weights: FloatArray) -> FloatArray:
        nonlocal velocity
        velocity = MOMENTUM * velocity + step(weights)
        return velocity

    return rolling


def _adam(step: Step, recipe: Recipe) -> Step:
    """Kingma and Ba's rule, with their constants.

    It keeps decaying sums of the steps and their squares, and scales those to means at the end.
    """
    total: FloatArray = np.zeros(())
    squares: FloatArray = np.zeros(())
    taken = itertools.count(1)

    def adaptive(weights: FloatArray) -> FloatArray:
        nonlocal total, squares
        latest, t = step(weights), next(taken)
        total = 0.9 * total + latest
        squares = 0.999 * squares + latest * latest
        to_mean, to_root = 0.1 / (1 - 0.9**t), (0.001 / (1 - 0.999**t)) ** 0.5
        floor = 1e-8 * recipe.rate / to_root
        return recipe.rate * to_mean / to_root * total / (np.sqrt(squares) + floor)

    return adaptive
