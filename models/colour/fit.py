"""Fitting the colour model."""

import dataclasses
import itertools
import math

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.preprocessing import RobustScaler
from sklearn.svm import SVC

from data import reference_wines
from data.arrays import BoolArray, FloatArray, IntArray
from data.dataset import Dataset
from data.messages import Message
from data.styles import STYLES, Style
from models.colour import ColourSettings
from models.colour.checks import Checks
from models.colour.colour_range import ColourRange
from models.colour.model import PERCENTILES, ColourModel
from models.colour.rose import RoseRisk
from models.colour.style_model import ROSE, Ellipsoids, StyleModel
from models.colour.svm import GaussianSvm
from models.family import Fit, Progress
from models.kernel import gaussian_kernel

_FOLDS, _REPEATS = 5, 20
_ALLOWANCE = 0.05
"""How far the range reaches past the palest and the most distant wine, before rounding."""
_LEAST_REACH = 5
"""A few wines span less than their style does. A Gaussian leaves 1 in 65,000 outside this."""
_NOISE = 1e-6 * np.eye(3)
"""Keeps a scatter matrix invertible when a style's wines lie in one plane."""


def fit(wines: Dataset, settings: ColourSettings, progress: Progress) -> Fit[ColourModel]:
    """Fit on all wines, and measure the verdict by 20 × 5-fold cross-validation."""
    checks, rows = cross_validate(wines, settings, progress)
    model = fit_model(wines, settings)
    if wines.digest == reference_wines.DIGEST and settings == ColourSettings():
        # This is the shipped model, which may not hold the reference wines as support vectors.
        model = dataclasses.replace(model, svm=on_lattice(model.svm))
    return Fit(model, checks.shares(wines.labels[rows]))


def cross_validate(
    wines: Dataset, settings: ColourSettings, progress: Progress
) -> tuple[Checks, IntArray]:
    """Each wine's verdict by a model fitted without it, in every repeat, and the wines' rows."""
    folds = RepeatedStratifiedKFold(n_splits=_FOLDS, n_repeats=_REPEATS, random_state=settings.seed)
    checks, rows = [], []
    for done, (train, test) in enumerate(folds.split(wines.values, wines.labels)):
        progress(done / (_FOLDS * _REPEATS), Message("step.verdict"))
        part = Dataset(wines.measurements, wines.values[train], wines.labels[train])
        checks.append(fit_model(part, settings).check_all(wines.values[test]))
        rows.append(test)
    return Checks.joined(checks), np.concatenate(rows)


def fit_model(wines: Dataset, settings: ColourSettings) -> ColourModel:
    """The model with its exact SVM."""
    groups = [wines.values[wines.labels == style] for style in STYLES]
    counts = tuple(map(len, groups))
    nu = settings.degrees_of_freedom
    centres, scatters = zip(*(_fit_student_t(group, nu) for group in groups), strict=True)
    _, a, b = wines.values.T
    return ColourModel(
        rose=RoseRisk.fit(a, b, wines.labels == Style.ROSE, np.ones(len(wines))),
        styles=StyleModel(
            Ellipsoids(np.array(centres), np.array(scatters)), nu, np.divide(counts, len(wines))
        ),
        range=_fit_range(groups),
        svm=fit_svm(wines.values, wines.labels == Style.BLANC_DE_NOIR, settings.C, settings.gamma),
        percentiles=np.array([np.percentile(group, PERCENTILES, axis=0) for group in groups]),
        counts=counts,
    )


def fit_svm(values: FloatArray, is_blanc: BoolArray, penalty: float, gamma: float) -> GaussianSvm:
    """The paper's pipeline: scaling by median and quartiles, then a Gaussian SVM."""
    scaler = RobustScaler().fit(values)
    svm = SVC(C=penalty, gamma=gamma).fit(scaler.transform(values), is_blanc)
    weights, intercept = svm.dual_coef_[0], float(svm.intercept_[0])
    return GaussianSvm(
        scaler.center_, scaler.scale_, gamma, svm.support_vectors_, weights, intercept
    )


def on_lattice(svm: GaussianSvm, spacing: float = 0.5, reach: float = 1.6) -> GaussianSvm:
    """The same function from kernels on the lattice points within `reach` of a support vector.

    Their weights are fitted by least squares on a wider lattice, so that the tails agree too.
    """
    steps = math.ceil(2 * reach / spacing)
    around = np.array(list(itertools.product(range(-steps, steps + 1), repeat=3)))
    cells = (np.rint(svm.centres / spacing)[:, None] + around).reshape(-1, 3)
    points = np.unique(cells, axis=0) * spacing
    distances = cdist(points, svm.centres).min(axis=1)
    lattice, points = points[distances <= reach], points[distances <= 2 * reach]
    kernel = gaussian_kernel(points, lattice, svm.gamma)
    targets = svm.decision(points * svm.scale + svm.offset) - svm.intercept
    weights = np.linalg.solve(kernel.T @ kernel + 1e-9 * np.eye(len(lattice)), targets @ kernel)
    return dataclasses.replace(svm, centres=lattice, weights=weights)


def _fit_student_t(colours: FloatArray, nu: float) -> tuple[FloatArray, FloatArray]:
    """Maximum-likelihood centre and scatter, by reweighting each wine with (ν + 3) / (ν + d²)."""
    weights = np.ones(len(colours))
    for _ in range(50):
        centre = weights @ colours / weights.sum()
        offsets = colours - centre
        scatter = (weights * offsets.T) @ offsets / len(colours) + _NOISE
        weights = (nu + 3) / (nu + (offsets @ np.linalg.inv(scatter) * offsets).sum(axis=1))
    return centre, scatter


def _fit_range(groups: list[FloatArray]) -> ColourRange:
    shapes = Ellipsoids(
        np.array([group.mean(axis=0) for group in groups]),
        np.array([np.cov(group.T) + _NOISE for group in groups]),
    )
    colours = np.vstack(groups)
    distances = shapes.squared_distances(colours)
    distances[ROSE, : -len(groups[ROSE])] = np.inf  # The rosés' reach clears no pale wine.
    farthest = np.sqrt(distances.min(axis=0).max())
    palest = np.hypot(colours[:, 1], colours[:, 2]).min()
    return ColourRange(
        shapes,
        max_distance=max(math.ceil(farthest * (1 + _ALLOWANCE)), _LEAST_REACH),
        min_chroma=math.floor(10 * palest * (1 - _ALLOWANCE)) / 10,
    )
