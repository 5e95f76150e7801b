"""The best blend in whole litres, within each tank's limits.

What a colour must satisfy is given as its *slacks*: distances, of which none may be negative.
The clear colours are no convex set, so SLSQP starts from several blends that fill the tanks in
the order of some direction in L*a*b*. The result is then moved to whole litres that satisfy too.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from models.colour.style_model import sphere

OfBlends = Callable[[FloatArray], FloatArray]
"""From (m, n) litres, k values for each blend: (k, m)."""

_DIRECTIONS, _STARTS, _ITERATIONS, _MOVES = 26, 3, 40, 60
_STEP = 1e-5
_KEPT = 1e-4
"""Slack that the solver keeps in hand, since it meets its constraints only so closely."""


@dataclass(frozen=True, eq=False)
class Search:
    """`least` and `most` are each tank's whole litres, and `colours` (n, 3) their own."""

    least: FloatArray
    most: FloatArray
    colours: FloatArray

    def largest(self, slacks: OfBlends, start: FloatArray | None = None) -> FloatArray | None:
        """The largest blend that satisfies, if any is found. `start` is one that does."""
        if slacks(self.most[None]).min() >= 0:
            return self.most
        starts = [*self._starts(slacks)] if start is None else [start]
        found = [self._whole(slacks, self._enlarged(slacks, each)) for each in starts]
        passing = [each for each in (*found, *starts) if each.any() and _least(slacks, each) >= 0]
        return max(passing, key=np.sum, default=None)

    def roomiest(self, slacks: OfBlends, volume: float | None = None) -> FloatArray:
        """The blend, of this volume or any, whose least slack is the greatest."""
        starts = self._fillings(volume)
        best = starts[np.argsort(-slacks(starts).min(axis=0))[:_STARTS]]
        found = np.array([self._widened(slacks, each, volume) for each in best])
        found = np.array([self._rounded(each, volume) for each in (*found, best[0])])
        return found[slacks(found).min(axis=0).argmax()]

    def _fillings(self, volume: float | None = None) -> FloatArray:
        """Blends that fill the tanks one by one, in the order of each of some directions."""
        free = self.most - self.least
        spread = self.colours / (self.colours.std(axis=0) + 1e-9)
        orders = np.argsort(np.vstack([np.eye(3), sphere(_DIRECTIONS)]) @ spread.T, axis=1)
        before = np.take_along_axis(free[orders].cumsum(axis=1), orders.argsort(axis=1), 1) - free
        if volume is None:
            amounts = np.ceil(free.sum() * np.array([0.01, 0.05, *np.linspace(0.1, 1, 10)]))
        else:
            amounts = np.array([volume - self.least.sum()])
        added = np.clip(amounts[:, None, None] - before, 0, free)
        return self.least + added.reshape(-1, len(free))

    def _starts(self, slacks: OfBlends) -> FloatArray:
        """The largest filling that satisfies, and others from both ends that come nearest."""
        blends = self._fillings()
        room, volumes = slacks(blends).min(axis=0), blends.sum(axis=1)
        if room.max() < 0:
            return self.roomiest(slacks)[None]
        largest = np.where(room >= 0, volumes, 0).argmax()
        larger = np.where(volumes > volumes[largest], room, -np.inf).argmax()
        return np.unique(blends[[largest, larger, room.argmax()]], axis=0)

    def _enlarged(self, slacks: OfBlends, start: FloatArray) -> FloatArray:
        """Times the volume, a slack is nearly linear in the litres."""
        unit = self.most.mean()

        def constraints(points: FloatArray) -> FloatArray:
            volumes = points.sum(axis=1)
            not_empty = volumes - start.sum() / unit / 2
            return np.vstack([(slacks(points * unit) - _KEPT) * volumes, not_empty])

        bounds = np.column_stack([self.least, self.most]) / unit
        return unit * _maximised(np.ones(len(start)), constraints, start / unit, bounds)

    def _widened(self, slacks: OfBlends, start: FloatArray, volume: float | None) -> FloatArray:
        """The last variable is the least slack."""
        unit = start.sum()

        def constraints(points: FloatArray) -> FloatArray:
            litres, total = points[:, :-1] * unit, points[:, :-1].sum(axis=1)
            size = [total - 1, 1 - total] if volume else [total - 0.5]
            return np.vstack([slacks(litres) - points[:, -1], *size])

        bounds = np.vstack([np.column_stack([self.least, self.most]) / unit, [-1e3, 1e3]])
        point = np.append(start / unit, _least(slacks, start))
        litres = unit * _maximised(np.eye(len(point))[-1], constraints, point, bounds)[:-1]
        return litres if volume or not litres.any() else litres * self._room_to_grow(litres)

    def _room_to_grow(self, litres: FloatArray) -> float:
        used = litres > 1e-6 * litres.sum()
        return float((self.most[used] / litres[used]).min())

    def _rounded(self, litres: FloatArray, volume: float | None) -> FloatArray:
        """To whole litres that add up to any given volume, by the largest remainders."""
        whole = np.clip(np.round(litres), self.least, self.most)
        for at in np.argsort(whole - litres) if volume else ():
            whole[at] = np.clip(whole[at] + volume - whole.sum(), self.least[at], self.most[at])
        return whole

    def _whole(self, slacks: OfBlends, litres: FloatArray) -> FloatArray:
        """Rounded, and then moved a litre at a time: to satisfy, and on to fill up."""
        blend, steps = self._rounded(litres, None), np.eye(len(litres))
        least = _least(slacks, blend)
        for _ in range(_MOVES):
            moved = blend + (steps if least >= 0 else np.vstack([steps, -steps]))
            moved = moved[((moved >= self.least) & (moved <= self.most)).all(axis=1)]
            room = slacks(moved).min(axis=0) if len(moved) else np.array([-np.inf])
            if room.max() < min(0, least):
                break
            blend, least = moved[room.argmax()], room.max()
        return blend


def _least(slacks: OfBlends, blend: FloatArray) -> float:
    return float(slacks(blend[None]).min())


def _maximised(
    gains: FloatArray, constraints: OfBlends, start: FloatArray, bounds: FloatArray
) -> FloatArray:
    """The point with the greatest gains · point at which no constraint is negative."""
    from scipy.optimize import minimize

    nudges = np.vstack([np.zeros(len(start)), _STEP * np.eye(len(start))])

    def slopes(point: FloatArray) -> FloatArray:
        values = constraints(point + nudges)
        return (values[:, 1:] - values[:, :1]) / _STEP

    found = minimize(
        lambda point: (-gains @ point, -gains),
        start,
        jac=True,
        method="SLSQP",
        bounds=bounds,
        constraints={"type": "ineq", "fun": lambda at: constraints(at[None])[:, 0], "jac": slopes},
        options={"maxiter": _ITERATIONS, "ftol": 1e-6},
    )
    return np.clip(found.x if np.isfinite(found.x).all() else start, *bounds.T)
