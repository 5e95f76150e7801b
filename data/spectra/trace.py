"""Numbers found in a file, with the text around them, before either is interpreted."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from data.arrays import FloatArray, IntArray
from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import Message
from data.numbers import floats
from data.tables.delimited import BETWEEN

FEWEST_POINTS = 7
SHORTEST_NM = 100
"""Numbers that begin lower are wavelengths only if a heading says so."""
WAVELENGTH_HEADING = re.compile(r"(\D{0,20}?)(\d{3,4}(?:[.,]\d+)?)(\D{0,20})")
WAVELENGTH_LABEL = re.compile(
    r"wave(?!\s*n)|(?<![a-z])(nm|wl)\b|nanomet|lambda|λ|wellenl|longueur|longitud|lunghezza|波[長长]",
    re.IGNORECASE,
)
WAVENUMBER_LABEL = re.compile(r"cm\^?-1|cm⁻¹|1/cm|wave ?number|wellenzahl|raman", re.IGNORECASE)

_LONGEST_NM, _WIDEST_STEP_NM = 3400, 60
_MOST_TEXT = 6000
_LENGTH = re.compile(r"[\d.,]+ ?[mc]m", re.IGNORECASE)
_WITH_UNIT = re.compile(r"([-+]?\d+\.?\d*(?:e[-+]?\d+)?) ?(?:nm|%|%T|AU|A|Abs)?", re.IGNORECASE)


class TooManySpectraError(InputError):
    """A batch past its limit, of which no part is read."""

    def __init__(self) -> None:
        super().__init__("batch.too_many_spectra", limit=BATCH_SIZE)


@dataclass(frozen=True, eq=False)
class Trace:
    """Readings `y`, NaN where a cell is no number, against `x`.

    `label` is the column's own heading. `own` is the text that concerns this trace alone, a
    statement a line, and `shared` is the rest of the file's. `rows` numbers each point's row.
    `listed` says that the name stands in a table's column of names, and `listing` holds that
    table's other cells, by position and heading. `fault` is what the file's own checks found.
    """

    x: FloatArray
    y: FloatArray
    name: str = ""
    label: str = ""
    x_label: str = ""
    own: str = ""
    shared: str = ""
    rows: IntArray | None = None
    listed: bool = False
    listing: Mapping[tuple[int, str], str] = field(default_factory=dict)
    fault: Message | None = None


def number(cell: str) -> float:
    """A cell's number or NaN. No reading has thousands, so a comma is always the decimal mark."""
    try:
        return float(cell.replace(",", ".") or "nan") if "_" not in cell else math.nan
    except ValueError:
        plain = unicodedata.normalize("NFKC", cell[:40])
        match = _WITH_UNIT.fullmatch(plain.replace(",", ".").replace("−", "-"))
        return float(match[1]) if match else math.nan


def heading_wavelength(cell: str) -> float:
    """The wavelength of a heading like `380`, `380 nm` or `A380`, or NaN."""
    match = WAVELENGTH_HEADING.fullmatch(cell)
    return number(match[2] if match else cell)


def numbers_of(packed: list[str]) -> FloatArray:
    """`number` of each cell in these cells or rows. `float` alone gives most, and far faster."""
    text = BETWEEN.join(packed).replace(",", ".").replace("_", "?")
    cells = text.split(BETWEEN) if packed else []
    values = floats([cell or "nan" for cell in cells], lambda at: number(cells[at]))
    return finite(np.fromiter(values, float, len(cells)))


def finite(values: FloatArray) -> FloatArray:
    """The values, with NaN for any too large to compute with."""
    return np.where(np.abs(values) < 1e30, values, np.nan)


def as_text(rows: Sequence[Sequence[str]]) -> str:
    """Rows as lines, up to a length that holds any instrument's header."""
    lines = (_line(*filter(None, row[:12]))[:200] for row in rows[:300])
    return "\n".join(filter(None, lines))[:_MOST_TEXT]


def _line(key: str = "", *cells: str) -> str:
    """A colon marks a length as its key's whole value, which spaces alone would not show."""
    value = " ".join(cells)
    return f"{key.rstrip(':')}: {value}" if _LENGTH.fullmatch(value) else f"{key} {value}".rstrip()


def wavelength_runs(values: FloatArray, fewest: int = FEWEST_POINTS) -> list[IntArray]:
    """The positions of each stretch that rises or falls as wavelengths do. NaN is passed over."""
    positions = np.flatnonzero(np.isfinite(values))
    steps = np.diff(values[positions])
    moves = np.flatnonzero(steps)
    direction = np.where(np.abs(steps[moves]) > _WIDEST_STEP_NM, 0, np.sign(steps[moves]))
    padded = np.concatenate([[0], direction, [0]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    runs = []
    for at in np.flatnonzero(np.diff(edges) >= fewest - 1).tolist():
        first, after = edges[at], edges[at + 1]
        # A repeated wavelength at either end belongs to the run.
        start = moves[first - 1] + 1 if first else 0
        stop = moves[after] + 1 if after < len(moves) else len(positions)
        low, high = sorted(values[positions[np.array([start, stop - 1])]])
        counts_rows = low <= 1 and high - low <= stop - start
        if direction[first] and low >= 0 and SHORTEST_NM < high <= _LONGEST_NM and not counts_rows:
            runs.append(positions[start:stop])
    return runs


def is_even(x: FloatArray) -> bool:
    """Whether the steps are as even as a scan's, unlike those of a list of peaks."""
    steps = np.sort(np.abs(np.diff(x)))
    steps = steps[steps > 0]
    return bool(steps[len(steps) * 8 // 10] <= 3 * steps[len(steps) // 5])
