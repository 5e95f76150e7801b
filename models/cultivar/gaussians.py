"""One multivariate normal a class. Any subset of its measurements is normal too, so one fit
serves every panel of assays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from data.arrays import FloatArray, IntArray
from models.cultivar.split import Wines
from models.softmax import softmax

_LEAST_VARIANCE = 1e-4  # Of a standardised measurement, so that a constant one does no harm.
_READINGS = np.linspace(0, 1, 32)


@dataclass(frozen=True, eq=False)
class Gaussians:
    """Counts (..., K), means (..., K, d), covariances (..., K, d, d). Leading axes are folds."""

    counts: IntArray
    means: FloatArray
    covariances: FloatArray

    @classmethod
    def fit(cls, wines: Wines) -> Self:
        """Fit to standardised wines.

        Each covariance is shrunk towards the pooled one, and that towards its diagonal, as by d
        more wines. So a class may have fewer wines than there are measurements.
        """
        groups = [wines.values[wines.codes == code] for code in range(wines.class_count)]
        counts = np.array([len(group) for group in groups])
        means = np.array([group.mean(axis=0) for group in groups])
        scatters = np.array([(g - m).T @ (g - m) for g, m in zip(groups, means, strict=True)])
        scatter, freedom = scatters.sum(axis=0), (counts - 1).sum()
        diagonal = np.diag(np.maximum(scatter.diagonal() / freedom, _LEAST_VARIANCE))
        pooled = _shrunk_towards(diagonal, scatter, freedom)
        return cls(counts, means, _shrunk_towards(pooled, scatters, counts[:, None, None] - 1))

    def given(self, panel: IntArray, values: FloatArray) -> "Belief":
        """What the values (..., n, m) of these m measurements, in rising order, say."""
        whole = len(panel) == self.means.shape[-1]
        means, whiten, log_peaks = self._on_every_assay if whole else self._on(panel)
        residuals = (values[..., None, :, :] - means) @ whiten.mT
        distances = np.einsum("...knm,...knm->...nk", residuals, residuals)
        return Belief(self, panel, whiten, residuals, distances, log_peaks - distances / 2)

    def log_densities_alone(self, values: FloatArray, classes: IntArray) -> FloatArray:
        """Each of the values (n, d) by itself, in its wine's class (n,), up to a constant."""
        variances = self.covariances.diagonal(axis1=-2, axis2=-1)[classes]
        return -((values - self.means[classes]) ** 2 / variances + np.log(variances)) / 2

    def _on(self, panel: IntArray) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Each class's mean, whitening matrix, and ln(prior × peak density) up to a constant."""
        whiten = np.linalg.inv(np.linalg.cholesky(self.covariances[..., panel[:, None], panel]))
        log_peaks = np.log(self.counts) + np.log(whiten.diagonal(0, -2, -1)).sum(axis=-1)
        return self.means[..., None, panel], whiten, log_peaks[..., None, :]

    @cached_property
    def _on_every_assay(self) -> tuple[FloatArray, FloatArray, FloatArray]:
        return self._on(np.arange(self.means.shape[-1]))


@dataclass(frozen=True, eq=False)
class Belief:
    """Wines measured on one panel: `residuals` (..., K, n, m) are whitened, class by class.

    `squared_distances` (Mahalanobis) and `log_posteriors` (up to a constant a wine) are
    (..., n, K). The priors are the classes' shares.
    """

    gaussians: Gaussians
    panel: IntArray
    whiten: FloatArray
    residuals: FloatArray
    squared_distances: FloatArray
    log_posteriors: FloatArray

    def probabilities(self) -> FloatArray:
        """(..., n, K)."""
        return softmax(self.log_posteriors)

    def information(self) -> FloatArray:
        """The bits that each assay is expected to tell about the class, (n, d); 0 once measured.

        This is the mutual information of class and reading, given the panel's values, with the
        reading taken on a grid that spans all the classes.
        """
        covariances = self.gaussians.covariances
        others = np.delete(np.arange(covariances.shape[-1]), self.panel)
        gain = self.whiten @ covariances[:, self.panel[:, None], others]
        means = self.gaussians.means[:, None, others] + self.residuals @ gain
        spreads = np.sqrt(covariances[:, others, others] - (gain**2).sum(axis=1))[:, None]
        low, high = (means - 3 * spreads).min(axis=0), (means + 3 * spreads).max(axis=0)
        readings = low[..., None] + (high - low)[..., None] * _READINGS
        by_class = softmax(-(((readings - means[..., None]) / spreads[..., None]) ** 2) / 2)
        chances = self.probabilities().T[..., None]
        overall = (chances[..., None] * by_class).sum(axis=0)
        bits = np.zeros((len(overall), covariances.shape[-1]))
        bits[:, others] = _entropy(overall) - (chances * _entropy(by_class)).sum(axis=0)
        return np.maximum(bits, 0)


def _shrunk_towards(
    broader: FloatArray, scatter: FloatArray, freedom: IntArray | np.integer
) -> FloatArray:
    extra = len(broader)
    return (scatter + extra * broader) / (freedom + extra)


def _entropy(chances: FloatArray) -> FloatArray:
    return -(chances * np.log2(chances)).sum(axis=-1)
