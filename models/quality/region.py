"""The wines that a search may choose from, and the optimiser that chooses."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, FREE, LAB_STEPS, SUGAR, TOTAL, can_exist, to_lab_precision
from data.legal_limits import SWEET_FROM, ceilings, is_legal
from data.wine_quality import WineType
from models.quality.cloud import Cloud
from models.quality.protocol import transform, untransform
from models.quality.quadratic import Quadratic

_SLACK = 1e-6  # The solver aims this far inside each limit, so that its tolerance breaks none.
_SO2_GAP = Quadratic.plane(np.eye(len(CHEMISTRY))[TOTAL] - np.eye(len(CHEMISTRY))[FREE])


@dataclass(frozen=True, eq=False)
class Region:
    """Wines that can exist, from `low` to `high` in lab units, within `radius` of the centre.

    With `legal_as`, they are within the legal limits of that type. Goals and floors are functions
    of the transformed measurements. A wine meets a floor where that function is not negative. Only
    the cloud's columns are optimised.
    """

    cloud: Cloud
    low: FloatArray
    high: FloatArray
    radius: float = math.inf
    legal_as: WineType | None = None

    def holds(self, wines: FloatArray, *floors: Quadratic) -> BoolArray:
        """Which wines, (..., 11), are in the region and meet the floors."""
        inside = np.all((self.low <= wines) & (wines <= self.high), axis=-1) & can_exist(wines)
        inside &= self.cloud.distance(wines) <= self.radius
        if self.legal_as:
            inside &= is_legal(self.legal_as, wines)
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
        if not self.legal_as:
            return self._solve(goal, start, *floors)
        # The limit on SO₂ steps up with sugar, which the solver cannot follow. Mostly it need not.
        loosest = np.minimum(self.high, ceilings(self.legal_as, SWEET_FROM))
        wine = replace(self, high=loosest, legal_as=None)._solve(goal, start, *floors)
        if wine is None or self.holds(wine):
            return wine
        return _lowest(goal, [box._solve(goal, start, *floors) for box in self.boxes])

    def _solve(self, goal: Quadratic, start: FloatArray, *floors: Quadratic) -> FloatArray | None:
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
        return _lowest(goal, [self.minimise(goal, start, *floors) for start in starts])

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
        """The wine rounded in the best way that breaks no limit: to a lab's precision, or finer."""
        moving = self._moving
        ups = (np.arange(2 ** len(moving))[:, None] >> np.arange(len(moving))) & 1
        for steps in (LAB_STEPS, 10 * LAB_STEPS, 100 * LAB_STEPS):
            wines = np.tile(wine, (len(ups), 1))
            wines[:, moving] = (np.floor(wine * steps + 1e-6)[moving] + ups) / steps[moving]
            wines = self.confine(wines)
            if len(wines := wines[self.holds(wines, *floors)]):
                return wines[goal(transform(wines)).argmin()]
        return wine

    def completed(self, wine: FloatArray) -> FloatArray:
        """The wine with each measurement that is not optimised at its likeliest allowed value."""
        known = [*self.cloud.columns, *np.flatnonzero(self.low == self.high)]
        likeliest = to_lab_precision(self.cloud.expected(wine, sorted(set(known))))
        choices = []
        for box in self.boxes:
            low, high = box.low.copy(), box.high.copy()
            low[known] = high[known] = wine[known]
            choices.append(Region(self.cloud, low, high).confine(likeliest))
            choices[-1][known] = wine[known]
        standardise = self.cloud.standardise
        return min(
            choices,
            key=lambda filled: (
                not replace(self, radius=math.inf).holds(filled),
                np.linalg.norm(standardise(filled) - standardise(likeliest)),
            ),
        )

    @cached_property
    def boxes(self) -> list["Region"]:
        """The region as plain ones: legal as dry wine, and as sweet. None if no wine is legal."""
        if not self.legal_as:
            return [self]
        boxes = []
        for sugar in (0, SWEET_FROM):
            low, high = self.low.copy(), np.minimum(self.high, ceilings(self.legal_as, sugar))
            low[SUGAR] = max(low[SUGAR], sugar)
            boxes.append(Region(self.cloud, low, high, self.radius))
        return [box for box in boxes if np.all(np.less_equal(*box._bounds))]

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


def _lowest(goal: Quadratic, wines: list[FloatArray | None]) -> FloatArray | None:
    found = [wine for wine in wines if wine is not None]
    return min(found, key=lambda wine: float(goal(transform(wine))), default=None)
