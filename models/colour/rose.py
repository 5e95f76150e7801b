"""The probability of rosé. Its form and the bounds on its weights keep three laws for any wines.

    logit P = w₀ + w₁ a* + w₂ tanh(max(a*, 0)) ln(1 + b*),  with b* held between 4 and 30

- More red never lowers it, since w₁ and w₂ are not negative, and L* does not enter.
- A flat absorbance of 0.02 shrinks a* and b* by 1.5 %. Anywhere within the bounds, that lowers P
  by less than 0.05, which a test shows on a grid of weights and colours.
- The logit's slope is under 20, so a step of 0.01 moves P by less than 0.05.
- Without red, logit P ≤ w₀ ≤ −3, so P is under 0.048.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from data.arrays import BoolArray, FloatArray

BOUNDS = ((-10, -3), (0, 2.5), (0, 5))
_RIDGE = 0.1
_YELLOW = (4, 30)
"""No reference rosé has a b* much under 4, but a pink without yellow is no safer for that."""


@dataclass(frozen=True)
class RoseRisk:
    """w₀, w₁ and w₂. Yellow counts only beside red, with which it makes salmon."""

    intercept: float
    red: float
    salmon: float

    @classmethod
    def fit(cls, a: FloatArray, b: FloatArray, is_rose: BoolArray, counts: FloatArray) -> Self:
        """Bounded logistic regression with a ridge. Each colour stands for `counts` wines."""
        from scipy.optimize import minimize

        terms = np.column_stack([np.ones_like(a), a, _salmon(a, b)])
        ridge = np.array([0, _RIDGE, _RIDGE])

        def loss(weights: FloatArray) -> tuple[float, FloatArray]:
            logits = terms @ weights
            value = counts @ (np.logaddexp(0, logits) - is_rose * logits) + ridge @ weights**2 / 2
            return value, (counts * (_logistic(logits) - is_rose)) @ terms + ridge * weights

        precisely = {"ftol": 1e-14, "gtol": 1e-8}
        found = minimize(loss, [-4, 1, 1], jac=True, bounds=BOUNDS, options=precisely)
        return cls(*found.x.tolist())

    def probability(self, a: FloatArray, b: FloatArray) -> FloatArray:
        """P for arrays of a* and b* that broadcast together."""
        return _logistic(self.intercept + self.red * a + self.salmon * _salmon(a, b))


def _salmon(a: FloatArray, b: FloatArray) -> FloatArray:
    return np.tanh(np.maximum(a, 0)) * np.log1p(np.minimum(np.maximum(b, _YELLOW[0]), _YELLOW[1]))


def _logistic(logits: FloatArray) -> FloatArray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
