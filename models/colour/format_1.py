"""The colour model as bundles of format 1 hold it, and its migration.

There the probability of rosé came from a third Student-t, which breaks the verdict's laws. A bundle
may come without its wines, so the risk of rosé is fitted on what it says of them.
"""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from models.colour.colour_range import ColourRange
from models.colour.model import PERCENTILES, ColourModel
from models.colour.rose import RoseRisk
from models.colour.style_model import ROSE, StyleModel
from models.colour.svm import GaussianSvm
from models.family import Fit

_LEVELS = 40


@dataclass(frozen=True, eq=False)
class Format1Model:
    """`ColourModel` without its `rose`."""

    styles: StyleModel
    range: ColourRange
    svm: GaussianSvm
    percentiles: FloatArray
    counts: tuple[int, ...]

    def probe(self, values: FloatArray) -> FloatArray:
        """The numbers that were saved with it. Its rosé stopped at a* = 0."""
        to_styles, to_range = (
            p.shapes.squared_distances(values) for p in (self.styles, self.range)
        )
        to_styles[ROSE, values[:, 1] < 0] = to_range[ROSE, values[:, 1] < 0] = np.inf
        light, chroma, yellow = self.range.limits(values)
        reach = self.range.max_distance - np.sqrt(to_range.min(axis=0))
        shares = self.styles.shares(to_styles)
        return np.vstack([shares, light, yellow, chroma, reach, self.svm.decision(values)])

    def migrated(self, metrics: dict[str, float]) -> Fit[ColourModel]:
        """Today's model. Of the cross-validated figures, only the SVM's still describes it."""
        a, b = np.hstack([self._stand_ins(style) for style in range(len(self.counts))])
        styles = np.repeat(np.arange(len(self.counts)), _LEVELS**2)
        rose = RoseRisk.fit(a, b, styles == ROSE, np.take(self.counts, styles) / _LEVELS**2)
        return Fit(ColourModel(rose, **vars(self)), {"svm_wrong": metrics["svm_wrong"]})

    def _stand_ins(self, style: int) -> FloatArray:
        """Equally likely a* and b*, (2, `_LEVELS`²), with the style's percentiles and correlation.

        A grid of correlated normal scores is mapped through the percentiles, and past the outer
        ones along the slope next to them.
        """
        from scipy.interpolate import make_interp_spline
        from scipy.special import ndtri

        levels = ndtri((np.arange(_LEVELS) + 0.5) / _LEVELS)
        first, second = np.repeat(levels, _LEVELS), np.tile(levels, _LEVELS)
        scatter = self.range.shapes.scatters[style]
        r = scatter[1, 2] / np.sqrt(scatter[1, 1] * scatter[2, 2])
        scores = first, r * first + np.sqrt(1 - r * r) * second
        known = ndtri(np.divide(PERCENTILES, 100))
        lines = (make_interp_spline(known, each, k=1) for each in self.percentiles[style].T[1:])
        return np.array([line(each) for line, each in zip(lines, scores, strict=True)])
