"""Our most accurate model: a weighted mean of extra trees and a kernel ridge regression."""

from dataclasses import dataclass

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
