"""UCI Wine Quality: Vinho Verde with tasters' scores (Cortez et al. 2009, CC BY 4.0)."""

from functools import cache

import numpy as np

from data.chemistry import CHEMISTRY
from data.dataset import SETS_FOLDER, Dataset
from data.messages import Coded


class WineType(Coded):
    """Each type has its own data set and its own models."""

    RED = "red"
    WHITE = "white"


@cache
def load_wine_quality(wine: WineType) -> Dataset:
    """The 1,599 red or 4,898 white wines, read-only, labelled with whole scores from 0 to 10."""
    table = np.loadtxt(SETS_FOLDER / f"winequality-{wine}.csv", delimiter=";", skiprows=1)
    values, scores = np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(np.int64)
    values.flags.writeable = scores.flags.writeable = False
    return Dataset(CHEMISTRY, values, scores)
