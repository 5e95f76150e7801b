"""The colours that are clear of rosé, and the way from one of them to the region's edge.

The edge is worked out once a model, so that a margin costs a few matrix products.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from models.colour.colour_range import ColourRange
from models.colour.rose import RoseRisk
from models.colour.style_model import ROSE, sphere
from models.colour.verdict import CLEAR_OF_ROSE
from models.contours import level_lines

_EDGE = 0.995 * CLEAR_OF_ROSE
"""A little inside, since a line between a grid's points may lie a little outside."""
_FAR = 100.0
_PLANES = 400
_INSCRIBED = 0.99
"""So many planes, touching an ellipsoid of this share of the size, stay inside the whole one."""


@dataclass(frozen=True, eq=False)
class ClearRegion:
    """Where rosé is unlikely, within the range's limits and within reach of a pale style."""

    rose: RoseRisk
    range: ColourRange

    def contains(self, colours: FloatArray, slack: float = 0) -> BoolArray:
        """Which of (n, 3) colours are clear, even if each coordinate is off by `slack`."""
        step = slack * 3**0.5
        return (
            (self.rose.probability(colours[:, 1] + slack, colours[:, 2] + slack) < CLEAR_OF_ROSE)
            & (self.range.limits(colours).min(axis=0) >= step)
            & (self.range.reach(colours)[:ROSE] >= step / self._least_deviations).any(axis=0)
        )

    def exits(self, colours: FloatArray) -> tuple[FloatArray, FloatArray, BoolArray]:
        """For (n, 3) clear colours, the shortest way out: its ΔE*ab, which errs on the short side;
        a vector in its direction, (n, 3); and whether it leads towards rosé.
        """
        distances, directions = np.full((6, len(colours)), np.inf), np.zeros((6, *colours.shape))
        distances[0], directions[0] = self._edge_of_rose.foot(colours * (0, 1, 1))
        distances[3:] = self.range.limits(colours)
        directions[3, :, 0], directions[4, :, 1:], directions[5, :, 2] = 1, -colours[:, 1:], -1
        # The edge of the pale styles costs most, and is often too far to matter.
        if (near := self._least_to_pale_edge(colours) <= distances.min(axis=0)).any():
            distances[1, near], directions[1, near] = self._seam.nearest(colours[near])
            distances[2, near], directions[2, near] = self._walls.nearest(colours[near])
        way, each = distances.argmin(axis=0), np.arange(len(colours))
        return distances[way, each], directions[way, each], way == 0

    def depths(self, colours: FloatArray) -> FloatArray:
        """For any (n, 3) colours, the ΔE*ab inside each part of the edge, negative outside: (5, n).

        The first row is towards rosé. Inside, the least of the five is the way out of `exits`.
        Outside the pale styles' reach the distance is true only to the first order.
        """
        is_pale = self.rose.probability(colours[:, 1], colours[:, 2]) < _EDGE
        to_rose = self._edge_of_rose.foot(colours * (0, 1, 1))[0].clip(max=_FAR)
        inside = np.minimum(self._seam.nearest(colours)[0], self._walls.nearest(colours)[0])
        shapes = self.range.shapes
        distances = np.sqrt(shapes.squared_distances(colours)[:ROSE]) + 1e-9
        pulls = (colours - shapes.centres[:ROSE, None]) @ np.linalg.inv(shapes.scatters[:ROSE])
        slopes = np.linalg.norm(pulls, axis=2) / distances + 1e-9
        beyond = ((_INSCRIBED * self.range.max_distance - distances) / slopes).max(axis=0)
        pale = np.where(beyond > 0, inside, beyond)
        return np.vstack([np.where(is_pale, to_rose, -to_rose), pale, self.range.limits(colours)])

    def _least_to_pale_edge(self, colours: FloatArray) -> FloatArray:
        """Its distance if each style were as thin in all directions as in its thinnest."""
        inside = self.range.reach(colours)[:ROSE] - (1 - _INSCRIBED) * self.range.max_distance
        return (inside * self._least_deviations).max(axis=0)

    @cached_property
    def highest_a(self) -> float:
        """No clear colour has a higher a*."""
        return float(self.range.pale_box()[1, 1])

    @cached_property
    def _least_deviations(self) -> FloatArray:
        """Each pale style's standard deviation where it is thinnest: (2, 1)."""
        return np.sqrt(np.linalg.eigvalsh(self.range.shapes.scatters[:ROSE])[:, :1])

    @cached_property
    def _edge_of_rose(self) -> "_Curve":
        """Where the risk begins, which is the same at every L*."""
        a, b = (np.linspace(0, max(end, 1), 200) for end in self.range.pale_box()[1, 1:])
        line = level_lines(a, b, self.rose.probability(a, b[:, None]), [_EDGE])
        return _Curve.through(np.insert(line, 0, 0, axis=1))

    @cached_property
    def _seam(self) -> "_Curve":
        """Where the surfaces of the two pale styles' reaches meet."""

        def on_first(longitude: FloatArray, latitude: FloatArray) -> FloatArray:
            x, y = np.cos(latitude) * [np.cos(longitude), np.sin(longitude)]
            directions = np.column_stack([x.ravel(), y.ravel(), np.sin(latitude).ravel()])
            return self.range.shapes.shells(_INSCRIBED * self.range.max_distance, directions)[0]

        angles = np.linspace(-np.pi, np.pi, 160), np.linspace(-np.pi / 2, np.pi / 2, 80)
        to_second = self.range.reach(on_first(*np.meshgrid(*angles)))[1].reshape(80, 160)
        level = (1 - _INSCRIBED) * self.range.max_distance
        return _Curve.through(on_first(*level_lines(*angles, to_second, [level]).T))

    @cached_property
    def _walls(self) -> "_Walls":
        return _Walls.around(self.range)


