"""Joining and splitting data sets. Two rows with the same values count as the same wine."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from data.arrays import BoolArray, IntArray
from data.dataset import Dataset
from data.errors import InputError
from data.measurements import Measurement


def identities(wines: Dataset) -> list[bytes]:
    """What tells each wine from the others: its values, less the noise of unit conversions."""
    return [row.tobytes() for row in wines.values.round(8) + 0.0]


def among(wines: Dataset, known: Collection[bytes]) -> BoolArray:
    """Which wines have one of these identities."""
    return np.array([identity in known for identity in identities(wines)], dtype=bool)


def shares_a_wine(first: Dataset, second: Dataset) -> bool:
    """Whether a wine is in both, as far as the measurements that both have can tell."""
    known = {(each.key, each.unit) for each in second.measurements}
    if not (common := [each for each in first.measurements if (each.key, each.unit) in known]):
        return False
    ours, theirs = (identities(in_terms_of(wines, common)) for wines in (first, second))
    return not set(ours).isdisjoint(theirs)


def subset(wines: Dataset, kept: BoolArray | IntArray) -> Dataset:
    """The wines that are marked, or those in these rows."""
    names = tuple(np.array(wines.names, dtype=object)[kept]) if wines.names else ()
    spectra = None if wines.spectra is None else wines.spectra[kept]
    values, labels = wines.values[kept], wines.labels[kept]
    return replace(wines, values=values, labels=labels, names=names, spectra=spectra)


def in_terms_of(wines: Dataset, measurements: Sequence[Measurement]) -> Dataset:
    """The wines with just these measurements, in this order."""
    columns = {(each.key, each.unit): at for at, each in enumerate(wines.measurements)}
    if lacking := [each.title for each in measurements if (each.key, each.unit) not in columns]:
        raise InputError("training.cannot_combine", count=len(lacking), first=lacking[:5])
    values = wines.values[:, [columns[each.key, each.unit] for each in measurements]]
    return replace(wines, measurements=tuple(measurements), values=values)


def join(parts: Sequence[Dataset]) -> Dataset:
    """All wines, in the last part's measurements, less those that an earlier part has.

    A wine without a spectrum gets one of NaN if others have theirs.
    """
    if len(parts) == 1:
        return parts[0]
    seen: set[bytes] = set()
    fresh = []
    for part in (in_terms_of(each, parts[-1].measurements) for each in parts):
        fresh.append(subset(part, ~among(part, seen)))
        seen.update(identities(part))
    width = max((part.spectra.shape[1] for part in fresh if part.spectra is not None), default=0)
    spectra = [np.full((len(p), width), np.nan) if p.spectra is None else p.spectra for p in fresh]
    names = [name for part in fresh for name in part.names or [""] * len(part)]
    return Dataset(
        parts[-1].measurements,
        np.concatenate([part.values for part in fresh]),
        np.concatenate([part.labels for part in fresh]),
        tuple(name or f"Wine {row}" for row, name in enumerate(names, 1)) if any(names) else (),
        np.concatenate(spectra) if width else None,
        any(part.simulated for part in fresh if len(part)),
    )


def draw(wines: Dataset, eligible: BoolArray, quotas: dict[object, int]) -> BoolArray:
    """Mark up to its quota of each label's eligible wines, with all copies of a wine or none.

    The order is that of a hash of the values, so the same wines are drawn from a table that grew.
    """
    copies: dict[bytes, list[int]] = {}
    for row, identity in enumerate(identities(wines)):
        copies.setdefault(identity, []).append(row)
    left, labels, drawn = dict(quotas), wines.labels.tolist(), np.zeros(len(wines), dtype=bool)
    for identity in sorted(copies, key=lambda values: hashlib.sha256(values).digest()):
        rows = copies[identity]
        if eligible[rows[0]] and all(left.get(labels[row], 0) >= len(rows) for row in rows):
            drawn[rows] = True
            for row in rows:
                left[labels[row]] -= 1
    return drawn
