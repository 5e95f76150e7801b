"""Wines that can exist and reach a target score, by constrained optimisation of an equation."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, FREE, SUGAR, TOTAL
from data.errors import InputError
from data.legal_limits import past_limits
from data.measurements import Measurement
from data.messages import Message
from data.wine_quality import WineType
from models.quality.cloud import USUAL, Cloud
from models.quality.protocol import transform, untransform
from models.quality.quadratic import Quadratic
from models.quality.region import Region
from models.quality.ridge import Equation

TARGET = Measurement("target", "Target score", decimals=1, low=0, high=20)
_ALTERNATIVES = 3
_DISTINCT = 0.75  # Two results differ by this many standard deviations in some measurement.
_STARTS = 6
_FRONTIER_SHARES = (0.005, 0.1, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.995)
_SO2 = [FREE, TOTAL]
_NONE = (None,) * len(CHEMISTRY)


@dataclass(frozen=True)
class SearchLimits:
    """The user's bounds in lab units, and the share of real wines whose distance may be reached.

    A bound of None is the real wines' own. Equal bounds lock a measurement. The legal limits of the
    type of wine always hold.
    """

    wine: WineType
    lowest: tuple[float | None, ...] = _NONE
    highest: tuple[float | None, ...] = _NONE
    share: float = USUAL

    def region(self, cloud: Cloud) -> Region:
        """The wines that these limits allow."""
        lowest, highest = np.array([self.lowest, self.highest], dtype=float)
        for measurement, low, high in zip(CHEMISTRY, lowest, highest, strict=True):
            if low > high:
                raise InputError(
                    "search.reversed", measurement=measurement.message, low=low, high=high
                )
        if lowest[FREE] > highest[TOTAL]:
            raise InputError("search.free_over_total", free=lowest[FREE], total=highest[TOTAL])
        # The real wines' range gives way to the user's bounds.
        floors, ceilings = lowest.copy(), highest.copy()
        floors[TOTAL], ceilings[FREE] = np.fmax(*lowest[_SO2]), np.fmin(*highest[_SO2])
        low = np.where(np.isnan(lowest), np.fmin(cloud.low, ceilings), lowest)
        high = np.where(np.isnan(highest), np.fmax(cloud.high, floors), highest)
        region = Region(cloud, low, high, cloud.radius(self.share), self.wine)
        if not region.boxes:
            nearest = region.confine(np.where(np.arange(len(low)) == SUGAR, high, low))
            past = [each.message(self.wine) for each in past_limits(self.wine, nearest)]
            raise InputError("search.illegal_bounds", past=past[0])
        return region


@dataclass(frozen=True, eq=False)
class Composition:
    """A wine that a search found, in lab units."""

    label: Message
    values: FloatArray


@dataclass(frozen=True)
class Obstacle:
    """A limit that holds the score down, and the score that is reachable without it."""

    name: Message
    score_without: float


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The most ordinary wine first. Short of the target, the best wine and what blocks it."""

    reached: bool
    compositions: tuple[Composition, ...]
    obstacles: tuple[Obstacle, ...] = ()


@lru_cache(maxsize=256)
def search(equation: Equation, cloud: Cloud, target: float, limits: SearchLimits) -> SearchResult:
    """The compositions nearest to the real wines that score at least `target`."""
    region, score = limits.region(cloud), equation.quadratic
    peaks = _peaks(equation, cloud, limits)
    reaching = peaks[score(transform(peaks)) >= target]
    ordinary, enough = cloud.squared_distance, score - target
    if not len(reaching):
        best = Composition(
            Message("search.best"), region.completed(region.rounded(peaks[0], -score))
        )
        return SearchResult(False, (best,), _obstacles(score, region, limits, peaks[0]))
    first = region.best(ordinary, reaching, enough)
    first = reaching[0] if first is None else first
    found = {Message("search.most_ordinary"): first} | _alternatives(region, first, enough)
    rounded = {name: region.rounded(wine, ordinary, enough) for name, wine in found.items()}
    return SearchResult(
        True, tuple(Composition(n, region.completed(w)) for n, w in rounded.items())
    )


def frontier(equation: Equation, cloud: Cloud, limits: SearchLimits) -> FloatArray:
    """Rows of a distance from the real wines, and the best score within it and the bounds."""
    at_limit = cloud.radius(limits.share), equation.predict(_peaks(equation, cloud, limits)[0])
    rows = np.array(sorted([*_climb(equation, cloud, replace(limits, share=1)), at_limit]))
    return np.column_stack([rows[:, 0], np.maximum.accumulate(rows[:, 1])])


