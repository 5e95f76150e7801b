"""Fits the identifier, and measures it: on fixed panels, and choosing one assay at a time."""

import itertools
import math
from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy import stats
from sklearn.model_selection import RepeatedStratifiedKFold

from data.arrays import FloatArray, IntArray
from models.cultivar.fit_logistic import Tick
from models.cultivar.gaussians import Gaussians
from models.cultivar.identifier import Identifier
from models.cultivar.panels import Catalogue, PanelScorer
from models.cultivar.split import Split, Wines, scaling

FOLDS = 5
UNLIKE = 1e-4  # A wine is unlike a class that has a smaller share of its wines as far out.
_GROUPS = 10
_BEAM, _LARGEST_GROWN = 3, 12


def fold_rows(wines: Wines, repeats: int = 10) -> list[IntArray]:
    """The rows held out by each fold of repeated, stratified cross-validation."""
    folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=repeats, random_state=0)
    return [rows for _, rows in folds.split(wines.values, wines.codes)]


def fit_identifier(wines: Wines) -> Identifier:
    """The limits come from Hotelling's distribution of a new wine's distance."""
    centre, scale = scaling(wines.values)
    gaussians = Gaussians.fit(replace(wines, values=(wines.values - centre) / scale))
    measured = np.arange(1, len(centre) + 1)[:, None]
    freedom = gaussians.counts - 1 + len(centre)
    left = freedom - measured + 1
    limits = stats.f.isf(UNLIKE, measured, left) * measured * freedom / left
    limits *= 1 + 1 / gaussians.counts
    return Identifier(centre, scale, gaussians, np.vstack([np.ones(wines.class_count), limits]))


def assay_adaptively(identifier: Identifier, values: FloatArray) -> FloatArray:
    """Reveal only the values that it asks for. The others stay NaN."""
    known, waiting = np.full(values.shape, np.nan), np.arange(len(values))
    while len(waiting):
        following = identifier.examine(known[waiting]).next_assay
        waiting, asked = waiting[following >= 0], following[following >= 0]
        known[waiting, asked] = values[waiting, asked]
    return known


def identifier_metrics(wines: Wines, held_out: list[IntArray], tick: Tick) -> dict[str, float]:
    """Means over all held-out wines.

    A wine that is called unlike every class counts as wrong, except in `adaptive_likeliest`,
    which scores the likeliest class whatever its distance.
    """
    results: dict[str, list[float]] = defaultdict(list)
    for done, rows in enumerate(held_out):
        tick(done / len(held_out))
        split = Split.of(wines, rows)
        identifier, test = fit_identifier(split.train), split.test
        known = assay_adaptively(identifier, test.values)
        full, adaptive = identifier.examine(test.values), identifier.examine(known)
        for name, outcomes in {
            "accuracy": full.named == test.codes,
            "called_unlike": full.unlike,
            "adaptive_accuracy": adaptive.named == test.codes,
            "adaptive_likeliest": adaptive.probabilities.argmax(axis=1) == test.codes,
            "adaptive_assays": np.isfinite(known).sum(axis=1),
        }.items():
            results[name] += outcomes.tolist()
    return {name: float(np.mean(outcomes)) for name, outcomes in results.items()}


def panel_scorer(wines: Wines, held_out: list[IntArray]) -> PanelScorer:
    """What scores any panel in these folds."""
    most = max(map(len, held_out))
    padded = [np.pad(rows, (0, most - len(rows)), constant_values=-1) for rows in held_out]
    return PanelScorer(wines, np.array(padded))


def catalogue(scorer: PanelScorer, most: int, tick: Tick) -> Catalogue:
    """Every panel of each size while there are at most `most`; then the best few, grown."""
    assays = range(scorer.wines.values.shape[1])
    groups = np.argsort(np.argsort(scorer.wines.codes, kind="stable")) % _GROUPS
    scored: dict[tuple[int, ...], FloatArray] = {}
    best: list[tuple[int, ...]] = [()]
    sizes = sorted({*range(1, min(len(assays), _LARGEST_GROWN) + 1), len(assays)})
    for size in sizes:
        if size == len(assays) or sum(math.comb(len(assays), s + 1) for s in range(size)) <= most:
            panels = list(itertools.combinations(assays, size))
        else:
            panels = sorted({tuple(sorted((*p, a))) for p in best for a in assays if a not in p})
        for panel in panels:
            tick(sizes.index(size) / len(sizes))
            scored[panel] = np.bincount(groups, scorer.mistakes(np.array(panel))).astype(float)
        best = sorted(panels, key=lambda panel: scored[panel].sum())[:_BEAM]
    members = np.array([np.isin(assays, panel) for panel in scored])
    return Catalogue(members, np.array(list(scored.values())).round(9), np.bincount(groups))
