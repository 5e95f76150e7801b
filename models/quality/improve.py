"""Small changes to a wine that raise the score which our best model gives it.

That score is partly a forest's, which rises and falls by chance between neighbouring wines, and a
search on it would collect that noise. So the smooth part alone chooses each step, and a gain counts
only as far as both the smooth part and the whole score bear it out.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import FREE, LAB_STEPS, QUALITY, SUGAR, TOTAL, can_exist, to_lab_precision
from data.lab_units import LabUnits
from data.legal_limits import as_if_dry, ceilings, excess
from data.wine_quality import WineType
from models.quality.cellar_rules import allowed_range, keeps_sulphur_balance
from models.quality.gaps import GapScorer
from models.quality.protocol import transform, untransform
from models.quality.scorers import Scorer
from models.quality.scoring import HEADLINE_DECIMALS

# All in standard deviations of the real wines.
_STEP = 0.1
_USUAL = 2.5  # No value is taken further than this from their mean.
_LEAST_SLOPE = 0.04  # Points that a change must gain for each, to be worth making.
_FIRST_COST = 0.5  # Of touching one more measurement, which keeps the advice short.
_OUR_UNITS = LabUnits()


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
    gaps: GapScorer,
    wine_type: WineType,
    wine: FloatArray,
    unlocked: Collection[int],
    gain: float,
    units: LabUnits = _OUR_UNITS,
) -> Improvement:
    """Bring the unlocked measurements within the legal limits, then climb until the gain is met.

    What is NaN was not measured, and stays so. Gains are those of values as `units` print them.
    """
    free = np.isin(np.arange(len(wine)), list(unlocked)) & ~np.isnan(wine)
    start = _made_legal(wine_type, wine, free)
    path = units.as_printed(
        wine, np.array([wine, start, *_climb(gaps, wine_type, wine, start, free)])
    )
    scorers, filling = gaps.scorers, gaps.fill(path)
    scores = scorers.estimates(*filling)[Scorer.BEST].score.clip(*QUALITY.bounds)
    smooth = scorers.blend.kernel.predict(scorers.cloud.standardise(filling.values))
    gains = np.minimum(scores - scores[0], smooth - smooth[0])[1:]
    # Changes that would not show in the headline are not asked for.
    most = math.floor(gains.max() * 10**HEADLINE_DECIMALS) / 10**HEADLINE_DECIMALS
    stop = 1 + (np.argmax(gains >= min(gain, most)) if most > gains[0] else 0)
    before, after = (round(float(scores[at]), HEADLINE_DECIMALS) for at in (0, stop))
    return Improvement(path[stop], before, after, gain)


def _made_legal(wine_type: WineType, wine: FloatArray, free: BoolArray) -> FloatArray:
    """The wine with each unlocked value that is past its limit brought down to it, if it can be."""
    strictest = ceilings(wine_type, as_if_dry(wine)[SUGAR])
    legal = np.where(free & (excess(wine_type, wine) > 0), strictest, wine)
    if free[FREE] and legal[TOTAL] < wine[TOTAL]:  # It keeps its share of the total.
        share = wine[FREE] * legal[TOTAL] / max(wine[TOTAL], 1)
        least = allowed_range(wine_type, wine)[0][FREE]
        legal[FREE] = max(round(share), least)
    if not can_exist(legal):
        legal[TOTAL] = legal[FREE]
    return legal


def _climb(
    gaps: GapScorer, wine_type: WineType, wine: FloatArray, start: FloatArray, free: BoolArray
) -> Iterator[FloatArray]:
    """Wines a step apart. Each step gains the most for what it adds to the squared changes."""
    cloud, kernel, missing = gaps.scorers.cloud, gaps.scorers.blend.kernel, np.isnan(wine)
    usual = untransform(cloud.mean + np.outer([-_USUAL, _USUAL], cloud.deviation))
    least, most = usual.clip(cloud.low, cloud.high)
    low, high = allowed_range(wine_type, wine)
    low, high = np.minimum(np.maximum(low, least), start), np.maximum(np.minimum(high, most), start)
    radius = max(cloud.radius(), *gaps.distance(np.array([wine, start])))
    origin, locked_excess = cloud.standardise(wine), excess(wine_type, as_if_dry(start))
    likeliest, here = gaps.fill(wine[None]).values[0], start
    while True:
        wines = np.vstack([here, _steps(here, cloud.deviation, free)])
        points = cloud.standardise(wines)
        changes = np.abs(points - origin)
        scores = kernel.predict(cloud.standardise(gaps.fill(wines).values))
        costs = np.nansum(changes**2 + _FIRST_COST * (changes > 0), axis=1)
        gains, lengths = scores - scores[0], np.nansum(np.abs(points - points[0]), axis=1)
        fits = (low <= wines) & (wines <= high)
        fits &= excess(wine_type, as_if_dry(wines)) <= locked_excess
        onwards = (wines - here) * (here - wine) >= 0
        allowed = np.all(fits & onwards | missing, axis=1)
        allowed &= keeps_sulphur_balance(likeliest, np.where(missing, likeliest, wines))
        allowed &= (gaps.distance(wines) <= radius) & (gains > _LEAST_SLOPE * lengths)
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
