"""The quality paper's transforms, and the Q-Q plot that shows what they do."""

from statistics import NormalDist

import numpy as np

from data.arrays import FloatArray
from data.messages import Coded


class Transform(Coded):
    """The name of each has its formula."""

    LOG = "log"
    ROOT = "root"
    INVERSE = "inverse"
    BOX_COX = "box-cox"
    SQUARE = "square"
    CUBE = "cube"

    def shift(self, column: FloatArray) -> float:
        """What makes a column start at 1, if it reaches outside this transform's domain."""
        least, needs_positive = float(column.min()), self in (Transform.INVERSE, Transform.BOX_COX)
        return 1 - least if least < 0 or (least == 0 and needs_positive) else 0

    def apply(self, column: FloatArray, power: float) -> FloatArray:
        """The column, shifted and transformed. `power` is λ, which only Box-Cox uses."""
        x = column + self.shift(column)
        if self is Transform.LOG:
            return np.log1p(x)
        if self is Transform.BOX_COX:
            logs = np.log(x / np.median(x))  # The same shape as without the median, but finite.
            return np.expm1(power * logs) / power if power else logs
        return x ** {"root": 0.5, "inverse": -1.0, "square": 2, "cube": 3}[self]


def normal_quantiles(column: FloatArray, most: int = 150) -> tuple[FloatArray, FloatArray]:
    """A Q-Q plot: where a normal distribution would put some ranks, and the values at them.

    The ranks are spread evenly along the normal axis, which keeps every wine in the tails.
    """
    count, normal = len(column), NormalDist()
    reach = normal.inv_cdf(1 - 0.5 / count)
    ranks = sorted({int(count * normal.cdf(z)) for z in np.linspace(-reach, reach, most)})
    expected = [normal.inv_cdf((rank + 0.5) / count) for rank in ranks]
    return np.array(expected), np.sort(column)[ranks]
