"""Our best model: a weighted mean of extra trees and a kernel ridge regression."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.chemistry import QUALITY
from models.kernel import gaussian_kernel
from models.trees import Trees


@dataclass(frozen=True, eq=False)
class KernelRidge:
    """A sum of Gaussian bumps about cluster centres, which fades to a constant far from them."""

    centres: FloatArray
    gamma: float
    weights: FloatArray
    intercept: float

    def predict(self, standardised: FloatArray) -> FloatArray:
        """Scores of (n, 11) standardised wines."""
        bumps = gaussian_kernel(standardised, self.centres, self.gamma)
        return self.intercept + bumps @ self.weights

    def nearest_quadratic(self, covariance: FloatArray) -> tuple[FloatArray, FloatArray]:
        """b and A of the least-squares b·x + xᵀAx, for Gaussian x about 0 with this covariance.

        They are the mean gradient and half the mean Hessian. Averaged over x, a bump about z is
        √|M| exp(−γ zᵀMz), with M = (I + 2γ covariance)⁻¹.
        """
        metric = np.linalg.inv(np.eye(len(covariance)) + 2 * self.gamma * covariance)
        towards = 2 * self.gamma * self.centres @ metric
        heights = self.weights * np.exp(-np.vecdot(towards, self.centres) / 2)
        heights *= np.sqrt(np.linalg.det(metric))
        curvature = (heights * towards.T) @ towards / 2 - self.gamma * heights.sum() * metric
        return heights @ towards, curvature


@dataclass(frozen=True, eq=False)
class HeadlineModel:
    """Trees follow sharp changes and the kernel smooth ones, so their errors partly cancel."""

    forest: Trees
    kernel: KernelRidge
    forest_share: float

    def predict(self, standardised: FloatArray) -> FloatArray:
        """Scores of (n, 11) standardised wines."""
        smooth, stepped = self.kernel.predict(standardised), self.forest.predict(standardised)[:, 0]
        return (smooth + self.forest_share * (stepped - smooth)).clip(*QUALITY.bounds)
