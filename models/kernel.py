"""The Gaussian kernel, of the colour SVM and of the quality model's smooth part."""

import numpy as np

from data.arrays import FloatArray


def gaussian_kernel(points: FloatArray, centres: FloatArray, gamma: float) -> FloatArray:
    """exp(−γ‖point − centre‖²) for (n, d) points and (m, d) centres: (n, m)."""
    exponent = points @ (2 * gamma * centres.T)
    exponent -= gamma * np.vecdot(points, points)[:, None]
    exponent -= gamma * np.vecdot(centres, centres)
    # exp is many times slower where it underflows, and e⁻⁶⁰ is as good as zero.
    return np.exp(exponent.clip(-60, np.inf, out=exponent), out=exponent)
