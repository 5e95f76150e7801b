"""Fitting our best model. All tuning uses each wine's prediction with it left out."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.ensemble import ExtraTreesRegressor

from data.arrays import FloatArray
from models.kernel import gaussian_kernel
from models.quality.headline import HeadlineModel, KernelRidge
from models.quality.protocol import rmse
from models.quality.ridge import Sums
from models.training import made_up_wines
from models.trees import Trees

_CENTRES = 250
_GAMMAS = (0.025, 0.05, 0.1)
_PENALTIES = (0.3, 1.0, 3.0)
_SHARES = np.linspace(0, 1, 11)


def fit_headline(
    standardised: FloatArray, scores: FloatArray, trees: int
) -> tuple[HeadlineModel, FloatArray]:
    """The model of these distinct wines, and its prediction for each with that wine left out."""
    kernel, smooth = _fit_kernel(standardised, scores)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # Handled just below.
        forest = grow_forest(trees).fit(standardised, scores)
    # In a small forest some wines are in every tree's sample, and scikit-learn gives them 0.
    stepped = np.where(forest.oob_prediction_ == 0, smooth, forest.oob_prediction_)
    mixtures = smooth + _SHARES[:, None] * (stepped - smooth)
    best = np.argmin(rmse(mixtures, scores))
    stored = Trees.from_estimator(forest, made_up_wines(standardised))
    return HeadlineModel(stored, kernel, float(_SHARES[best])), mixtures[best]


def grow_forest(trees: int) -> ExtraTreesRegressor:
    """The unfitted forest. Its cap on leaves bounds a bundle's size, however many the wines."""
    return ExtraTreesRegressor(
        trees,
        min_samples_leaf=2,
        max_leaf_nodes=500,
        max_features=0.6,
        bootstrap=True,
        oob_score=True,
        random_state=0,
    )


def _fit_kernel(points: FloatArray, scores: FloatArray) -> tuple[KernelRidge, FloatArray]:
    """Nyström's method: ridge regression on K(wines, centres) K(centres, centres)^(−1/2)."""
    clusters = KMeans(min(_CENTRES, len(points) // 4), n_init=1, random_state=0)
    centres = clusters.fit(points).cluster_centers_
    candidates = []
    for gamma in _GAMMAS:
        strengths, directions = np.linalg.eigh(gaussian_kernel(centres, centres, gamma))
        whitening = directions / np.sqrt(strengths.clip(1e-10))
        features = gaussian_kernel(points, centres, gamma) @ whitening
        sums = Sums.of(features, scores)
        for penalty in _PENALTIES:
            weights = sums.solve(penalty)
            kernel = KernelRidge(centres, gamma, whitening @ weights, sums.intercept(weights))
            candidates.append((kernel, sums.left_out(features, scores, penalty)))
    return min(candidates, key=lambda candidate: float(rmse(candidate[1], scores)))
