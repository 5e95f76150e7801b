"""What wines a model can be trained on. A preview and a training ask the same question."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from data import reference_wines
from data.arrays import FloatArray
from data.combining import identities
from data.dataset import Dataset
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message


@dataclass(frozen=True)
class Requirements:
    """`classes` must all be there. `least` counts different wines.

    With `varied`, no measurement may be the same in every wine. `also` may refuse for more.
    """

    classes: tuple[str, ...] = ()
    class_range: tuple[int, int] | None = None
    least_a_class: int = 0
    least: int = 0
    most_measurements: float = math.inf
    varied: bool = False
    also: Callable[[Dataset], None] | None = None

    def check(self, wines: Dataset) -> None:
        """Refuse wines that cannot be trained on, and say what they need."""
        if not 1 <= (count := len(wines.measurements)) <= self.most_measurements:
            raise InputError("training.measurements", most=self.most_measurements, count=count)
        if not (np.abs(wines.values) < 1e100).all():
            raise InputError("training.incomplete")
        counts = dict.fromkeys(self.classes, 0) | Counter(wines.labels.tolist())
        if self.class_range and not self.class_range[0] <= len(counts) <= self.class_range[1]:
            least, most = self.class_range
            raise InputError("training.classes", least=least, most=most, count=len(counts))
        if short := [
            Message("training.short", name=name, count=count, more=self.least_a_class - count)
            for name, count in counts.items()
            if count < self.least_a_class
        ]:
            raise InputError("training.small_classes", least=self.least_a_class, short=short)
        if (count := len(set(identities(wines)))) < self.least:
            raise InputError("training.few", least=self.least, count=count, more=self.least - count)
        if self.varied:
            for measurement, column in zip(wines.measurements, wines.values.T, strict=True):
                require_varied(measurement, column)
        if self.also:
            self.also(wines)


def require_varied(measurement: Measurement, column: FloatArray) -> None:
    """Refuse a column that has one value."""
    if np.ptp(column) == 0:
        raise InputError("training.constant", measurement=measurement.message, value=column[0])


def _require_reference_wines(wines: Dataset) -> None:
    if wines.digest != reference_wines.DIGEST:
        raise InputError("training.not_the_reference")


THE_REFERENCE_WINES = Requirements(also=_require_reference_wines)
"""For a study that is about the papers' public data, and no lab's own."""
