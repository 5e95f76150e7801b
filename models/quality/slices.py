"""Scores along one measurement or over two, with the others held at a wine's values."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from data.arrays import FloatArray
from data.chemistry import BOUNDS, FREE, TOTAL, can_exist, to_lab_precision
from data.lab_units import LabUnits
from data.legal_limits import is_legal
from data.wine_quality import WineType
from models.contours import level_lines, region_outlines
from models.quality.cloud import Cloud
from models.quality.gaps import GapScorer
from models.quality.protocol import transform, untransform
from models.quality.ridge import Equation
from models.quality.scorers import Estimate, Scorer

_STEPS = 33


@dataclass(frozen=True, eq=False)
class Profiles:
    """A row for each of `columns`: its numbers, an equation's estimate, and our best model's."""

    columns: list[int]
    values: FloatArray
    estimate: Estimate
    best: FloatArray


@dataclass(frozen=True, eq=False)
class Surface:
    """Scores over measurements `x` and `y`, with the other fields of shape (len(ys), len(xs)).

    `remoteness` is positive further out than 99 % of the real wines, and `excess` is positive
    where free SO₂ is above total.
    """

    x: int
    y: int
    xs: FloatArray
    ys: FloatArray
    scores: FloatArray
    remoteness: FloatArray
    excess: FloatArray

    def outlines(self, field: FloatArray) -> FloatArray:
        """Around where one of this surface's fields is positive."""
        return region_outlines(self.xs, self.ys, field) if field.max() > 0 else np.empty((0, 2))

    def level(self, score: float) -> FloatArray:
        """The line along which the surface has this score."""
        crossed = self.scores.min() < score < self.scores.max()
        return level_lines(self.xs, self.ys, self.scores, [score]) if crossed else np.empty((0, 2))


def ticks(cloud: Cloud, wine: FloatArray, steps: int) -> FloatArray:
    """(steps, 11) values, even in the paper's units, that span the real wines and this one."""
    low, high = np.minimum(cloud.low, wine), np.maximum(cloud.high, wine)
    return untransform(np.linspace(transform(low), transform(high), steps)).clip(low, high)


def profiles(
    gaps: GapScorer, kind: Scorer, wine: FloatArray, units: LabUnits, steps: int = 14
) -> Profiles:
    """A curve through this wine for each of its values, which stops where SO₂ would be impossible.

    Each holds the other numbers that are typed in these units. A NaN stays missing.
    """
    columns = np.flatnonzero(~np.isnan(wine))
    values = np.vstack([ticks(gaps.scorers.cloud, wine, steps), wine])
    values[:, FREE] = np.fmin(values[:, FREE], wine[TOTAL])
    values[:, TOTAL] = np.fmax(values[:, TOTAL], wine[FREE])
    varied = np.eye(len(wine), dtype=bool)[columns, None]
    numbers = units.numbers(np.where(varied, np.sort(values, axis=0), wine))
    numbers = np.where(varied, numbers, units.numbers(wine))
    wines = units.with_fixed_acidity(numbers * units.factors)
    estimates = gaps.estimates(wines.reshape(-1, len(wine)).clip(*BOUNDS))
    shape = wines.shape[:2]
    return Profiles(
        columns.tolist(),
        np.sum(numbers, axis=2, where=varied),
        Estimate(*(part.reshape(shape) for part in estimates[kind])),
        estimates[Scorer.BEST].score.reshape(shape),
    )


def surface(
    equation: Equation, cloud: Cloud, wine: FloatArray, x: int, y: int, steps: int = _STEPS
) -> Surface:
    """The slice through a wine."""
    values = ticks(cloud, wine, steps)
    wines = _varied(wine, values, x, y)
    return Surface(
        x,
        y,
        values[:, x],
        values[:, y],
        equation.predict(wines),
        cloud.distance(wines) - cloud.radius(),
        wines[..., FREE] - wines[..., TOTAL],
    )


def best_on_slice(
    equation: Equation, cloud: Cloud, wine_type: WineType, wine: FloatArray, x: int, y: int
) -> FloatArray | None:
    """The slice's best wine, at a lab's precision, that is possible, legal and near real ones."""
    wines = _varied(wine, to_lab_precision(ticks(cloud, wine, _STEPS)), x, y)
    near = cloud.distance(wines) <= cloud.radius()
    wines = wines[near & can_exist(wines) & is_legal(wine_type, wines)]
    return wines[equation.predict(wines).argmax()] if len(wines) else None


def every_pair(equation: Equation, cloud: Cloud, wine: FloatArray) -> list[Surface]:
    """A coarse surface for each pair of the equation's measurements; the more, the coarser."""
    pairs = list(combinations(equation.columns, 2))
    steps = 10 if len(pairs) <= 21 else 8 if len(pairs) <= 28 else 5
    return [surface(equation, cloud, wine, *pair, steps) for pair in pairs]


def _varied(wine: FloatArray, values: FloatArray, x: int, y: int) -> FloatArray:
    """The wine at each pair of the (steps, 11) values of two measurements."""
    wines = np.tile(wine, (len(values), len(values), 1))
    wines[..., x], wines[..., y] = values[:, x], values[:, y, None]
    return wines
