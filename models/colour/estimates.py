"""Verdicts on colours that are only estimated, or that are not known at all."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from models.colour.checks import Checks
from models.colour.model import ColourModel
from models.colour.safety import safeties
from models.colour.verdict import LABELS, VERDICTS, Reason, Verdict, VerdictLabel

_BORDERLINE, _OUT_OF_RANGE = map(VERDICTS.index, (Verdict.BORDERLINE, Verdict.OUT_OF_RANGE))
_NEEDS_SCAN, _NO_COLOUR = map(LABELS.index, (VerdictLabel.NEEDS_SCAN, VerdictLabel.NO_COLOUR))


@dataclass(frozen=True, eq=False)
class EstimatedChecks(Checks):
    """`needs_scan` marks each estimate in range that is neither a rosé nor clear across its error.

    A colour that is not known is NaN, and counts as out of range.
    """

    needs_scan: BoolArray

    @cached_property
    def clear_of_rose(self) -> BoolArray:
        """Which colours are clear wherever within their error they lie."""
        return super().clear_of_rose & ~self.needs_scan

    @cached_property
    def labels(self) -> IntArray:
        """Each verdict's place in `LABELS`."""
        labels = np.where(self.needs_scan, _NEEDS_SCAN, super().labels)
        return np.where(self.has_colour, labels, _NO_COLOUR)


def check_within(model: ColourModel, colours: FloatArray, errors: FloatArray) -> Checks:
    """The verdicts on (n, 3) colours, each of which may be off by its error in ΔE*ab, or be NaN."""
    unknown, estimated = np.isnan(colours[:, 0]), errors > 0
    if not (unknown.any() or estimated.any()):
        return model.check_all(colours)
    checks = model.check_all(np.where(unknown[:, None], (100, 0, 0), colours))
    is_safe = safeties(model, checks, checks.clear_of_rose & estimated).margins > errors
    is_open = checks.clear_of_rose | (checks.verdicts == _BORDERLINE)
    needs_scan = estimated & is_open & ~is_safe
    checks.verdicts[needs_scan], checks.verdicts[unknown] = _BORDERLINE, _OUT_OF_RANGE
    checks.reasons[unknown], checks.meant[estimated] = Reason.NO_COLOUR, np.nan
    columns = {each.name: getattr(checks, each.name) for each in fields(checks)}
    return replace(EstimatedChecks(**columns, needs_scan=needs_scan), colours=colours)


def rooms(depths: FloatArray, checks: Checks, errors: FloatArray) -> FloatArray:
    """The ΔE*ab to spare after any error, rounded down, from the clear region's `depths`.

    It is negative for a colour that is not clear of rosé, by how far it is from being so.
    """
    room = (np.floor(100 * depths.min(axis=0)) - np.rint(100 * errors)) / 100
    return np.where(checks.clear_of_rose, room.clip(min=0), room.clip(max=-0.01))
