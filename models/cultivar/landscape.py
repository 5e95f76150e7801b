"""The loss that a run on two measurements descends, as a contour map."""

from dataclasses import dataclass, replace

import numpy as np

from data.arrays import FloatArray
from models.contours import region_outlines
from models.cultivar.classroom import Pair, RecordedDescent, RunSettings
from models.cultivar.descent import Optimiser, descend
from models.cultivar.logistic import cross_entropy, log_odds
from models.cultivar.split import Split, Wines

_GRID = np.linspace(0, 1, 41)
_LEVELS = np.linspace(0.1, 0.97, 10) ** 2.2  # Shares of the map that lie below each contour.


@dataclass(frozen=True, eq=False)
class Landscape:
    """One class's loss over two weights, at the bias that the run ends with.

    `corners` is [[left, bottom], [right, top]]. Each of `contours` outlines where the loss is below
    one level, on a map that runs from 0 to 1 each way.
    """

    corners: FloatArray
    contours: tuple[FloatArray, ...]


def landscape(
    split: Split, settings: RunSettings, pair: Pair, cultivar: int, recorded: RecordedDescent
) -> Landscape:
    """The loss around a descent on this pair, penalty included."""
    wines = settings.prepare(split, pair).train
    path = recorded.descent.weights[:, :, cultivar]
    corners = _corners(wines, settings, path[:, :2], cultivar)
    first, second = np.meshgrid(*(corners[0] + _GRID[:, None] * np.ptp(corners, axis=0)).T)
    weights = np.stack([first.ravel(), second.ravel(), np.full(first.size, path[-1, 2])])
    targets, rows = wines.targets[:, [cultivar]], np.hsplit(weights, len(_GRID))
    fit = np.hstack([cross_entropy(log_odds(row, wines.values), targets) for row in rows])
    loss = (fit + settings.recipe.penalties(weights)).reshape(first.shape)
    levels = np.quantile(loss, _LEVELS)
    contours = (region_outlines(_GRID, _GRID, level - loss) for level in levels)
    return Landscape(corners, tuple(contours))


def _corners(wines: Wines, settings: RunSettings, path: FloatArray, cultivar: int) -> FloatArray:
    """Around the path. Standardised, the map is square, and shows where the path should lead."""
    if settings.standardised:
        rate = 1 / (1 + settings.recipe.strength)
        brisk = replace(settings.recipe, rate=rate, steps=60, optimiser=Optimiser.MOMENTUM)
        path = np.vstack([path, descend(wines, brisk).weights[-1, :2, cultivar]])
        reach = np.full(2, max(np.ptp(path, axis=0).max(), 0.5))
    else:
        reach = np.maximum(np.ptp(path, axis=0), 1e-6)
    middle = (path.min(axis=0) + path.max(axis=0)) / 2
    return np.array([middle - 0.75 * reach, middle + 0.75 * reach])
