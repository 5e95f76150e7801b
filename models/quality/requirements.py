"""What the quality models need of their wines, beyond their number."""

import numpy as np

from data.chemistry import CHEMISTRY, QUALITY, can_exist
from data.dataset import Dataset
from data.errors import InputError
from models.requirements import Requirements


def _require_possible_and_varied(wines: Dataset) -> None:
    scores = np.array([QUALITY.parse(label) for label in wines.labels.tolist()])
    if len(impossible := np.flatnonzero(~can_exist(wines.values))):
        raise InputError("training.swapped_so2", count=len(impossible), first=impossible[0] + 1)
    for measurement, column in zip((*CHEMISTRY, QUALITY), (*wines.values.T, scores), strict=True):
        if np.ptp(column) == 0:
            raise InputError("training.constant", measurement=measurement.label, value=column[0])


REQUIREMENTS = Requirements(least=100, also=_require_possible_and_varied)
