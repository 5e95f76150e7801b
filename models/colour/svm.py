"""The decision function of a support vector machine with a Gaussian kernel."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import FloatArray, IntArray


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
        scaled = (values - self.offset) / self.scale
        if len(scaled) > 64:  # Keeps the kernel matrix in the processor's cache.
            return np.concatenate([*map(self.decision, np.array_split(values, 2))])
        slopes, offsets = self._exponent
        exponent = scaled @ slopes + offsets
        exponent -= self.gamma * (scaled * scaled).sum(axis=1, keepdims=True)
        # exp is many times slower where it underflows, and e⁻⁶⁰ is as good as zero.
        return np.exp(exponent.clip(min=-60)) @ self.weights + self.intercept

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
        levels, level_of_centre = self._levels[axis]
        scaled = (positions - self.offset[axis]) / self.scale[axis]
        exponent = -self.gamma * (scaled[:, None] - levels) ** 2
        return np.exp(exponent.clip(min=-60)), level_of_centre

    @cached_property
    def _levels(self) -> list[tuple[FloatArray, IntArray]]:
        return [np.unique(column, return_inverse=True) for column in self.centres.T]

    @cached_property
    def _exponent(self) -> tuple[FloatArray, FloatArray]:
        slopes = np.ascontiguousarray(2 * self.gamma * self.centres.T)
        return slopes, -self.gamma * (self.centres**2).sum(axis=1)
