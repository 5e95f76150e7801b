"""What the quality models need of their wines, beyond their number."""

import numpy as np

from data.chemistry import QUALITY, can_exist
from data.dataset import Dataset
from data.errors import InputError
from models.requirements import Requirements, require_varied


def _require_possible_and_varied(wines: Dataset) -> None:
    scores = np.array([QUALITY.parse(label) for label in wines.labels.tolist()])
    if len(impossible := np.flatnonzero(~can_exist(wines.values))):
        raise InputError("training.swapped_so2", count=len(impossible), first=impossible[0] + 1)
    require_varied(QUALITY, scores)


REQUIREMENTS = Requirements(least=100, varied=True, also=_require_possible_and_varied)