@lru_cache(maxsize=64)
def _climb(
    equation: Equation, cloud: Cloud, limits: SearchLimits
) -> list[tuple[float, FloatArray]]:
    """The best score at each of a fixed set of distances, each solved from the one before."""
    region, score, wine, rows = limits.region(cloud), equation.quadratic, cloud.median, []
    for radius in map(cloud.radius, _FRONTIER_SHARES):
        within = replace(region, radius=radius)
        if (best := within.best(-score, np.array([wine, *within.promising(score, 1)]))) is not None:
            wine = best
            rows.append((radius, equation.predict(wine)))
    return rows


@lru_cache(maxsize=64)
def _peaks(equation: Equation, cloud: Cloud, limits: SearchLimits) -> FloatArray:
    """The different local maxima of the score, highest first."""
    region, score = limits.region(cloud), equation.quadratic
    nearest = replace(region, radius=math.inf).minimise(cloud.squared_distance, cloud.median)
    if nearest is None or not region.holds(nearest):
        raise InputError("search.nothing_fits", share=limits.share)
    climbed = [
        region.minimise(-score, start) for start in (nearest, *region.promising(score, _STARTS))
    ]
    wines = np.array([wine for wine in climbed if wine is not None] or [nearest])
    peaks: list[FloatArray] = []
    for wine in wines[np.argsort(-score(transform(wines)))]:
        if _differs(cloud, wine, peaks):
            peaks.append(wine)
    return np.array(peaks)


def _alternatives(
    region: Region, first: FloatArray, enough: Quadratic
) -> dict[Message, FloatArray]:
    """The most ordinary wines that move one measurement well away from its value in `first`.

    The most extreme measurements are tried first, and are moved towards the usual.
    """
    cloud, found = region.cloud, dict[Message, FloatArray]()
    extremes = cloud.standardise(first)
    for column in sorted(cloud.columns, key=lambda column: -abs(extremes[column])):
        lower = extremes[column] > 0
        bound = untransform(transform(first) + (-1 if lower else 1) * cloud.deviation)[column]
        if len(found) == _ALTERNATIVES or not region.low[column] <= bound <= region.high[column]:
            continue
        low, high = region.low.copy(), region.high.copy()
        (high if lower else low)[column] = bound
        wine = replace(region, low=low, high=high).minimise(cloud.squared_distance, first, enough)
        if wine is not None and _differs(cloud, wine, [first, *found.values()]):
            found[
                Message(
                    "search.lower" if lower else "search.higher", name=CHEMISTRY[column].message
                )
            ] = wine
    return dict(sorted(found.items(), key=lambda item: float(cloud.distance(item[1]))))


def _differs(cloud: Cloud, wine: FloatArray, others: list[FloatArray]) -> bool:
    gaps = (np.abs(cloud.standardise(wine) - cloud.standardise(other)) for other in others)
    return all(gap[list(cloud.columns)].max() >= _DISTINCT for gap in gaps)


def _obstacles(
    score: Quadratic, region: Region, limits: SearchLimits, peak: FloatArray
) -> tuple[Obstacle, ...]:
    """Each limit whose lifting alone raises the best score, the costliest first."""
    cloud, obstacles = region.cloud, []
    lifted = {Message("search.distance_limit"): replace(region, radius=math.inf)}
    lifted[Message("search.legal_limits")] = replace(region, legal_as=None)
    possible = np.array([measurement.bounds for measurement in CHEMISTRY]).T
    unbounded = limits.region(replace(cloud, low=possible[0], high=possible[1]))
    lifted[Message("search.real_range")] = replace(unbounded, cloud=cloud)
    for column, measurement in enumerate(CHEMISTRY):
        low, high = limits.lowest[column], limits.highest[column]
        if (low, high) != (None, None):
            lowest, highest = list(limits.lowest), list(limits.highest)
            lowest[column] = highest[column] = None
            name = Message(
                "search.lock" if low == high else "search.bound", name=measurement.message
            )
            lifted[name] = replace(limits, lowest=tuple(lowest), highest=tuple(highest)).region(
                cloud
            )
    for name, looser in lifted.items():
        wine = looser.best(-score, np.array([peak, *looser.promising(score, 2)]))
        if wine is not None and score(transform(wine)) > score(transform(peak)) + 0.01:
            obstacles.append(Obstacle(name, float(score(transform(wine)))))
    return tuple(sorted(obstacles, key=lambda obstacle: -obstacle.score_without))
