"""Quadratic functions. An equation's score, a squared distance and a linear limit are each one."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import FloatArray


@dataclass(frozen=True, eq=False)
class Quadratic:
    """f(x) = constant + linear·x + xᵀ curvature x, with a symmetric curvature."""

    constant: float
    linear: FloatArray
    curvature: FloatArray

    @classmethod
    def squared_distance(cls, centre: FloatArray, metric: FloatArray) -> Self:
        """(x − centre)ᵀ metric (x − centre)."""
        return cls(float(centre @ metric @ centre), -2 * metric @ centre, metric)

    @classmethod
    def plane(cls, linear: FloatArray) -> Self:
        """linear·x."""
        return cls(0, linear, np.zeros((len(linear), len(linear))))

    def __call__(self, x: FloatArray) -> FloatArray:
        return self.constant + np.vecdot(self.linear + x @ self.curvature, x)

    def __neg__(self) -> "Quadratic":
        return Quadratic(-self.constant, -self.linear, -self.curvature)

    def __sub__(self, amount: float) -> "Quadratic":
        return Quadratic(self.constant - amount, self.linear, self.curvature)

    def gradient(self, x: FloatArray) -> FloatArray:
        """The slope at points of shape (..., d)."""
        return self.linear + 2 * x @ self.curvature

    def substitute(self, offset: FloatArray, matrix: FloatArray) -> "Quadratic":
        """The same function of u, where x = offset + matrix u."""
        curvature = matrix.T @ self.curvature @ matrix
        return Quadratic(float(self(offset)), self.gradient(offset) @ matrix, curvature)
