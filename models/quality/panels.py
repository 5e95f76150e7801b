"""The sets of measurements for which we report error and coverage."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.chemistry import KEYS
from data.messages import Coded


class Panel(Coded):
    """What was measured. The random ones differ from wine to wine."""

    ROUTINE = "routine"
    CELLAR = "cellar"
    ALCOHOL = "alcohol"
    ANY_8 = "any_8"
    ANY_5 = "any_5"
    ANY_3 = "any_3"
    ANY_1 = "any_1"

    def of(self, values: FloatArray) -> FloatArray:
        """Whole wines, (n, 11), with NaN for all that this panel lacks."""
        if self in _LACKS:
            return np.where(np.isin(KEYS, _LACKS[self]), np.nan, values)
        order = np.random.default_rng(0).random(values.shape).argsort(axis=1)
        return np.where(order < _COUNTS[self], values, np.nan)


@dataclass(frozen=True)
class PanelRecord:
    """How our best model did on unseen wines, and the share that had `enough` to score.

    `rmse` and `coverage` are over all the wines, enough or not.
    """

    rmse: float
    coverage: float
    enough: float


_SELDOM = ["citric_acid", "chlorides", "sulphates"]
_LACKS = {
    Panel.ROUTINE: _SELDOM,
    Panel.CELLAR: [*_SELDOM, "residual_sugar", "density"],
    Panel.ALCOHOL: [key for key in KEYS if key != "alcohol"],
}
_COUNTS = {Panel.ANY_8: 8, Panel.ANY_5: 5, Panel.ANY_3: 3, Panel.ANY_1: 1}
