"""Where each style's colours lie: its probability, and how far the reference wines reach."""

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
        """Squared Mahalanobis distance of (n, 3) colours to each style: (k, n).

        Rosé stops at a* = 0. Its long axis would otherwise run on through the greenish white
        wines, and warn that a wine with no red in it looks pink.
        """
        matrix, shift = self._whitening
        whitened = matrix @ colours.T - shift
        distances = (whitened * whitened).reshape(len(self.centres), 3, -1).sum(axis=1)
        distances[ROSE, colours[:, 1] < 0] = np.inf
        return distances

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

    def probabilities(self, colours: FloatArray) -> FloatArray:
        """pₖ ∝ priorₖ |Σₖ|^(−½) (1 + dₖ²/ν)^(−(ν + 3)/2) for (n, 3) colours: (k, n)."""
        nu = self.degrees_of_freedom
        spread = 1 + self.shapes.squared_distances(colours) / nu
        densities = self._heights * (spread / spread.min(axis=0)) ** (-(nu + 3) / 2)
        return densities / densities.sum(axis=0)

    def half_shells(self) -> FloatArray:
        """Points on the ellipsoid that holds half of each style's wines: (k, points, 3).

        Under a Student-t, d²/3 follows F(3, ν), whose median sets the ellipsoid's size.
        """
        from scipy.special import fdtri

        radius = np.sqrt(3 * fdtri(3, self.degrees_of_freedom, 0.5))
        shapes = np.linalg.cholesky(self.shapes.scatters).swapaxes(1, 2)
        shells = self.shapes.centres[:, None] + radius * sphere(200) @ shapes
        shells[ROSE, :, 1] = shells[ROSE, :, 1].clip(min=0)
        return shells

    @cached_property
    def _heights(self) -> FloatArray:
        return (self.priors / np.sqrt(np.linalg.det(self.shapes.scatters)))[:, None]


@dataclass(frozen=True, eq=False)
class ColourRange:
    """The colours that resemble a reference wine. Distance alone would let water through."""

    shapes: Ellipsoids
    max_distance: float
    min_chroma: float

    def margins(self, colours: FloatArray) -> FloatArray:
        """How far (n, 3) colours are inside each limit, negative outside: (4, n).

        The limits are L* ≤ 100, b* ≥ 0, the least chroma and the greatest distance to a style.
        """
        lightness, a, b = colours.T
        nearest = np.sqrt(self.shapes.squared_distances(colours).min(axis=0))
        return np.array(
            [100 - lightness, b, np.hypot(a, b) - self.min_chroma, self.max_distance - nearest]
        )

    def reason(self, margins: FloatArray) -> str | None:
        """Why a colour with these four margins is out of range, or None if it is not."""
        reasons = (
            "L* is over 100, so the sample lets through more light than the blank did. "
            "Measure the blank again.",
            "b* is negative, which is bluish, and every reference wine is on the yellow side.",
            f"It has almost no colour, like water or a blank: C* is under {self.min_chroma:g}, "
            "paler than any reference wine.",
            "It is far from every white, blanc de noir and rosé that the model knows, "
            "as a red, amber or cloudy wine would be.",
        )
        # Distance is the vaguest reason, but the true one for a deep red that is also bluish.
        order = (3,) if margins[3] < -self.max_distance and margins[0] >= 0 else (0, 2, 1, 3)
        return next((reasons[limit] for limit in order if margins[limit] < 0), None)

    def pale_box(self) -> FloatArray:
        """The lowest and highest L*, a* and b* within reach of the two pale styles: (2, 3)."""
        centres = self.shapes.centres[:ROSE]
        reach = self.max_distance * np.sqrt(self.shapes.scatters[:ROSE].diagonal(0, 1, 2))
        return np.array([(centres - reach).min(axis=0), (centres + reach).max(axis=0)])