@dataclass(frozen=True, eq=False)
class _Curve:
    """Points (m, 3) along a line, with the `steps` to the next, or zero. There may be none."""

    points: FloatArray
    steps: FloatArray

    @classmethod
    def through(cls, line: FloatArray) -> "_Curve":
        """From points with a row of NaN after each piece."""
        known = np.isfinite(line).all(axis=1)
        return cls(line[known], np.nan_to_num(np.diff(line, axis=0, append=np.nan))[known])

    def nearest(self, colours: FloatArray) -> tuple[FloatArray, FloatArray]:
        """The least that the distance to any line between the points can be, and the way there."""
        if not len(self.points):
            return np.full(len(colours), np.inf), colours
        at = self._nearest_points(colours)
        ways = self.points[at] - colours
        return np.sqrt(np.maximum(np.vecdot(ways, ways) - self._sags[at], 0)), ways

    def foot(self, colours: FloatArray) -> tuple[FloatArray, FloatArray]:
        """The same exactly, and so with a slope to follow, for a line that never doubles back."""
        if not len(self.points):
            return self.nearest(colours)
        at = self._nearest_points(colours) - np.array([[0], [1]])
        ways, steps = self.points[at] - colours, self.steps[at]
        along = -np.vecdot(ways, steps) / (np.vecdot(steps, steps) + 1e-18)
        ways += np.minimum(np.maximum(along, 0), 1)[..., None] * steps
        one, other = np.vecdot(ways, ways)
        return np.sqrt(np.minimum(one, other)), np.where((one < other)[:, None], *ways)

    def _nearest_points(self, colours: FloatArray) -> IntArray:
        slopes, offsets = self._squares
        squares = colours @ slopes
        squares += offsets
        return squares.argmin(axis=1)

    @cached_property
    def _sags(self) -> FloatArray:
        """The square of half the longer step beside each point."""
        squares = np.vecdot(self.steps, self.steps)
        return np.maximum(squares, np.roll(squares, 1)) / 4

    @cached_property
    def _squares(self) -> tuple[FloatArray, FloatArray]:
        return -2 * self.points.T.copy(), (self.points**2).sum(axis=1) - self._sags


@dataclass(frozen=True, eq=False)
class _Walls:
    """Planes n · x = h around each pale style's reach.

    The foot of the perpendicular on such a plane is a way out unless the other style reaches it.
    With W the other's whitening and c its centre, the foot x + d n has there a squared distance of
    |W(x − c)|² + d (2 (x − c) · WᵀWn + d |Wn|²). Both d and the last bracket, its slope, are
    linear in (x, 1), and `to_distances` and `to_slopes`, (style, 4, plane), are their matrices.
    """

    range: ColourRange
    normals: FloatArray
    to_distances: FloatArray
    to_slopes: FloatArray

    @classmethod
    def around(cls, colour_range: ColourRange) -> "_Walls":
        """Vectors are (style, 3, plane), and numbers (style, 1, plane)."""
        shapes, radius = colour_range.shapes, _INSCRIBED * colour_range.max_distance
        touching = shapes.shells(radius, sphere(_PLANES))[:ROSE].swapaxes(1, 2)
        precisions = np.linalg.inv(shapes.scatters[:ROSE])
        normals = precisions @ (touching - shapes.centres[:ROSE, :, None])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        bent = precisions[::-1] @ normals
        heights, stretches = ((normals * v).sum(axis=1, keepdims=True) for v in (touching, bent))
        to_distances = np.hstack([-normals, heights])
        pulls = 2 * np.hstack([bent, -shapes.centres[1::-1, None] @ bent])
        return cls(colour_range, normals, to_distances, pulls + stretches * to_distances)

    def nearest(self, colours: FloatArray) -> tuple[FloatArray, FloatArray]:
        """The distance to the nearest such foot, and the way there."""
        shapes, radius = self.range.shapes, _INSCRIBED * self.range.max_distance
        points = np.column_stack([colours, np.ones(len(colours))])
        distances, growth = points @ self.to_distances, points @ self.to_slopes
        distances.clip(0, np.inf, out=distances)
        growth *= distances
        needed = radius**2 - shapes.squared_distances(colours)[1::-1, :, None]
        np.putmask(distances, growth < needed, np.inf)
        planes, each = distances.argmin(axis=2), np.arange(len(colours))
        least = distances[[[0], [1]], each, planes]
        style = least.argmin(axis=0)
        return least[style, each], self.normals[style, :, planes[style, each]]
