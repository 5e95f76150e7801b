"""Where each style's colours lie."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import FloatArray
from data.styles import STYLES, Style

ROSE = STYLES.index(Style.ROSE)
"""The row of rosé in each array. The two pale styles come before it."""


def sphere(count: int) -> FloatArray:
    """Unit vectors spread evenly in all directions, by the golden angle: (count, 3)."""
    height = np.linspace(-1, 1, count)
    angle = np.pi * (3 - np.sqrt(5)) * np.arange(count)
    radius = np.sqrt(1 - height**2)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle), height])


@dataclass(frozen=True, eq=False)
class Ellipsoids:
    """A centre (k, 3) and a scatter matrix (k, 3, 3) for each of k styles."""

    centres: FloatArray
    scatters: FloatArray

    def squared_distances(self, colours: FloatArray) -> FloatArray:
        """Squared Mahalanobis distance of (n, 3) colours to each style: (k, n)."""
        matrix, shift = self._whitening
        whitened = matrix @ colours.T - shift
        return (whitened * whitened).reshape(len(self.centres), 3, -1).sum(axis=1)

    def shells(self, radius: float, directions: FloatArray) -> FloatArray:
        """Points at this distance from each style, for (m, 3) unit vectors: (k, m, 3)."""
        shapes = np.linalg.cholesky(self.scatters).swapaxes(1, 2)
        return self.centres[:, None] + radius * directions @ shapes

    @cached_property
    def _whitening(self) -> tuple[FloatArray, FloatArray]:
        inverses = np.linalg.inv(np.linalg.cholesky(self.scatters))
        return inverses.reshape(-1, 3), (inverses @ self.centres[..., None]).reshape(-1, 1)


@dataclass(frozen=True, eq=False)
class StyleModel:
    """One multivariate Student-t a style. Heavy tails keep an odd wine from looking certain."""

    shapes: Ellipsoids
    degrees_of_freedom: float
    priors: FloatArray

    def shares(self, squared_distances: FloatArray) -> FloatArray:
        """pₖ ∝ priorₖ |Σₖ|^(−½) (1 + dₖ²/ν)^(−(ν + 3)/2) among the first k styles: (k, n)."""
        nu = self.degrees_of_freedom
        spread = 1 + squared_distances / nu
        densities = self._heights[: len(spread)] * (spread / spread.min(axis=0)) ** (-(nu + 3) / 2)
        return densities / densities.sum(axis=0)

    def half_shells(self) -> FloatArray:
        """Points on the ellipsoid that holds half of each style's wines: (k, points, 3).

        Under a Student-t, d²/3 follows F(3, ν), whose median sets the ellipsoid's size.
        """
        from scipy.special import fdtri

        radius = np.sqrt(3 * fdtri(3, self.degrees_of_freedom, 0.5))
        shells = self.shapes.shells(radius, sphere(200))
        shells[ROSE, :, 1] = shells[ROSE, :, 1].clip(min=0)  # No rosé is without red.
        return shells

    @cached_property
    def _heights(self) -> FloatArray:
        return (self.priors / np.sqrt(np.linalg.det(self.shapes.scatters)))[:, None]
