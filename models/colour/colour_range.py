"""How far the reference wines reach, and why a colour lies outside."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from models.colour.style_model import ROSE, Ellipsoids
from models.colour.verdict import CLEAR_OF_ROSE, Reason


@dataclass(frozen=True, eq=False)
class ColourRange:
    """The colours that resemble a reference wine. Distance alone would let water through."""

    shapes: Ellipsoids
    max_distance: float
    min_chroma: float

    def reach(self, colours: FloatArray) -> FloatArray:
        """How far (n, 3) colours are within each style's reach, negative outside: (3, n)."""
        return self.max_distance - np.sqrt(self.shapes.squared_distances(colours))

    def limits(self, colours: FloatArray) -> FloatArray:
        """ΔE*ab inside L* ≤ 100, the least chroma and b* ≥ 0, negative outside: (3, n)."""
        lightness, a, b = colours.T
        return np.array([100 - lightness, np.hypot(a, b) - self.min_chroma, b])

    def margins(self, colours: FloatArray, reach: FloatArray, rose: FloatArray) -> FloatArray:
        """The three `limits` and the best `reach`, in the order of `Reason`: (4, n).

        The rosés' reach runs on through amber and green, so it counts only where the probability
        of rosé is a risk. Hence a colour in range is either at risk or near the pale styles.
        """
        # The factor brings the two to a like scale, without which outlines come out jagged.
        near_rose = np.minimum(reach[ROSE], 10 * (rose - CLEAR_OF_ROSE))
        return np.vstack([self.limits(colours), np.maximum(reach[:ROSE].max(axis=0), near_rose)])

    def reasons(self, margins: FloatArray) -> IntArray:
        """For each column of `margins` its first broken limit, or −1 if it is in range."""
        broken = margins < 0
        # Distance is the vaguest reason, but the true one for a deep red that is also bluish.
        broken[Reason.BLUISH] &= margins[Reason.FAR] >= -self.max_distance
        return np.where(broken.any(axis=0), broken.argmax(axis=0), -1)

    def pale_box(self) -> FloatArray:
        """The lowest and highest L*, a* and b* within reach of the two pale styles: (2, 3)."""
        centres = self.shapes.centres[:ROSE]
        reach = self.max_distance * np.sqrt(self.shapes.scatters[:ROSE].diagonal(0, 1, 2))
        return np.array([(centres - reach).min(axis=0), (centres + reach).max(axis=0)])
