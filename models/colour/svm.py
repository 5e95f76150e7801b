"""The decision function of a support vector machine with a Gaussian kernel."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import FloatArray, IntArray
from models.kernel import gaussian_kernel

_AT_ONCE = 128
"""Keeps the kernel matrix in the processor's cache."""


@dataclass(frozen=True, eq=False)
class GaussianSvm:
    """f(x) = Σ wᵢ exp(−γ |z − cᵢ|²) + b, where z = (x − offset) / scale. Positive means yes.

    The centres cᵢ, (m, d), are either support vectors or lattice points that stand in for them.
    """

    offset: FloatArray
    scale: FloatArray
    gamma: float
    centres: FloatArray
    weights: FloatArray
    intercept: float

    def decision(self, values: FloatArray) -> FloatArray:
        """f at each of (n, d) points."""
        if len(values) > _AT_ONCE:
            starts = range(0, len(values), _AT_ONCE)
            return np.concatenate([self.decision(values[at : at + _AT_ONCE]) for at in starts])
        if self._lattice:
            return self._lattice.sum_at(values) + self.intercept
        scaled = (values - self.offset) / self.scale
        return gaussian_kernel(scaled, self.centres, self.gamma) @ self.weights + self.intercept

    def decision_on_plane(
        self, point: FloatArray, axes: tuple[int, int], xs: FloatArray, ys: FloatArray
    ) -> FloatArray:
        """f on the grid xs × ys of two of three axes, through `point`: (len(ys), len(xs)).

        The kernel is a product over the axes, so the whole grid is two small matrix products.
        """
        (third,) = {0, 1, 2} - set(axes)
        (x_kernel, x_level), (y_kernel, y_level), (z_kernel, z_level) = (
            self._along(axis, positions)
            for axis, positions in zip((*axes, third), (xs, ys, point[[third]]), strict=True)
        )
        weights = np.zeros((y_kernel.shape[1], x_kernel.shape[1]))
        np.add.at(weights, (y_level, x_level), self.weights * z_kernel[0, z_level])
        return y_kernel @ weights @ x_kernel.T + self.intercept

    def _along(self, axis: int, positions: FloatArray) -> tuple[FloatArray, IntArray]:
        """One axis's kernel to each distinct level of the centres, and each centre's level."""
        levels, level_of_centre = self.levels[axis]
        scaled = (positions - self.offset[axis]) / self.scale[axis]
        exponent = -self.gamma * (scaled[:, None] - levels) ** 2
        return np.exp(exponent.clip(min=-60)), level_of_centre

    @cached_property
    def levels(self) -> list[tuple[FloatArray, IntArray]]:
        """For each axis the centres' distinct positions, and each centre's place among them."""
        return [np.unique(column, return_inverse=True) for column in self.centres.T]

    @cached_property
    def _lattice(self) -> "_Lattice | None":
        """None for support vectors, which share too few levels to gain from it."""
        if self.weights.ndim > 1 or self.centres.shape[1] != 3:
            return None
        levels = sum(len(levels) for levels, _ in self.levels)
        return _Lattice.of(self) if 4 * levels < len(self.centres) else None


@dataclass(frozen=True, eq=False)
class _Lattice:
    """The kernel as a product over three axes, which takes one exp a level and not one a centre.

    `levels`, (k, 1), lists every axis's, with its number in `axes`. `weights` has a row for each
    line of centres along the second axis, and `ends`, (2, lines), gives its two other levels.
    """

    axes: IntArray
    levels: FloatArray
    sharpness: FloatArray
    along: slice
    ends: IntArray
    weights: FloatArray

    @classmethod
    def of(cls, svm: GaussianSvm) -> "_Lattice":
        levels, (x, y, z) = zip(*svm.levels, strict=True)
        sizes = list(map(len, levels))
        axes, along = np.repeat([0, 1, 2], sizes), slice(sizes[0], sizes[0] + sizes[1])
        ends, lines = np.unique([x, z + along.stop], axis=1, return_inverse=True)
        weights = np.zeros((ends.shape[1], sizes[1]))
        np.add.at(weights, (lines, y), svm.weights)
        places = np.concatenate(levels) * svm.scale[axes] + svm.offset[axes]
        sharpness = -svm.gamma / svm.scale[axes] ** 2
        return cls(axes, places[:, None], sharpness[:, None], along, ends, weights)

    def sum_at(self, values: FloatArray) -> FloatArray:
        kernels = np.exp(np.maximum(self.sharpness * (values.T[self.axes] - self.levels) ** 2, -60))
        across = kernels[self.ends[0]] * kernels[self.ends[1]]
        return np.einsum("ln,ln->n", self.weights @ kernels[self.along], across)
