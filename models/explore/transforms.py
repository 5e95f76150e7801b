"""The quality paper's transforms, and what each does to a measurement's shape."""

from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from data.arrays import FloatArray
from models.explore.describe import standardised
from models.explore.inference import Outcome, split


class Transform(StrEnum):
    """`label` has the formula."""

    LOG = "log"
    ROOT = "root"
    INVERSE = "inverse"
    BOX_COX = "box-cox"
    SQUARE = "square"
    CUBE = "cube"

    @property
    def label(self) -> str:
        """The name for a list."""
        return {
            "log": "Logarithm, ln(1 + x)",
            "root": "Square root, √x",
            "inverse": "Inverse, 1/x",
            "box-cox": "Box-Cox, fitted λ",
            "square": "Power, x²",
            "cube": "Power, x³",
        }[self]


@dataclass(frozen=True, eq=False)
class Transformed:
    """A column after a transform, what was added to it first, and Box-Cox's λ."""

    values: FloatArray
    shift: float
    power: float | None = None

    @classmethod
    def of(cls, column: FloatArray, transform: Transform) -> Self:
        """A column that reaches outside the transform's domain is shifted to start at 1."""
        needs_positive = transform in (Transform.INVERSE, Transform.BOX_COX)
        least = float(column.min())
        shift = 1 - least if least < 0 or (least == 0 and needs_positive) else 0
        x = column + shift
        if transform is Transform.BOX_COX:
            from scipy.stats import boxcox

            # Dividing by the median changes neither λ nor the shape, and keeps x^λ finite.
            values, power = boxcox(x / np.median(x))
            return cls(values, shift, float(power))
        if transform is Transform.LOG:
            return cls(np.log1p(x), shift)
        return cls(x ** {"root": 0.5, "inverse": -1.0, "square": 2, "cube": 3}[transform], shift)


@dataclass(frozen=True)
class Shape:
    """How far a column is from normal, and from having the same spread in every group.

    Skewness and excess kurtosis are the plain moments, and Levene's test is about the medians.
    """

    skewness: float
    kurtosis: float
    shapiro: Outcome
    levene: Outcome

    @classmethod
    def of(cls, column: FloatArray, labels: NDArray[Any]) -> Self:
        """Of one column, with a group for each label."""
        z = standardised(column)
        tests = Outcome.of("shapiro", z), Outcome.of("levene", *split(z, labels))
        return cls(float(np.mean(z**3)), float(np.mean(z**4) - 3), *tests)


def published_levene(column: FloatArray) -> Outcome:
    """The paper's test, whose two groups are a column and its own logarithm."""
    return Outcome.of("levene", column, Transformed.of(column, Transform.LOG).values)


def normal_quantiles(column: FloatArray, most: int = 150) -> tuple[FloatArray, FloatArray]:
    """A Q-Q plot: where a normal distribution would put some ranks, and the values at them.

    The ranks are spread evenly along the normal axis, which keeps every wine in the tails.
    """
    count, normal = len(column), NormalDist()
    reach = normal.inv_cdf(1 - 0.5 / count)
    ranks = sorted({int(count * normal.cdf(z)) for z in np.linspace(-reach, reach, most)})
    expected = [normal.inv_cdf((rank + 0.5) / count) for rank in ranks]
    return np.array(expected), np.sort(column)[ranks]
