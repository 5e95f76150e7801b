"""The paper's search: an equation's score at every point of an even grid over the wines' ranges.

Split the measurements into two groups, u and v. A quadratic is then f(u) + g(v) + uᵀCv, so the
whole grid's margins over the target are one matrix product, taken a few rows at a time.
"""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from data.chemistry import FREE, TOTAL
from data.errors import InputError
from data.messages import Message
from models.quality.cloud import Cloud
from models.quality.protocol import transform, untransform
from models.quality.region import Region
from models.quality.ridge import Equation
from models.quality.search import Composition

MOST_POINTS = 10**8
_AT_ONCE = 120_000  # Scores that fit in the processor's cache together.


@dataclass(frozen=True, eq=False)
class GridSearch:
    """How many points score over the target, and how many of those have free SO₂ ≤ total.

    `closest` is the paper's choice, the lowest point over the target. It and `highest` are in lab
    units, with NaN for the measurements that the equation leaves out.
    """

    points: int
    passing: int
    possible: int
    closest: FloatArray | None
    highest: FloatArray


def grid_compositions(found: GridSearch, cloud: Cloud) -> list[Composition]:
    """The grid's notable points, with the likeliest values for the measurements left out."""
    region = Region(cloud, cloud.low, cloud.high)
    points = {Message("search.just_over"): found.closest, Message("search.highest"): found.highest}
    return [Composition(name, region.completed(p)) for name, p in points.items() if p is not None]


def level_choices(equation: Equation) -> list[int]:
    """The numbers of levels a measurement that stay within `MOST_POINTS`."""
    return [count for count in range(2, 14) if count ** len(equation.columns) <= MOST_POINTS]


def search_grid(equation: Equation, cloud: Cloud, target: float, levels: int = 10) -> GridSearch:
    """Score `levels` values of each transformed measurement, in every combination."""
    if levels not in level_choices(equation):
        raise InputError("grid.levels", most=level_choices(equation)[-1])
    ticks = np.linspace(transform(cloud.low), transform(cloud.high), levels)
    # Both kinds of SO₂ go first, so that a whole row of the product can exist or cannot.
    columns = sorted(equation.columns, key=lambda column: column not in (FREE, TOTAL))
    half = max(2, (len(columns) + 1) // 2)
    u, v = _combinations(ticks, columns[:half]), _combinations(ticks, columns[half:])
    score = equation.quadratic
    slopes = 2 * u @ score.curvature[:, columns[half:]]
    rows = np.column_stack([score(u) - score.constant - target, np.ones(len(u)), slopes])
    across = np.vstack([np.ones(len(v)), score(v), v[:, columns[half:]].T])
    exists = (u[:, FREE] <= u[:, TOTAL]) | (not {FREE, TOTAL} <= set(columns))

    counts, lowest, highest = _scan(rows, across, levels)

    def wine(row: np.intp, margin: float) -> FloatArray:
        point = u[row] + v[np.abs(rows[row] @ across - margin).argmin()]
        return np.where(np.isin(np.arange(len(point)), columns), untransform(point), np.nan)

    return GridSearch(
        points=levels ** len(columns),
        passing=int(counts.sum()),
        possible=int(counts[exists].sum()),
        closest=wine(lowest.argmin(), lowest.min()) if counts.any() else None,
        highest=wine(highest.argmax(), highest.max()),
    )


def _scan(
    rows: FloatArray, across: FloatArray, levels: int
) -> tuple[IntArray, FloatArray, FloatArray]:
    """For each row of `rows @ across`: how many values are positive, their least, and the highest.

    Rows whose ceiling shows that they neither pass nor hold the highest value are not multiplied.
    """
    step, ceilings = _AT_ONCE // across.shape[1] + 1, _ceilings(rows, across, levels)
    reached = (rows[ceilings.argmax()] @ across).max()
    candidates = np.flatnonzero(ceilings > min(0, reached) - 1e-9)
    highest = np.full(len(rows), -np.inf)
    counts, lowest = np.zeros(len(rows), dtype=np.int64), np.full(len(rows), np.inf)
    for start in range(0, len(candidates), step):
        part = candidates[start : start + step]
        margins = rows[part] @ across
        highest[part] = margins.max(axis=1)
        passes = margins > 0
        counts[part] = passes.sum(axis=1)
        lowest[part] = margins.min(axis=1, where=passes, initial=np.inf)
    return counts, lowest, highest


def _ceilings(rows: FloatArray, across: FloatArray, levels: int) -> FloatArray:
    """No less than each row's highest value: that of its run's mean, plus the most that it adds.

    A run is `levels` neighbouring rows, which differ in one measurement only.
    """
    runs = rows.reshape(-1, levels, rows.shape[1])
    means = runs.mean(axis=1)
    parts = np.array_split(means, len(means) * across.shape[1] // _AT_ONCE + 1)
    highest = np.concatenate([(part @ across).max(axis=1) for part in parts])
    low, high, offsets = across.min(axis=1), across.max(axis=1), runs - means[:, None]
    return (highest[:, None] + (offsets @ (high + low) + abs(offsets) @ (high - low)) / 2).ravel()


def _combinations(ticks: FloatArray, columns: list[int]) -> FloatArray:
    """Every combination of these columns' ticks, (levels^columns, 11), with zeros elsewhere."""
    points = np.zeros((len(ticks) ** len(columns), ticks.shape[1]))
    for column, mesh in zip(columns, np.meshgrid(*ticks[:, columns].T, indexing="ij"), strict=True):
        points[:, column] = mesh.ravel()
    return points
