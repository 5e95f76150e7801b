"""Which scans are one wine, and their mean."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from data.arrays import FloatArray
from data.spectra.colorimetry import spectrum_to_lab
from data.spectra.scan import Scan
from data.spectra.statements import suffix_group


def group_key(group: str) -> str:
    """Groups whose names differ only in case, or in how accents are stored, are one."""
    return unicodedata.normalize("NFC", group).lower()


def grouped(scans: Iterable[Scan]) -> list[list[Scan]]:
    """Each wine's scans, in order of the first. A scan without a group is a wine by itself."""
    groups: dict[object, list[Scan]] = {}
    for position, scan in enumerate(scans):
        groups.setdefault(group_key(scan.group) or position, []).append(scan)
    return list(groups.values())


def group_by_suffix(scans: Sequence[Scan]) -> list[Scan]:
    """Make replicates of ungrouped scans whose names differ only in a final number."""
    stems = ["" if scan.group else suffix_group(scan.name) for scan in scans]
    sizes = Counter(map(group_key, stems))
    return [
        replace(scan, group=stem) if stem and sizes[group_key(stem)] > 1 else scan
        for scan, stem in zip(scans, stems, strict=True)
    ]


def averaged(
    scans: Sequence[Scan], paths_mm: Sequence[float | None] | None = None
) -> tuple[FloatArray, FloatArray, FloatArray | None]:
    """Each scan's colour (n, 3), the wine's colour, and its spectrum if every scan has one.

    Replicates are averaged as transmittance at 10 mm, or as colours if any lacks a spectrum.
    `paths_mm` puts other path lengths in place of the scans' own.
    """
    spectra = list(map(Scan.spectrum, scans, paths_mm or [None] * len(scans)))
    known = [each for each in spectra if each is not None]
    if len(known) == len(scans):
        mean = np.mean(known, axis=0)
        colours = spectrum_to_lab(np.array([*known, mean]))
        return colours[:-1], colours[-1], mean
    colours = np.array(
        [s.colour if t is None else spectrum_to_lab(t) for s, t in zip(scans, spectra, strict=True)]
    )
    return colours, colours.sum(axis=0) / len(colours), None
