"""How well a fixed panel of assays identifies wines, and which panel pays best."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from models.cultivar.gaussians import Gaussians
from models.cultivar.split import Wines, scaling

PAPERS_FIVE = ("colour_intensity", "proline", "alcohol", "flavanoids", "od280_od315")
MISTAKE_COST = 1730.0  # At which the paper's full panel and its L1 model break even.


@dataclass(frozen=True, eq=False)
class PanelScorer:
    """Cross-validates the class Gaussians on any panel.

    `held_out` is (folds, most rows), padded with −1.
    """

    wines: Wines
    held_out: IntArray

    def accuracy(self, panel: tuple[int, ...]) -> float:
        """The share named rightly."""
        return self._accuracy(panel)

    def mistakes(self, panel: IntArray) -> FloatArray:
        """For each wine, the share of the repeats in which it is named wrongly."""
        belief = self._fits.given(panel, self._standardised.values[:, panel][self.held_out])
        wrong = belief.log_posteriors.argmax(axis=-1) != self.wines.codes[self.held_out]
        real = self.held_out >= 0
        return np.bincount(self.held_out[real], wrong[real]) / np.bincount(self.held_out[real])

    @cached_property
    def _accuracy(self) -> Callable[[tuple[int, ...]], float]:
        """Remembered by the scorer itself, so that nothing outlives a visitor's table."""
        return lru_cache(256)(lambda panel: float(1 - self.mistakes(np.array(panel)).mean()))

    @cached_property
    def _standardised(self) -> Wines:
        """Scaling by all the wines leaks nothing: the Gaussians' answers do not depend on scale."""
        centre, scale = scaling(self.wines.values)
        return replace(self.wines, values=(self.wines.values - centre) / scale)

    @cached_property
    def _fits(self) -> Gaussians:
        everyone = np.arange(len(self.wines))
        fits = [
            Gaussians.fit(self._standardised[~np.isin(everyone, rows)]) for rows in self.held_out
        ]
        return Gaussians(
            np.array([fit.counts for fit in fits]),
            np.array([fit.means for fit in fits]),
            np.array([fit.covariances for fit in fits]),
        )


@dataclass(frozen=True)
class Recommendation:
    """A panel, with its price and its own cross-validated accuracy."""

    panel: tuple[int, ...]
    price: float
    accuracy: float


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Panels (P, d) scored in advance: their mistakes (P, G) in G groups of wines, of `sizes`."""

    panels: BoolArray
    mistakes: FloatArray
    sizes: IntArray

    @cached_property
    def accuracies(self) -> FloatArray:
        """Each panel's, over all the wines. Rounded, so that ties are ties."""
        return (1 - self.mistakes.sum(axis=1) / self.sizes.sum()).round(9)

    def recommend(self, prices: FloatArray, mistake_cost: float) -> Recommendation:
        """Minimise a wine's assays plus its expected mistake."""
        costs = self.panels @ prices + mistake_cost * (1 - self.accuracies)
        return self._at(int(costs.argmin()), prices)

    def cheapest(self, prices: FloatArray, accuracy: float) -> Recommendation:
        """The cheapest panel that is as accurate, to a tenth of a percent, or else the best."""
        frontier = self.frontier(prices)
        enough = frontier[self.accuracies[frontier].round(3) >= accuracy - 1e-9]
        return self._at(enough[0] if len(enough) else frontier[-1], prices)

    @cached_property
    def optimism(self) -> float:
        """How far the best of many panels flatters, as a mean over their sizes.

        The best of a size is chosen again without each group of wines, and scored on that group.
        """
        sizes, gaps = self.panels.sum(axis=1), []
        for mistakes in (self.mistakes[sizes == size] for size in np.unique(sizes)):
            totals = mistakes.sum(axis=1)
            chosen = (totals[:, None] - mistakes).argmin(axis=0)
            gaps.append(mistakes[chosen, np.arange(len(chosen))].sum() - totals.min())
        return float(np.mean(gaps) / self.sizes.sum())

    def frontier(self, prices: FloatArray) -> IntArray:
        """The panels that beat every cheaper one, cheapest first."""
        ranked = self._best_first
        bills = (self.panels @ prices)[ranked]
        cheapest_so_far = np.minimum.accumulate(np.append(np.inf, bills[:-1]))
        found = ranked[bills < cheapest_so_far][::-1]
        return found[np.diff(self.accuracies[found], prepend=-1) > 0]

    def assays(self, at: int) -> tuple[int, ...]:
        """The panel in this row."""
        return tuple(np.flatnonzero(self.panels[at]).tolist())

    def _at(self, at: int, prices: FloatArray) -> Recommendation:
        return Recommendation(
            self.assays(at), float(self.panels[at] @ prices), float(self.accuracies[at])
        )

    @cached_property
    def _best_first(self) -> IntArray:
        return np.argsort(-self.accuracies, kind="stable")
