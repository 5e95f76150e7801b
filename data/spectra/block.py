"""One block of numbers: which of its columns are spectra, and what each is called."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Self

import numpy as np

from data.arrays import FloatArray, IntArray
from data.errors import InputError
from data.spectra.labels import Content, label_kind, named_kind, without_label
from data.spectra.naming import is_circumstance
from data.spectra.quantity import MOST_PERCENT
from data.spectra.statements import KEY, NAME_KEY, stated
from data.spectra.trace import FEWEST_POINTS, WAVELENGTH_LABEL, Trace, as_text
from data.tables.sheets import Sheet

_NO_SPECTRUM = re.compile(
    r"\W*(s(t(an)?d(ard)?)?[ ._]*dev(iation)?|sd|σ|error|variance|pixel|index"
    r"|temp(erature)?|time|wavenumbers?|energy|gain)\.?\s*([(\[].*)?\W*",
    re.IGNORECASE,
)
_RAW = re.compile(
    r"(dark|ref(eren[cz]e?)?|sample|white|scope|signal|raw|background|blank|baseline|lamp|dunkel"
    r"|roh(daten)?|[DRS]|I0?)([ _.]?(data|spectrum|signal|current|counts?|intensity|raw))?"
    r"\s*([(\[].*)?",
    re.IGNORECASE,
)
_FACTOR = re.compile(r"(dos(e|is|age)|conc\w*|plate|well|day|lot|tank)\s*([(\[].*)?", re.IGNORECASE)
_PLATE_ROWS = [*ascii_uppercase, *(f"A{letter}" for letter in "ABCDEF")]

Listing = dict[tuple[int, str], str]


@dataclass(frozen=True, eq=False)
class ScanRows:
    """The rows of one scan's readings, whose wavelengths stand in `column`, `drop` rows higher.

    `plate_row` is their letter, if each wavelength has a grid of wells.
    """

    column: int
    rows: IntArray
    drop: int = 0
    plate_row: str = ""


@dataclass(frozen=True, eq=False)
class Block:
    """`headings` are rows, nearest first. `above` is the text over a block among stacked ones."""

    sheet: Sheet
    numbers: FloatArray
    headings: list[list[str]]
    above: list[list[str]]
    shared: str

    def traces(self, runs: list[ScanRows]) -> Iterator[Trace]:
        """The spectra right of each run, or left of each if the last column is wavelengths."""
        edges = [-1, *(run.column for run in runs), self.numbers.shape[1]]
        parts = [self._plate_rows(run) or self._untangled(run) for run in runs]
        last = range(edges[-2] + 1, edges[-1])
        leftward = not any(self._readings(part, last) for part in parts[-1])
        for run, own, before, after in zip(runs, parts, edges, edges[2:], strict=False):
            span = range(before + 1, run.column) if leftward else range(run.column + 1, after)
            for part in own:
                columns = self._spectra(part, readings := self._readings(part, span))
                block = self._silent_on(set(readings) - set(columns))
                self._require_whole_numbers(part, columns)
                facts = self._facts(part, readings) if len(runs) == 1 else {}
                traces = [block._trace(part, each, len(columns), facts) for each in columns]
                yield from _without_duplicate(_without_letters(traces))

    def _cells(self, column: int, rows: list[list[str]] | None = None) -> list[str]:
        return [row[column][:200] if column < len(row) else "" for row in rows or self.headings]

    def _heading(self, column: int) -> str:
        return next(filter(None, self._cells(column)), "")

    def _readings(self, run: ScanRows, span: range) -> list[int]:
        """The columns of numbers that are no counter, error, or fact about the sample."""
        found = []
        for column in span:
            y, heading = self.numbers[run.rows, column], self._heading(column)
            if np.count_nonzero(np.isfinite(y)) < 3 or (np.abs(y[1:] - y[:-1]) == 1).all():
                continue
            is_listed = len(span) > 1 and _FACTOR.fullmatch(heading)
            is_fact = (is_listed or KEY.fullmatch(heading)) and (y == y[0]).all()
            if not is_fact and not (len(span) > 1 and _NO_SPECTRUM.fullmatch(heading)):
                found.append(column)
        return found

    def _spectra(self, run: ScanRows, columns: list[int]) -> list[int]:
        """Without the raw signals that an instrument exports beside its result."""
        if len(columns) < 2:
            return columns
        labels = {column: self._cells(column)[:2] for column in columns}
        kinds = {column: named_kind(" ".join(cells)) for column, cells in labels.items()}
        raw = [
            column
            for column, kind in kinds.items()
            if kind is Content.COUNTS or (not kind and any(map(_RAW.fullmatch, labels[column])))
        ]
        rest = [column for column in columns if column not in raw]
        # A wine may be called "White" or "Reference", so a label or the numbers must bear it out.
        is_shown = any(kinds[column] for column in rest) or any(
            np.nanmedian(self.numbers[run.rows, column]) > MOST_PERCENT for column in raw
        )
        return rest if rest and is_shown else columns

    def _silent_on(self, columns: set[int]) -> Self:
        """Without these columns' headings in its text, where they would speak of the others."""
        shared = self.shared
        for heading in filter(named_kind, map(self._heading, columns)):
            shared = shared.replace(heading, "")
        return replace(self, shared=shared) if columns else self

    def _plate_rows(self, run: ScanRows) -> list[ScanRows]:
        """Each row of the grid of wells that stands at every wavelength, if one does."""
        if run.rows[-1] - run.rows[0] < 2 * (len(run.rows) - 1):
            return []
        ends = np.append(run.rows[1:], len(self.numbers))
        height = min(np.sort(ends - run.rows)[len(ends) // 2], len(_PLATE_ROWS) + 2)
        parts, letters = [], iter(_PLATE_ROWS)
        for drop in range(height):
            rows = (run.rows + drop)[run.rows + drop < ends]
            cells = self.sheet.row(rows[0])
            if self.headings and cells[1:] == self.headings[0][1:]:
                continue
            letter = next(filter(_PLATE_ROWS.__contains__, cells[:3]), next(letters, ""))
            parts.append(ScanRows(run.column, rows, drop, letter))
        beside = range(run.column + 1, self.numbers.shape[1])
        return parts if any(part.drop and self._readings(part, beside) for part in parts) else []

    def _untangled(self, run: ScanRows) -> list[ScanRows]:
        """A long table sorted by wavelength holds several spectra in one run, row by row."""
        x = self.numbers[run.rows, run.column]
        if 3 * np.count_nonzero(x[1:] == x[:-1]) < len(x):
            return [run]
        keys = [c for c in range(min(self.numbers.shape[1], 50)) if self._is_key(run, c)]
        parts: dict[tuple[str, ...], list[int]] = {}
        for row in run.rows.tolist():
            cells = self.sheet.row(row)
            parts.setdefault(tuple(cells[c] for c in keys if c < len(cells)), []).append(row)
        return [
            ScanRows(run.column, np.array(rows), 0, key[0] if self._is_plate_row(key) else "")
            for key, rows in parts.items()
        ]

    def _is_key(self, run: ScanRows, column: int) -> bool:
        """Whether the column says which scan a row belongs to, with the same at each wavelength."""
        heading = self._heading(column)
        if KEY.fullmatch(heading):
            return True
        if np.isfinite(self.numbers[run.rows, column]).any() and not _FACTOR.fullmatch(heading):
            return False
        counts = Counter(self._cells(column, list(map(self.sheet.row, run.rows.tolist()))))
        return min(counts.values()) >= FEWEST_POINTS and max(counts.values()) < len(run.rows)

    def _is_plate_row(self, key: tuple[str, ...]) -> bool:
        return len(key) == 1 and key[0] in _PLATE_ROWS

    def _require_whole_numbers(self, run: ScanRows, columns: list[int]) -> None:
        """`400,0,0,123` is two numbers torn into four by a comma that does two jobs."""
        if len(columns) < 2 or all(map(self._heading, columns)):
            return
        cells = [cell for row in run.rows[:20] for cell in self.sheet.row(row) if cell]
        if all(re.fullmatch(r"-?\d+(E-\d+)?", cell, re.IGNORECASE) for cell in cells):
            raise InputError("spectrum.torn_numbers", source=self.sheet.source, row=run.rows[0] + 1)

    def _facts(self, run: ScanRows, readings: list[int]) -> Listing:
        """What the other columns of a long table say on every row, such as `Sample: Tank 4`."""
        first, last = (self.sheet.row(row)[:50] for row in run.rows[[0, -1]])
        return {
            (column, self._heading(column)): cell[:200]
            for column, (cell, again) in enumerate(zip(first, last, strict=False))
            if cell and again in (cell, "") and column not in readings
        }

    def _trace(self, run: ScanRows, column: int, siblings: int, facts: Listing) -> Trace:
        pairs = list(zip(self._cells(run.column), self._cells(column), strict=True))
        keyed = [f"{key.rstrip(':')}: {cell}" for key, cell in pairs if key and cell]
        # Under a key such as "Operator" stands a setting, not a heading.
        titles = [
            (key, cell)
            for key, cell in pairs
            if not (key and cell) or WAVELENGTH_LABEL.search(key) or NAME_KEY.fullmatch(key)
        ][:3] or pairs[:1]
        labels = [cell for key, cell in titles if label_kind(cell) and not NAME_KEY.fullmatch(key)]
        # A unit, such as "[%]", may stand on its own row below the quantity.
        label = " ".join(labels[1::-1] if labels and not named_kind(labels[0]) else labels[:1])
        if self._cells(column, [self.sheet.row(run.rows[0])])[0].endswith("%"):
            label += " (%)"
        lines = [f"{heading}: {cell}" for (_, heading), cell in facts.items()]
        own = "\n".join([*lines, *keyed, as_text(self.above)])
        title = next(filter(None, (without_label(cell) for _, cell in titles)), "")
        lone = [key for key, cell in pairs if not cell and not WAVELENGTH_LABEL.search(key)]
        lone = [key for key in lone if siblings == 1 and not is_circumstance("", key)]
        listed = _listed_name(facts, run.column)
        name = stated("name", own) or listed or title or next(filter(None, lone), "")
        if run.plate_row and (run.drop or siblings > 1 or title.isdigit()):
            name, listed, facts = run.plate_row + (title or str(column - run.column)), name, {}
        elif facts and siblings > 1:
            facts = facts | {(-1, ""): title}
        x_label = " ".join(key for key, cell in pairs[:2] if cell and not cell[0].isdigit())
        x, y = self.numbers[run.rows - run.drop, run.column], self.numbers[run.rows, column]
        return Trace(
            x, y, name, label, x_label, own, self.shared, run.rows + 1, bool(listed), facts
        )


def _listed_name(facts: Listing, axis: int) -> str:
    """The cell in a column of names, or else the first word on the sample left of the axis."""
    names = [cell for (_, heading), cell in facts.items() if NAME_KEY.fullmatch(heading)]
    others = [
        cell
        for (column, heading), cell in facts.items()
        if column < axis and not (KEY.fullmatch(heading) or is_circumstance(heading, cell))
    ]
    return next(iter(names + others), "")


def _without_letters(traces: list[Trace]) -> list[Trace]:
    """Among columns `A`, `B` and `C`, the first is a sample and not absorbance."""
    if len(traces) < 2 or all(trace.label for trace in traces):
        return traces
    return [
        replace(trace, name=trace.name or trace.label, label="")
        if trace.label.isalpha() and len(trace.label) == 1
        else trace
        for trace in traces
    ]


def _without_duplicate(traces: list[Trace]) -> list[Trace]:
    """An export may give one scan twice, as absorbance and as percent. Keep the absorbance."""
    by_kind = {label_kind(trace.label): trace for trace in traces}
    if len(traces) != 2 or by_kind.keys() != {Content.ABSORBANCE, Content.PERCENT}:
        return traces
    first, second = by_kind[Content.ABSORBANCE], by_kind[Content.PERCENT]
    agree = np.abs(100 * 10 ** -first.y.clip(-1, 9) - second.y) < 0.5
    return [first] if agree.mean() > 0.9 else traces
