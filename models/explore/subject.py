"""A public data set, as the explorer looks at it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import QUALITY
from data.dataset import Dataset
from data.measurements import Measurement
from data.styles import STYLES
from models.quality.protocol import twin_groups


@dataclass(frozen=True)
class Subject:
    """Wines, what to call them, what their labels are (score, cultivar, style), and whose."""

    wines: Dataset
    name: str
    grouping: str
    credit: str

    @property
    def scored(self) -> bool:
        """Whether the labels are tasters' scores, which are then a variable too."""
        return self.grouping == "score"

    @property
    def variables(self) -> tuple[Measurement, ...]:
        """The measurements, then the score if there is one."""
        return self.wines.measurements + ((QUALITY,) if self.scored else ())

    @cached_property
    def columns(self) -> FloatArray:
        """A row for each of `variables`, (variables, n)."""
        values = self.wines.values.T
        return np.vstack([values, self.wines.labels]) if self.scored else values

    @cached_property
    def groups(self) -> dict[str, BoolArray]:
        """The wines of each label, by its name for people."""
        labels = self.wines.labels
        if self.grouping == "style":
            return {style.label.capitalize(): labels == style for style in STYLES}
        ordered = np.unique(labels) if self.scored else dict.fromkeys(labels)
        return {str(label): labels == label for label in ordered}

    @cached_property
    def duplicates(self) -> int:
        """How many rows repeat an earlier one's measurements."""
        return len(self.wines) - int(twin_groups(self.wines.values).max() + 1)
