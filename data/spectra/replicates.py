"""Which scans are one wine, and their mean."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, starmap

import numpy as np

from data.arrays import FloatArray, IntArray, objects
from data.spectra.colorimetry import spectrum_to_lab
from data.spectra.scan import Scan
from data.spectra.scans import Scans
from data.spectra.statements import suffix_group


def group_key(group: str) -> str:
    """Groups whose names differ only in case, or in how accents are stored, are one."""
    return unicodedata.normalize("NFC", group).lower()


def wine_key(group: str, client: str) -> tuple[str, str]:
    """What replicates share. Two clients' wines are never one, whatever they are called."""
    return group_key(group), group_key(client)


class GroupNames:
    """Names that are in use, each with its client."""

    def __init__(self, taken: Iterable[tuple[str, str]] = ()) -> None:
        self._taken = set(starmap(wine_key, taken))

    def claim(self, name: str, client: str) -> str:
        """The name, with a number if the client has it already. It is then in use."""
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        free = next(each for each in numbered if wine_key(each, client) not in self._taken)
        self._taken.add(wine_key(free, client))
        return free


def wine_numbers(scans: Scans) -> IntArray:
    """For each scan, the position of its wine's first. One without a group is a wine by itself."""
    firsts: dict[tuple[str, str], int] = {}
    rows = enumerate(zip(scans.groups, scans.details, strict=True))
    return np.array(
        [firsts.setdefault(wine_key(g, own.client), at) if g else at for at, (g, own) in rows],
        dtype=np.int64,
    )


def grouped(scans: Sequence[Scan]) -> list[list[Scan]]:
    """Each wine's scans, in order of the first."""
    groups: dict[int, list[Scan]] = {}
    for number, scan in zip(wine_numbers(Scans.of(scans)).tolist(), scans, strict=True):
        groups.setdefault(number, []).append(scan)
    return list(groups.values())


def group_by_suffix(given: Iterable[Scan]) -> Scans:
    """Make replicates of ungrouped scans whose names differ only in a final number."""
    scans = Scans.of(given)
    pairs = zip(scans.names, scans.groups, strict=True)
    stems = ["" if group else suffix_group(name) for name, group in pairs]
    keys = [wine_key(stem, own.client) for stem, own in zip(stems, scans.details, strict=True)]
    sizes = Counter(keys)
    shared = objects(stem if sizes[key] > 1 else "" for stem, key in zip(stems, keys, strict=True))
    return replace(scans, groups=scans.groups + shared)


def averaged(
    scans: Sequence[Scan], paths_mm: Sequence[float | None] | None = None
) -> tuple[FloatArray, FloatArray, FloatArray | None]:
    """Each scan's colour (n, 3), the wine's colour, and its spectrum if every scan has one.

    Replicates are averaged as transmittance at 10 mm, or as colours if any lacks a spectrum.
    A scan that gives no colour has NaN, and no part in the mean.
    `paths_mm` puts other path lengths in place of the scans' own.
    """
    paths_mm = paths_mm or [None] * len(scans)
    spectra = list(map(Scan.spectrum, scans, paths_mm))
    known = [each for each in spectra if each is not None]
    if len(known) == len(scans):
        mean = np.mean(known, axis=0)
        colours = spectrum_to_lab(np.array([*known, mean]))
        return colours[:-1], colours[-1], mean
    each = zip(scans, paths_mm, spectra, strict=True)
    colours = np.array(
        [s.table_colour(mm) if t is None else spectrum_to_lab(t) for s, mm, t in each]
    )
    return colours, known_means(colours, np.array([0]))[0], None


def known_means(values: FloatArray, firsts: IntArray) -> FloatArray:
    """The mean of each run of rows, from `firsts` on, over the values that are not NaN."""
    if len(firsts) == len(values):
        return values.copy()
    known = ~np.isnan(values)
    counts = np.add.reduceat(known, firsts, dtype=float)
    return np.add.reduceat(np.where(known, values, 0), firsts) / np.where(counts, counts, np.nan)
