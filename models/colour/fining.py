"""A bench trial: one wine at several doses of an agent, and the lowest dose that clears it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.lab import Lab, delta_e76
from data.messages import Coded, Message
from models.colour.checks import Checks
from models.colour.estimates import check_within
from models.colour.model import ColourModel
from models.colour.style_model import ROSE

RISE_OF_A = 0.1
"""No agent adds red, so a rise of a* by more than this with the dose is noise."""
WIDEST_REPEAT = 0.5
"""Measurements at one dose that are further apart, in ΔE*ab, are noisy."""
_STEPS = 400


@dataclass(frozen=True)
class Point:
    """One measurement at a dose in g/hL. `error` is that of an estimated colour, in ΔE*ab."""

    dose: float
    colour: Lab
    error: float = 0


class Outcome(Coded):
    """What a series comes to."""

    ALREADY_CLEAR = "already_clear"
    MEASURED = "measured"
    BETWEEN = "between"
    NOT_REACHED = "not_reached"


@dataclass(frozen=True, eq=False)
class Series:
    """The `points` of one wine and agent, by rising dose, and the `margin` that is asked for."""

    model: ColourModel
    wine: str
    agent: str
    points: Sequence[Point]
    margin: float

    @cached_property
    def doses(self) -> FloatArray:
        """Each point's."""
        return np.array([each.dose for each in self.points])

    @cached_property
    def checks(self) -> Checks:
        """The verdict on each point."""
        colours, errors = np.array([e.colour for e in self.points]), [e.error for e in self.points]
        return check_within(self.model, colours, np.array(errors))

    def colours_at(self, doses: FloatArray) -> FloatArray:
        """On straight lines between the pinkest measurements at each dose, (n, 3).

        An agent takes less with each further gram, so this errs towards too much red.
        """
        order = np.lexsort((-self.checks.colours[:, 1], self.doses))
        measured, first = np.unique(self.doses[order], return_index=True)
        return np.column_stack(
            [np.interp(doses, measured, c) for c in self.checks.colours[order[first]].T]
        )

    def risks(self, colours: FloatArray) -> FloatArray:
        """The probability of rosé of (n, 3) colours, and NaN out of range."""
        checks = self.model.check_all(colours)
        return np.where(checks.in_range, checks.probabilities[:, ROSE], np.nan)

    @cached_property
    def passes(self) -> BoolArray:
        """Which points are clear of rosé with the margin."""
        return self._slacks.min(axis=0) >= 0

    @cached_property
    def is_noisy(self) -> bool:
        """Whether red ever rises with the dose, or measurements at one dose disagree."""
        colours, doses = self.checks.colours, self.doses
        rises = (colours[:, 1] - colours[:, 1, None] > RISE_OF_A) & (doses > doses[:, None])
        apart = (delta_e76(colours, colours[:, None]) > WIDEST_REPEAT) & (doses == doses[:, None])
        return bool(rises.any() or apart.any())

    @cached_property
    def measured_dose(self) -> float | None:
        """The lowest at which every measurement passes, and above which none is near rosé."""
        doses, near_rose = self.doses, self._slacks[0] < 0
        sound = (
            dose
            for dose in np.unique(doses).tolist()
            if self.passes[doses == dose].all() and not near_rose[doses > dose].any()
        )
        return next(sound, None)

    @cached_property
    def dose(self) -> float | None:
        """The lowest that clears. Only in a smooth series can it lie between two measured ones."""
        high, doses = self.measured_dose, self.doses
        if high is None or self.is_noisy or high == doses[0]:
            return high
        low = doses[doses < high].max()
        step = max(10.0 ** np.floor(np.log10(high / 10)), 0.01)
        tried = np.arange(np.floor(low / step) + 1, np.ceil(high / step))[:_STEPS] * step
        colours = self.colours_at(tried)
        error = max(each.error for each in self.points)
        fails = self.model.clear_region.depths(colours).min(axis=0) <= self.margin + error
        enough = tried[np.flatnonzero(fails).max(initial=-1) + 1 :]
        return round(float(enough[0]), 2) if len(enough) else high

    @property
    def outcome(self) -> Outcome:
        """How the dose is known."""
        if self.dose is None:
            return Outcome.NOT_REACHED
        if self.dose == 0:
            return Outcome.ALREADY_CLEAR
        return Outcome.MEASURED if self.dose == self.measured_dose else Outcome.BETWEEN

    @property
    def is_untried(self) -> bool:
        """Whether the wine needs a dose, and was only measured without one."""
        return self.dose is None and not self.doses.any()

    @property
    def too_much(self) -> float | None:
        """The lowest dose that takes the wine too far, out of the pale wines' range."""
        stripped = (self.doses > (self.dose or 0)) & (self._slacks[0] >= 0) & ~self.passes
        return next(iter(self.doses[stripped].tolist()), None)

    @property
    def explanation(self) -> list[Message]:
        """What it comes to, and how far that can be trusted."""
        doses, dose = self.doses, self.dose
        said = {
            Outcome.ALREADY_CLEAR: Message("fining.already_clear"),
            Outcome.MEASURED: Message("fining.measured", dose=dose),
            Outcome.BETWEEN: Message("fining.between", dose=dose, measured=self.measured_dose),
            Outcome.NOT_REACHED: Message("fining.not_reached", highest=doses[-1]),
        }
        found = [Message("fining.untried") if self.is_untried else said[self.outcome]]
        if dose and dose == doses[0]:
            found.append(Message("fining.lowest_tried"))
        if self.is_noisy:
            found.append(Message("fining.noisy"))
        if self.too_much is not None:
            found.append(Message("fining.too_much", dose=self.too_much))
        return found

    def grams(self, litres: float) -> int | None:
        """For a tank of this volume, rounded up."""
        return None if self.dose is None else int(np.ceil(self.dose * litres / 100 - 1e-9))

    @cached_property
    def _slacks(self) -> FloatArray:
        needed = self.margin + np.array([each.error for each in self.points]) + 1e-9
        return self.model.clear_region.depths(self.checks.colours) - needed
