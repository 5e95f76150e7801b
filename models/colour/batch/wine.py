"""One wine of a batch, with the words in which a page or a report gives it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from data.arrays import FloatArray
from data.lab import LAB
from data.messages import say
from data.messages.numbers import format_number
from data.spectra.colorimetry import FIGURES
from data.spectra.filters import COLOUR_FILTERS, FOR_COLOUR
from data.spectra.scan import PATH, Scan
from models.colour.checks import Check
from models.colour.safety import Advice, Spare
from models.colour.verdict import LABELS, NO_WINES, VerdictLabel

if TYPE_CHECKING:
    from models.colour.batch.wines import JudgedWines


@dataclass(frozen=True, eq=False)
class Replicate:
    """A scan with its own verdict, its ΔE*ab from the wine's mean, and that verdict in words."""

    scan: Scan
    check: Check
    distance: float
    status: str


class Wine:
    """One row of `JudgedWines`, whose columns say what each of these holds."""

    def __init__(self, wines: "JudgedWines", row: int) -> None:
        self._one = one = wines.take(np.array([row]))
        self.name: str = one.names[0]
        self.check = Check(one.checks, 0)
        self.safety: Spare | Advice | None = one.safeties[0]
        self.error = float(one.errors[0])
        self.spectrum: FloatArray | None = one.spectra[0]
        self.if_1mm: Check | None = one.if_1mm[0]
        self.clear_of_rose = bool(one.clear_of_rose[0])
        self.simulated = bool(one.simulated[0])
        self.spread = float(one.spreads[0]) if one.counts[0] > 1 and self.check.has_colour else None
        self.label = LABELS[one.labels[0]]
        self.status = self.label.label
        self.is_settled = bool(one.is_settled[0])
        self.control_failed = one.control_failed
        self.warnings = tuple(map(str, one.warnings[0]))
        self.notes = tuple(map(str, one.notes[0]))

    @cached_property
    def replicates(self) -> tuple[Replicate, ...]:
        """Its scans."""
        own = self._one.replicates
        columns = own.distances.tolist(), self._one.replicate_statuses()
        return tuple(map(Replicate, own.scans, own.checks, *columns))

    @property
    def alerts(self) -> list[str]:
        """All that needs a second look: a doubtful path, a colour out of range, and warnings."""
        return list(map(str, self._one.alerts[0]))

    @property
    def headline(self) -> str:
        """The verdict in a few plain words."""
        return self.check.headline if self.is_settled else self.status

    @property
    def meaning(self) -> str:
        """What the verdict means, or both readings of a wine whose path is in doubt."""
        if self.label in NO_WINES:
            return say("meaning.no_wine")
        if self.label is VerdictLabel.DILUTED:
            return say("meaning.diluted")
        if self.if_1mm:
            return self.alerts[0]
        return self.check.meaning

    @property
    def outlook(self) -> str:
        """The margin or the advice, if there is one. A rosé may well be meant as one."""
        if isinstance(self.safety, Advice) and self.label is VerdictLabel.ROSE:
            return say("advice.if_meant", steps=self.safety.steps, aim=self.safety.aim.text)
        return self.safety.sentence if self.safety else ""

    @property
    def explanation(self) -> str:
        """The meaning, then the margin or the advice."""
        return f"{self.meaning} {self.outlook}".strip()

    @property
    def values(self) -> dict[str, float | None]:
        """The numbers of `FIGURES`, by key."""
        found = {key: float(column[0]) for key, column in self._one.figures.items()}
        return {key: value if value == value else None for key, value in found.items()}

    @property
    def figures(self) -> dict[str, str]:
        """`FIGURES` and any ΔE*ab to the target as text, to show under their labels."""
        texts = {
            each.name: "–" if value is None else format_number(value, each.decimals) + each.unit
            for each, value in zip(FIGURES, self.values.values(), strict=True)
        }
        if (distance := float(self._one.to_target[0])) == distance:
            texts[say("column.to_target")] = format_number(distance, 2)
        if not self.error:
            return texts
        return texts | {axis.label: say("wine.about", value=texts[axis.label]) for axis in LAB}

    @property
    def as_typed(self) -> dict[str, str]:
        """What gives the same answer on the Check, by field, if anything does."""
        if not (self.is_settled and self.check.has_colour):
            return {}
        if not self.error:
            return {key: f"{value:z.2f}" for key, value in self.check.colour._asdict().items()}
        scan, *others = self._one.replicates.scans
        if others or scan.filters is None or scan.quantity is None:
            return {}
        readings = zip(COLOUR_FILTERS, scan.filter_absorbances()[FOR_COLOUR], strict=True)
        return {each.key: f"{value:z.4g}" for each, value in readings} | {
            PATH.key: f"{scan.path_mm / scan.dilution:g}"
        }

    @property
    def path(self) -> str:
        """The path length and how it is known, such as `1 mm, from the name`."""
        return self._one.paths()[0]

    @property
    def quantity(self) -> str:
        """What the readings were and how that is known, such as `absorbance, inferred`."""
        return self._one.quantities()[0]

    @property
    def how_read(self) -> str:
        """Both, in a sentence."""
        return say("wine.how_read", path=self.path, quantity=self.quantity)
