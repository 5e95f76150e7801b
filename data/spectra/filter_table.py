"""A table's columns of readings at single wavelengths: which they are, and what they hold."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from data.arrays import FloatArray, ObjectArray, objects
from data.errors import InputError
from data.spectra.filters import FILTER_NM
from data.spectra.labels import Content, label_kind, stated_kind
from data.spectra.scan import Origin, Quantity
from data.spectra.statements import named_path
from data.spectra.trace import SHORTEST_NM, heading_wavelength
from data.tables.cells import is_number
from data.tables.delimited import BETWEEN
from data.tables.headers import SEARCHED_COLUMNS, SEARCHED_ROWS, header_at
from data.tables.sheets import Sheet

_WAVELENGTH = re.compile(rf"(?<![\d.,])({'|'.join(map(str, FILTER_NM))})(?:[.,]0+)?(?![\d.,])")
_FILLER = re.compile(
    r"[\d.,]+ ?[mc]m\b|(?<![a-z])(?:nm|at|bei|à|colou?r|farbe|couleur|λ)(?![a-z])|[()\[\]_@=:,-]",
    re.IGNORECASE,
)
_KINDS = (Content.ABSORBANCE, Content.PERCENT, Content.TRANSMITTANCE)
_MOST_WAVELENGTHS = 12
"""A header with more is a scan's."""
_CLEAR_RED = 0.3
_MOST_FRACTION = 1.5


class _Heading(NamedTuple):
    nm: int
    kind: Content | None
    path_mm: float | None


@dataclass(frozen=True)
class FilterColumns:
    """`mapping` reads each such heading as its key. The rest is what the headings agree on."""

    mapping: Mapping[str, str]
    kind: Content | None = None
    path_mm: float | None = None

    @classmethod
    def among(cls, headings: Iterable[str], chosen: Mapping[str, str]) -> Self | None:
        """Those of one quantity, and absorbance if there are several. `chosen` is the user's."""
        meant = {heading.casefold(): to for heading, to in chosen.items()}
        found = {
            text: each for text in headings if (each := _read(meant.get(text.casefold(), text)))
        }
        if not found:
            return None
        kind = next((k for k in _KINDS if any(each.kind is k for each in found.values())), None)
        used = {text: each for text, each in found.items() if each.kind in (kind, None)}
        if len(paths := {each.path_mm for each in used.values()} - {None}) > 1:
            raise InputError("filters.two_paths")
        mapping = {text: f"a{each.nm} (-)" for text, each in used.items()}
        return cls({**chosen, **mapping}, kind, next(iter(paths), None))

    @classmethod
    def of(cls, sheet: Sheet) -> Self | None:
        """Those of the first row that is a header over such readings."""
        for row, line in enumerate(sheet.lines[:SEARCHED_ROWS]):
            if sheet.mapping or _WAVELENGTH.search(line):
                cells = line.split(BETWEEN)[:SEARCHED_COLUMNS]
                if _is_header(cells, sheet.mapping):
                    headings = header_at(replace(sheet, mapping={}), row, [], []).cells
                    return cls.among(headings, sheet.mapping)
        return None

    def quantities(self, readings: FloatArray, title: str) -> tuple[ObjectArray, Origin]:
        """Each row's, or None where its numbers contradict the label or most other rows."""
        kind = self.kind or stated_kind(title)
        if kind and kind not in _KINDS:
            raise InputError("filters.other_content", content=kind)
        known, each = np.isfinite(readings), np.arange(len(readings))
        blue = readings[each, known.argmax(axis=1)]
        red = readings[each, -1 - known[:, ::-1].argmax(axis=1)]
        # Every wine lets more red through than blue, and much of it.
        transmitted = (red > _CLEAR_RED) & (red >= 0.99 * blue)
        says_transmitted = (
            kind is not Content.ABSORBANCE if kind else 2 * transmitted.sum() > len(each)
        )
        is_percent = np.where(known, readings, 0).max(axis=1) > _MOST_FRACTION
        quantities = objects([Quantity.ABSORBANCE, Quantity.FRACTION, Quantity.PERCENT, None])
        fits = (transmitted == says_transmitted) | (bool(kind) & (known.sum(axis=1) < 2))
        if kind is Content.PERCENT:
            fits &= is_percent
        found = quantities[np.where(fits, says_transmitted * (1 + is_percent), -1)]
        return found, Origin.FILE if kind else Origin.INFERRED


def _is_header(cells: list[str], chosen: Mapping[str, str]) -> bool:
    """Bare numbers must be three such wavelengths, and stand beside no other kind of number."""
    nm = [heading_wavelength(cell) for cell in cells]
    if sum(each >= SHORTEST_NM for each in nm) > _MOST_WAVELENGTHS:
        return False
    headings = [cell for cell in cells if _read(chosen.get(cell, cell))]
    others = [each for cell, each in zip(cells, nm, strict=True) if is_number(cell)]
    if not all(each >= SHORTEST_NM for each in others):
        return False
    return len(set(headings)) > 2 or (len(cells) > 1 and not all(map(is_number, headings)))


@lru_cache(maxsize=256)
def _read(text: str) -> _Heading | None:
    """`A450`, `OD 450`, `%T 450 nm` or `450`, but not `Tank 450` or `A420/A520`."""
    if not (match := _WAVELENGTH.search(text := text[:120])):
        return None
    before, after = text[: match.start()], text[match.end() :]
    words = [" ".join(_FILLER.sub(" ", part).split()) for part in (before, after)]
    kinds = {label_kind(each) for each in words if each}
    if any(map(str.isdigit, "".join(words))) or not kinds <= set(_KINDS):
        return None
    if kinds == {Content.PERCENT, Content.TRANSMITTANCE}:
        kinds = {Content.PERCENT}
    if len(kinds) > 1:
        return None
    return _Heading(int(match[1]), next(iter(kinds), None), named_path(f"{before} {after}"))
