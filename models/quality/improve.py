"""Small changes to a wine that raise the score which the most accurate model gives it.

That score is partly a forest's, which rises and falls by chance between neighbouring wines, and a
search on it would collect that noise. So the smooth part alone chooses each step, and a gain counts
only as far as both the smooth part and the whole score bear it out.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import FREE, LAB_STEPS, SUGAR, TOTAL, to_lab_precision
from data.legal_limits import ceilings, excess
from data.wine_quality import WineType
from models.quality.cellar_rules import allowed_range, keeps_sulphur_balance
from models.quality.protocol import transform, untransform
from models.quality.scorers import Scorers
from models.quality.scoring import HEADLINE_DECIMALS

# All in standard deviations of the real wines.
_STEP = 0.1
_USUAL = 2.5  # No value is taken further than this from their mean.
_LEAST_SLOPE = 0.04  # Points that a change must gain for each, to be worth making.
_FIRST_COST = 0.5  # Of touching one more measurement, which keeps the advice short.


@dataclass(frozen=True, eq=False)
class Improvement:
    """The changed wine, and the headline score before and after, all as they are printed.

    If the gain asked for is not `reached`, this is the most that was found.
    """

    values: FloatArray
    before: float
    after: float
    wanted: float

    @property
    def gain(self) -> float:
        """By how much the headline rises. Meeting a legal limit may make it fall."""
        return round(self.after - self.before, HEADLINE_DECIMALS)

    @property
    def reached(self) -> bool:
        """Whether it gains what was asked for."""
        return self.gain >= self.wanted


def improve(
    scorers: Scorers, wine_type: WineType, wine: FloatArray, unlocked: Collection[int], gain: float
) -> Improvement:
    """Bring the unlocked measurements within the legal limits, then climb until the gain is met."""
    free = np.isin(np.arange(len(wine)), list(unlocked))
    start = _made_legal(wine_type, wine, free)
    path = np.array([wine, start, *_climb(scorers, wine_type, wine, start, free)])
    standardised = scorers.cloud.standardise(path)
    scores, smooth = scorers.blend.predict(standardised), scorers.blend.kernel.predict(standardised)
    gains = np.minimum(scores - scores[0], smooth - smooth[0])[1:]
    # Changes that would not show in the headline are not asked for.
    most = math.floor(gains.max() * 10**HEADLINE_DECIMALS) / 10**HEADLINE_DECIMALS
    stop = 1 + (np.argmax(gains >= min(gain, most)) if most > gains[0] else 0)
    before, after = (round(float(scores[at]), HEADLINE_DECIMALS) for at in (0, stop))
    return Improvement(path[stop], before, after, gain)


def _made_legal(wine_type: WineType, wine: FloatArray, free: BoolArray) -> FloatArray:
    """The wine with each unlocked value that is past its limit brought down to it, if it can be."""
    legal = np.where(free, np.minimum(wine, ceilings(wine_type, wine[SUGAR])), wine)
    if free[FREE]:  # It keeps its share of the total.
        share = wine[FREE] * legal[TOTAL] / max(wine[TOTAL], 1)
        least = allowed_range(wine_type, wine)[0][FREE]
        legal[FREE] = max(round(share), least) if legal[TOTAL] < wine[TOTAL] else wine[FREE]
    legal[TOTAL] = max(legal[TOTAL], legal[FREE])
    return legal


def _climb(
    scorers: Scorers, wine_type: WineType, wine: FloatArray, start: FloatArray, free: BoolArray
) -> Iterator[FloatArray]:
    """Wines a step apart. Each step gains the most for what it adds to the squared changes."""
    cloud, kernel = scorers.cloud, scorers.blend.kernel
    usual = untransform(cloud.mean + np.outer([-_USUAL, _USUAL], cloud.deviation))
    least, most = usual.clip(cloud.low, cloud.high)
    low, high = allowed_range(wine_type, wine)
    low, high = np.minimum(np.maximum(low, least), start), np.maximum(np.minimum(high, most), start)
    radius = max(cloud.radius(), *cloud.distance(np.array([wine, start])))
    origin, locked_excess, here = cloud.standardise(wine), excess(wine_type, start), start
    while True:
        wines = np.vstack([here, _steps(here, cloud.deviation, free)])
        points = cloud.standardise(wines)
        changes, scores = np.abs(points - origin), kernel.predict(points)
        costs = np.sum(changes**2 + _FIRST_COST * (changes > 0), axis=1)
        gains, lengths = scores - scores[0], np.abs(points - points[0]).sum(axis=1)
        fits = (low <= wines) & (wines <= high) & (excess(wine_type, wines) <= locked_excess)
        onwards = (wines - here) * (here - wine) >= 0
        allowed = np.all(fits & onwards, axis=1) & keeps_sulphur_balance(wine, wines)
        allowed &= (cloud.distance(wines) <= radius) & (gains > _LEAST_SLOPE * lengths)
        allowed &= costs > costs[0]
        if not allowed.any():
            return
        here = wines[allowed][np.argmax(gains[allowed] / (costs[allowed] - costs[0]))]
        yield here


def _steps(wine: FloatArray, deviation: FloatArray, free: BoolArray) -> FloatArray:
    """The wines a step away, at a lab's precision: each value up or down, and both SO₂ together."""
    sizes = to_lab_precision(untransform(transform(wine) + _STEP * deviation) - wine)
    sizes = np.maximum(sizes, 1 / LAB_STEPS)
    moves = np.diag(sizes)[free]
    if free[FREE] and free[TOTAL]:
        moves = np.vstack([moves, sizes[FREE] * np.isin(np.arange(len(wine)), (FREE, TOTAL))])
    moves = np.vstack([moves, -moves])
    return np.where(moves == 0, wine, to_lab_precision(wine + moves).clip(0))
