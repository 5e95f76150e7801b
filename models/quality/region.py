"""The wines that a search may choose from, and the optimiser that chooses."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, FREE, TOTAL, can_exist
from models.quality.cloud import Cloud
from models.quality.protocol import transform, untransform
from models.quality.quadratic import Quadratic

_SLACK = 1e-6  # The solver aims this far inside each limit, so that its tolerance breaks none.
_STEPS = np.array([10.0**measurement.decimals for measurement in CHEMISTRY])
_SO2_GAP = Quadratic.plane(np.eye(len(CHEMISTRY))[TOTAL] - np.eye(len(CHEMISTRY))[FREE])


@dataclass(frozen=True, eq=False)
class Region:
    """Wines that can exist, from `low` to `high` in lab units, within `radius` of the centre.

    Goals and floors are functions of the transformed measurements. A wine meets a floor where that
    function is not negative. Only the cloud's columns are optimised.
    """

    cloud: Cloud
    low: FloatArray
    high: FloatArray
    radius: float = math.inf

    def holds(self, wines: FloatArray, *floors: Quadratic) -> BoolArray:
        """Which wines, (..., 11), are in the region and meet the floors."""
        inside = np.all((self.low <= wines) & (wines <= self.high), axis=-1) & can_exist(wines)
        inside &= self.cloud.distance(wines) <= self.radius
        for floor in floors:
            inside &= floor(transform(wines)) >= 0
        return inside

    def confine(self, wines: FloatArray) -> FloatArray:
        """The wines moved within the bounds, and so that they can exist; the radius is ignored."""
        confined = wines.clip(*self._bounds)
        if TOTAL in self.cloud.columns:
            confined[..., FREE] = confined[..., [FREE, TOTAL]].min(axis=-1)
        else:  # Raising total SO₂ leaves the score as it is.
            confined[..., TOTAL] = confined[..., [FREE, TOTAL]].max(axis=-1)
        return confined

    def minimise(self, goal: Quadratic, start: FloatArray, *floors: Quadratic) -> FloatArray | None:
        """The local minimum from a start, by SLSQP, or None if it finds no wine that fits."""
        from scipy.optimize import minimize

        wine, moving = self.confine(start), self._moving
        if moving:
            # The solver works in standard deviations from the start.
            origin, unit = transform(wine), self.cloud.deviation[moving]
            steps = np.eye(len(wine))[:, moving] * unit
            cost = goal.substitute(origin, steps)
            limits = [f.substitute(origin, steps) - _SLACK for f in (*floors, *self._limits)]
            low, high = ((transform(bound) - origin)[moving] / unit for bound in self._bounds)
            found = minimize(
                cost,
                np.zeros(len(moving)),
                jac=cost.gradient,
                method="SLSQP",
                bounds=np.column_stack([low, high]),
                constraints=[{"type": "ineq", "fun": f, "jac": f.gradient} for f in limits],
                options={"ftol": _SLACK / 10},
            )
            wine[moving] = untransform(origin + steps @ found.x)[moving]
            wine = self.confine(wine)
        return wine if self.holds(wine, *floors) else None

    def best(self, goal: Quadratic, starts: FloatArray, *floors: Quadratic) -> FloatArray | None:
        """The lowest of the local minima from several starts."""
        found = (self.minimise(goal, start, *floors) for start in starts)
        feasible = [wine for wine in found if wine is not None]
        return min(feasible, key=lambda wine: float(goal(transform(wine))), default=None)

    def promising(self, score: Quadratic, count: int) -> FloatArray:
        """High-scoring starts, (count, 11), in different directions from the centre."""
        cloud, columns = self.cloud, list(self.cloud.columns)
        strengths, axes = np.linalg.eigh(cloud.covariance[np.ix_(columns, columns)])
        directions = np.random.default_rng(0).normal(size=(600, len(columns)))
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        points = np.tile(cloud.mean, (len(directions), 1))
        reach = min(self.radius, 2 * cloud.radius(1)) * np.sqrt(strengths.clip(0))
        points[:, columns] += (directions * reach) @ axes.T
        wines = self.confine(untransform(points))
        scores, chosen = score(transform(wines)), []
        for _ in range(count):
            chosen.append(scores.argmax())
            scores[directions @ directions[chosen[-1]] > 0.4] = -np.inf
        return wines[chosen]

    def rounded(self, wine: FloatArray, goal: Quadratic, *floors: Quadratic) -> FloatArray:
        """The wine rounded to a lab's precision in the best way that breaks no limit, if any."""
        moving = self._moving
        ups = (np.arange(2 ** len(moving))[:, None] >> np.arange(len(moving))) & 1
        wines = np.tile(wine, (len(ups), 1))
        wines[:, moving] = (np.floor(wine * _STEPS + 1e-6)[moving] + ups) / _STEPS[moving]
        wines = self.confine(wines)
        wines = wines[self.holds(wines, *floors)]
        return wines[goal(transform(wines)).argmin()] if len(wines) else wine

    def completed(self, wine: FloatArray) -> FloatArray:
        """The wine with each measurement that is not optimised at its likeliest allowed value."""
        known = [*self.cloud.columns, *np.flatnonzero(self.low == self.high)]
        likeliest = self.cloud.expected(wine, sorted(set(known)))
        low, high = self.low.copy(), self.high.copy()
        low[known] = high[known] = wine[known]
        filled = Region(self.cloud, low, high).confine(np.round(likeliest * _STEPS) / _STEPS)
        filled[known] = wine[known]
        return filled

    @cached_property
    def _bounds(self) -> tuple[FloatArray, FloatArray]:
        """A bound on one kind of SO₂ binds the other too."""
        low, high = self.low.copy(), self.high.copy()
        low[TOTAL], high[FREE] = max(low[TOTAL], low[FREE]), min(high[FREE], high[TOTAL])
        return low, high

    @cached_property
    def _moving(self) -> list[int]:
        low, high = self._bounds
        return [column for column in self.cloud.columns if low[column] < high[column]]

    @cached_property
    def _limits(self) -> list[Quadratic]:
        near = [-(self.cloud.squared_distance - self.radius**2)] if self.radius < math.inf else []
        return near + ([_SO2_GAP] if {FREE, TOTAL} <= set(self._moving) else [])
