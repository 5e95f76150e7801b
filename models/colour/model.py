"""The verdict rule, over the risk of rosé, the pale styles, the range and the paper's SVM."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.dataset import Dataset
from data.lab import Lab
from data.styles import STYLES, Style
from models.colour.checks import Check, Checks
from models.colour.clear_region import ClearRegion
from models.colour.colour_range import ColourRange
from models.colour.rose import RoseRisk
from models.colour.style_model import ROSE, StyleModel
from models.colour.svm import GaussianSvm
from models.colour.verdict import CLEAR_OF_ROSE, FIRM, VERDICTS, Reason, Verdict

PERCENTILES = (5, 25, 50, 75, 95)
_SVM_SIDE = np.array([[1.0 if style is Style.BLANC_DE_NOIR else -1.0] for style in STYLES[:ROSE]])
_BORDERLINE, _OUT_OF_RANGE = map(VERDICTS.index, (Verdict.BORDERLINE, Verdict.OUT_OF_RANGE))
_SLIPS = [np.where(np.eye(3), [shift, 1 / shift, 1 / shift], 1) for shift in (10, 100)]
"""Factors that move one coordinate's decimal point by one place, and by two.

Only L* can have slipped down. A small a* or b* is usual, and more would make a cloudy wine a rosé.
"""


def firmness(probabilities: FloatArray, reach: FloatArray, decisions: FloatArray) -> FloatArray:
    """Positive where a style is probable enough and within reach: (3, n).

    A pale style must also be clear of rosé, and have the SVM on its side. The SVM takes a hazy pink
    for a blanc de noir, so it has no say on rosé. The factors bring all to a like scale, without
    which their outlines come out jagged.
    """
    firm = np.minimum(10 * (probabilities - FIRM), reach)
    clear = 10 * (CLEAR_OF_ROSE - probabilities[ROSE])
    firm[:ROSE] = np.minimum(firm[:ROSE], np.minimum(clear, _SVM_SIDE * decisions))
    return firm


@dataclass(frozen=True, eq=False)
class ColourModel:
    """`percentiles` is (style, `PERCENTILES`, coordinate); `counts` is the wines of each style."""

    rose: RoseRisk
    styles: StyleModel
    range: ColourRange
    svm: GaussianSvm
    percentiles: FloatArray
    counts: tuple[int, ...]

    def check(self, colour: Lab) -> Check:
        """The verdict on one colour."""
        return Check(self.check_all(np.array([colour], dtype=float)), 0)

    def check_all(self, colours: FloatArray) -> Checks:
        """The verdicts on (n, 3) colours."""
        probabilities, reach, margins = self.fields(colours)
        decisions, reasons = self.svm.decision(colours), self.range.reasons(margins)
        firm = firmness(probabilities, reach, decisions) > 0
        verdicts = np.where(firm.any(axis=0), firm.argmax(axis=0), _BORDERLINE)
        verdicts[reasons >= 0] = _OUT_OF_RANGE
        meant = np.full(colours.shape, np.nan)
        # Water, too, would come into range with ten times its b*, but has its own reason.
        if (far := reasons == Reason.FAR).any():
            meant[far] = self._meant(colours[far])
        return Checks(colours, verdicts, probabilities.T, decisions, reasons, meant)

    def fields(self, colours: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray]:
        """For (n, 3) colours: each style's probability and reach, and the range's margins.

        The two pale styles share what rosé leaves, by their Student-t densities.
        """
        rose, reach = self.rose.probability(colours[:, 1], colours[:, 2]), self.range.reach(colours)
        pale = self.styles.shares(self.styles.shapes.squared_distances(colours)[:ROSE])
        return np.vstack([(1 - rose) * pale, rose]), reach, self.range.margins(colours, reach, rose)

    @cached_property
    def clear_region(self) -> ClearRegion:
        """The colours that are clear of rosé."""
        return ClearRegion(self.rose, self.range)

    def clear_of_rose(self, colours: FloatArray) -> BoolArray:
        """Which of (n, 3) colours are in range and unlikely to be a rosé."""
        return self.clear_region.contains(colours)

    def typical(self, style: Style) -> Lab:
        """A style's median colour."""
        return Lab(*self.percentiles[STYLES.index(style), PERCENTILES.index(50)].tolist())

    def probe(self, values: FloatArray) -> FloatArray:
        """The `fields` and decision values of (n, 3) colours."""
        return np.vstack([*self.fields(values), self.svm.decision(values)])

    def assess(self, wines: Dataset) -> dict[str, float]:
        """The shares of `Checks.shares` on labelled wines."""
        return self.check_all(wines.values).shares(wines.labels)

    def _meant(self, colours: FloatArray) -> FloatArray:
        """Each colour with the smallest slip undone that brings it into range, or NaN.

        Among such slips, that one wins which leaves the colour nearest to a style.
        """
        meant = np.full(colours.shape, np.nan)
        for slips in _SLIPS:
            best = np.where(np.isnan(meant[:, 0]), 0, np.inf)
            for undone in (colours * slip for slip in slips):
                *_, margins = self.fields(undone)
                better = (margins.min(axis=0) >= 0) & (margins[Reason.FAR] > best)
                meant[better], best[better] = undone[better], margins[Reason.FAR, better]
        return meant
