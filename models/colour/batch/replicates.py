"""How well a wine's replicates agree. Its scans are `counts` rows in a run, from `firsts` on."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, repeated
from data.lab import delta_e76
from data.messages import Message
from data.spectra.statements import marked_groups
from models.colour.batch.wines import Replicates
from models.colour.verdict import LABELS, VerdictLabel

OUTLIER_DISTANCE = 0.5
OUTLIER_FACTOR = 3
WIDEST_SPREAD = 1.0


def outliers(
    colours: FloatArray, distances: FloatArray, firsts: IntArray, counts: IntArray
) -> BoolArray:
    """The farthest of three or more is an outlier if the others are far closer to each other."""
    farthest = np.lexsort((-distances, firsts.repeat(counts)))[firsts]
    others = (np.add.reduceat(colours, firsts) - colours[farthest]) / (counts - 1).clip(1)[:, None]
    from_others = delta_e76(colours, others.repeat(counts, axis=0))
    own, from_others[farthest] = from_others[farthest], 0
    limits = np.maximum(OUTLIER_DISTANCE, OUTLIER_FACTOR * np.maximum.reduceat(from_others, firsts))
    marked = np.zeros(len(colours), dtype=bool)
    marked[farthest] = (counts > 2) & (own > limits)
    return marked


def disagreements(replicates: Replicates, firsts: IntArray, counts: IntArray) -> ObjectArray:
    """Each wine's warnings about its replicates, as a tuple."""
    names = replicates.scans.names
    columns: tuple[list[Any], ...] = (
        names.tolist(),
        replicates.distances.tolist(),
        replicates.outliers.tolist(),
        replicates.checks.labels.tolist(),
        marked_groups(names),
    )
    found = repeated((), len(firsts))
    for wine in np.flatnonzero(counts > 1).tolist():
        own = slice(firsts[wine], firsts[wine] + counts[wine])
        found[wine] = tuple(_of_one_wine(*(column[own] for column in columns)))
    return found


def _of_one_wine(
    names: list[str], distances: list[float], odd: list[bool], labels: list[int], marks: list[str]
) -> Iterator[Message]:
    if any(odd):
        at = odd.index(True)
        yield Message("replicates.outlier", name=names[at], distance=distances[at])
    elif max(distances) > WIDEST_SPREAD:
        yield Message("replicates.spread", spread=max(distances))
    if len(set(labels) - {LABELS.index(VerdictLabel.NO_COLOUR)}) > 1:
        yield Message("replicates.disagree", verdicts=[LABELS[at] for at in dict.fromkeys(labels)])
    marked = [name for name, mark in zip(names, marks, strict=True) if mark]
    if len(set(marked)) < len(marked):
        yield Message("replicates.same_name")
