"""The smallest changes to a wine that an equation says would gain it a chosen amount."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from models.quality.cloud import Cloud
from models.quality.protocol import transform
from models.quality.quadratic import Quadratic
from models.quality.region import Region
from models.quality.ridge import Equation


@dataclass(frozen=True, eq=False)
class Improvement:
    """The changed wine and its gain. If the gain asked for is not `reached`, this is the most."""

    values: FloatArray
    gain: float
    reached: bool


def improve(
    equation: Equation, cloud: Cloud, wine: FloatArray, unlocked: Collection[int], gain: float
) -> Improvement:
    """Minimise the sum of squared changes, each in standard deviations of the real wines.

    The result can exist, and is no further outside the real wines than this wine already is.
    """
    free = np.isin(np.arange(len(wine)), [each for each in unlocked if each in equation.columns])
    low = np.where(free, np.minimum(cloud.low, wine), wine)
    high = np.where(free, np.maximum(cloud.high, wine), wine)
    region = Region(cloud, low, high, max(cloud.radius(), float(cloud.distance(wine))))
    gained = equation.quadratic - float(equation.quadratic(transform(wine)))
    change = Quadratic.squared_distance(transform(wine), np.diag(cloud.deviation**-2))
    enough = gained - gain
    found = region.minimise(change, wine, enough)
    if found is None:
        peak = region.best(-gained, np.array([wine, *region.promising(gained, 2)]))
        peak = wine if peak is None else peak
        if not region.holds(peak, enough):
            best = region.rounded(peak, -gained)
            best = best if gained(transform(best)) > 0 else wine
            return Improvement(best, float(gained(transform(best))), reached=False)
        found = region.minimise(change, peak, enough)
        found = peak if found is None else found
    found = region.rounded(found, change, enough)
    return Improvement(found, float(gained(transform(found))), reached=True)
