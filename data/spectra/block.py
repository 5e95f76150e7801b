"""One block of numbers: which of its columns are spectra, and what each is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from data.arrays import FloatArray, IntArray
from data.errors import InputError
from data.spectra.labels import Content, label_kind, named_kind, without_label
from data.spectra.statements import KEY, NAME_KEY, stated
from data.spectra.trace import WAVELENGTH_LABEL, Trace, as_text
from data.tables.sheets import Sheet

_NO_SPECTRUM = re.compile(
    r"\W*(s(t(an)?d(ard)?)?[ ._]*dev(iation)?|sd|σ|error|variance|pixel|index"
    r"|temp(erature)?|time|wavenumbers?|energy|gain)\.?\s*([(\[].*)?\W*",
    re.IGNORECASE,
)
_RAW = re.compile(r"(dark|ref(erence)?|sample|white|scope|signal|raw)( data| spectrum)?", re.I)
_DATE_OR_SETTING = re.compile(r"\d+[./-]\d+[./-]\d+|[:=]")
_JAZ_COLUMNS = ["D", "R", "S", "P"]  # Ocean Optics: dark, reference, sample, processed.


@dataclass(frozen=True, eq=False)
class ScanRows:
    """A column's rows that hold one scan's wavelengths."""

    column: int
    rows: IntArray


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
        leftward = not self._readings(runs[-1], range(edges[-2] + 1, edges[-1]))
        for run, before, after in zip(runs, edges, edges[2:], strict=False):
            span = range(before + 1, run.column) if leftward else range(run.column + 1, after)
            for part in self._untangled(run):
                columns = self._spectra(part, self._readings(part, span))
                self._require_whole_numbers(part, columns)
                facts = self._facts(part, columns) if len(runs) == 1 else []
                traces = [self._trace(part, each, len(columns), facts) for each in columns]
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
            is_fact = KEY.fullmatch(heading) and (y == y[0]).all()
            if not is_fact and not (len(span) > 1 and _NO_SPECTRUM.fullmatch(heading)):
                found.append(column)
        return found

    def _spectra(self, run: ScanRows, columns: list[int]) -> list[int]:
        """Without the raw signals that an instrument exports beside its result."""
        if len(columns) < 2:
            return columns
        if sorted(map(self._heading, columns)) == sorted(_JAZ_COLUMNS):
            return [column for column in columns if self._heading(column) == "P"]
        labels = [self._cells(column)[:2] for column in columns]
        kinds = [named_kind(" ".join(cells)) for cells in labels]
        if not set(kinds) - {None, Content.COUNTS}:
            return columns
        return [
            column
            for column, cells, kind in zip(columns, labels, kinds, strict=True)
            if kind is not Content.COUNTS and (kind or not any(map(_RAW.fullmatch, cells)))
        ]

    def _untangled(self, run: ScanRows) -> list[ScanRows]:
        """A long table sorted by wavelength holds several spectra in one run, row by row."""
        x = self.numbers[run.rows, run.column]
        if 3 * np.count_nonzero(x[1:] == x[:-1]) < len(x):
            return [run]
        keys = [c for c in range(self.numbers.shape[1]) if KEY.fullmatch(self._heading(c))]
        parts: dict[tuple[str, ...], list[int]] = {}
        for row in run.rows.tolist():
            cells = self.sheet.row(row)
            parts.setdefault(tuple(cells[c] for c in keys if c < len(cells)), []).append(row)
        return [ScanRows(run.column, np.array(rows)) for rows in parts.values()]

    def _require_whole_numbers(self, run: ScanRows, columns: list[int]) -> None:
        """`400,0,0,123` is two numbers torn into four by a comma that does two jobs."""
        if len(columns) < 2 or all(map(self._heading, columns)):
            return
        cells = [cell for row in run.rows[:20] for cell in self.sheet.row(row) if cell]
        if all(re.fullmatch(r"-?\d+(E-\d+)?", cell, re.IGNORECASE) for cell in cells):
            raise InputError("spectrum.torn_numbers", source=self.sheet.source, row=run.rows[0] + 1)

    def _facts(self, run: ScanRows, spectra: list[int]) -> list[str]:
        """What the other columns of a long table say on every row, such as `Sample: Tank 4`."""
        first, last = (self.sheet.row(row)[:50] for row in run.rows[[0, -1]])
        same = [
            (self._heading(column), cell[:200])
            for column, (cell, again) in enumerate(zip(first, last, strict=False))
            if cell and again in (cell, "") and column not in spectra
        ]
        lines = [f"{heading}: {cell}" for heading, cell in same]
        names = [cell for _, cell in same[:1] if not _DATE_OR_SETTING.search(cell)]
        return lines + [f"Name: {cell}" for cell in names if cell == first[0]]

    def _trace(self, run: ScanRows, column: int, siblings: int, facts: list[str]) -> Trace:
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
        own = "\n".join([*facts, *keyed, as_text(self.above)])
        names = [stated("name", own), *(without_label(cell) for _, cell in titles)]
        if siblings == 1:
            lone = [key for key, cell in pairs if not cell and not WAVELENGTH_LABEL.search(key)]
            names += [key for key in lone if not _DATE_OR_SETTING.search(key)]
        x_label = " ".join(key for key, cell in pairs[:2] if cell and not cell[0].isdigit())
        x, y = self.numbers[run.rows, run.column], self.numbers[run.rows, column]
        name = next(filter(None, names), "")
        listed = any(NAME_KEY.fullmatch(fact.partition(":")[0]) for fact in facts)
        return Trace(x, y, name, label, x_label, own, self.shared, run.rows + 1, listed)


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
