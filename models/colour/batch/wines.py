"""The wines of a batch, as judged, in columns."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeVar

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, objects
from data.columnar import WHOLE, Columnar
from data.lab import Lab, chroma_and_hue
from data.messages import Message, say
from data.spectra.colorimetry import FIGURES, intensity_and_shade
from data.spectra.scans import Scans
from data.styles import Style
from data.wording import chosen
from models.colour.batch.summary import batch_headline
from models.colour.batch.wine import Wine
from models.colour.checks import Checks
from models.colour.hues import BEYOND_RANGE
from models.colour.safety import Safeties
from models.colour.verdict import LABEL_NAMES, LABELS, Reason, VerdictLabel

T = TypeVar("T")

_NO_VERDICT = LABELS.index(VerdictLabel.DILUTED)
"""From here on, a label says more than the verdict on a colour does."""


@dataclass(frozen=True, eq=False)
class Replicates(Columnar):
    """Scans, each with its own verdict and its ΔE*ab from its wine's mean."""

    scans: Scans
    checks: Checks
    distances: FloatArray
    outliers: BoolArray


@dataclass(frozen=True, eq=False)
class JudgedWines(Columnar):
    """`spectra` holds transmittance at 10 mm, (401,), or None for L*a*b* values.

    `if_1mm` holds a `Check` while the path is in doubt: it was only assumed, and at 1 mm the wine
    would be a likely one. Its verdict is then not firm, without a safety. `warnings` and `notes`
    hold tuples of messages; notes say what was simulated, inferred or filled in. A wine's scans are
    the `counts` rows of `every_scan` from `firsts` on, and `spreads` is NaN where it has only one.
    `errors` is the ΔE*ab of an estimate, and else 0. `absorbances`, (n, 3), are the OIV's, or NaN.

    `labels` indexes `LABELS`. `is_settled` is false of a wine in doubt, a diluted sample's L*a*b*,
    a blank and a control. `to_target` is ΔE*ab or NaN. `control_failed` holds for the whole batch.
    """

    names: ObjectArray
    labels: IntArray
    is_settled: BoolArray
    to_target: FloatArray
    control_failed: bool
    checks: Checks
    safeties: Safeties
    errors: FloatArray
    absorbances: FloatArray
    spectra: ObjectArray
    if_1mm: ObjectArray
    warnings: ObjectArray
    notes: ObjectArray
    simulated: BoolArray
    spreads: FloatArray
    firsts: IntArray
    counts: IntArray
    every_scan: Replicates = field(metadata=WHOLE)

    def __iter__(self) -> Iterator[Wine]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, row: int) -> Wine:
        return Wine(self, row)

    @cached_property
    def in_doubt(self) -> BoolArray:
        """Whose path length must be confirmed."""
        return self.if_1mm.astype(bool)

    @property
    def clear_of_rose(self) -> BoolArray:
        """Which are clear of rosé at every path that they may have been measured in."""
        return self.checks.clear_of_rose & self.is_settled

    @property
    def estimate_errors(self) -> FloatArray:
        """`errors`, with NaN where the colour is no estimate."""
        return np.where(self.errors > 0, self.errors, np.nan)

    @property
    def headline(self) -> str:
        """The answer for all of these wines."""
        counts = Counter(LABELS[at] for at in self.labels.tolist())
        return batch_headline(int(self.clear_of_rose.sum()), counts, self.control_failed)

    @property
    def is_wine(self) -> BoolArray:
        """Which rows are neither blanks nor controls."""
        return self.labels < LABELS.index(VerdictLabel.BLANK)

    @property
    def roles(self) -> ObjectArray:
        """Each row's `Role`."""
        return self.every_scan.scans.roles[self.firsts]

    @property
    def dilutions(self) -> FloatArray:
        """The factor that was applied: NaN if its scans' differ, or if it could not be."""
        scans = self.replicates.scans
        factors = np.where(scans.has_readings | (scans.dilutions == 1), scans.dilutions, np.nan)
        return self._shared(factors)

    @property
    def paths_mm(self) -> FloatArray:
        """Each wine's path length: NaN if its scans' differ."""
        return self._shared(self.replicates.scans.paths_mm)

    @property
    def details(self) -> ObjectArray:
        """Each wine has the `Details` of its first scan."""
        return self.every_scan.scans.details[self.firsts]

    @property
    def blank_subtracted(self) -> BoolArray:
        """From which a blank was subtracted."""
        return np.logical_and.reduceat(self.replicates.scans.blanks.astype(bool), self._starts)

    @property
    def _starts(self) -> IntArray:
        return self.counts.cumsum() - self.counts

    @cached_property
    def remarks(self) -> ObjectArray:
        """The alerts, why a named colour has no verdict, and the notes."""
        remarks = self.alerts.copy()
        for at in {*self.labels[self.labels >= _NO_VERDICT].tolist()}:
            if why := BEYOND_RANGE.get(LABELS[at]):
                remarks[self.labels == at] += objects([(why,)])
        return remarks + self.notes

    @cached_property
    def alerts(self) -> ObjectArray:
        """All that needs a second look: a doubtful path, a colour out of range, and warnings."""
        alerts = self.warnings.copy()
        unexplained = (self.labels < _NO_VERDICT) & ~self.in_doubt & ~self.checks.in_range
        if unexplained.any():
            reasons = self.checks.take(unexplained).why_out_of_range
            alerts[unexplained] = reasons + alerts[unexplained]
        for row in self.in_doubt.nonzero()[0].tolist():
            thick, thin = Lab(*self.checks.colours[row]).text, self.if_1mm[row].colour.text
            if self.if_1mm[row].leaning is Style.ROSE:
                doubt = Message("wine.path_in_doubt", thick=thick, thin=thin)
            elif self.checks.reasons[row] == Reason.COLOURLESS:
                doubt = Message("wine.pale_in_doubt", thick=thick, thin=thin)
            else:
                doubt = Message("wine.pink_in_doubt", thick=thick, thin=thin)
            alerts[row] = (doubt, *alerts[row])
        return alerts

    @cached_property
    def figures(self) -> dict[str, FloatArray]:
        """`FIGURES` by key, NaN where they are not known."""
        colours = self.checks.colours
        oiv = (*self.absorbances.T, *intensity_and_shade(self.absorbances))
        columns = (*colours.T, *chroma_and_hue(colours), *oiv)
        return {each.key: column for each, column in zip(FIGURES, columns, strict=True)}

    @cached_property
    def replicates(self) -> Replicates:
        """The scans of these wines, in their order."""
        shifts = self.firsts - self._starts
        return self.every_scan.take(shifts.repeat(self.counts) + np.arange(self.counts.sum()))

    def by_wine(self, items: list[T]) -> list[Sequence[T]]:
        """One item for each of `replicates`, gathered by wine."""
        if len(items) == len(self):
            return list(zip(items, strict=True))
        ends = self.counts.cumsum().tolist()
        return [items[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    @property
    def replicate_labels(self) -> IntArray:
        """Each of `replicates`' own verdict, as a place in `LABELS`."""
        shared = ~self.is_settled | (self.labels >= _NO_VERDICT)
        own = self.replicates.checks.labels
        return np.where(shared.repeat(self.counts), self.labels.repeat(self.counts), own)

    def replicate_statuses(self) -> list[str]:
        """The words for those."""
        own, words = self.replicates, chosen(LABEL_NAMES, self.replicate_labels)
        words[own.outliers] = [say("wine.outlier", verdict=each) for each in words[own.outliers]]
        return words.tolist()

    def paths(self) -> list[str]:
        """The words for each wine's path length, and how it is known."""
        scans = self.replicates.scans
        facts = zip(scans.paths_mm.tolist(), scans.path_origins, strict=True)
        return self._distinct(facts, lambda mm, origin: say("wine.path", mm=mm, origin=origin))

    def quantities(self) -> list[str]:
        """The words for what each wine's readings were, and how that is known."""
        scans = self.replicates.scans
        facts = zip(scans.quantities, scans.quantity_origins, strict=True)
        return self._distinct(
            facts,
            lambda kind, how: say("wine.quantity", kind=kind, origin=how) if kind else "L*a*b*",
        )

    def _shared(self, of_scans: FloatArray) -> FloatArray:
        """The value that all of a wine's scans have, or NaN."""
        most = np.maximum.reduceat(of_scans, self._starts)
        return np.where(most == np.minimum.reduceat(of_scans, self._starts), most, np.nan)

    def _distinct(
        self, facts: Iterable[tuple[Hashable, ...]], word: Callable[..., str]
    ) -> list[str]:
        once = cache(word)
        words = [once(*fact) for fact in facts]
        if len(words) == len(self):
            return words
        return ["; ".join(dict.fromkeys(each)) for each in self.by_wine(words)]
