"""The settings of `/surfaces`, read in one way from its address and from its controls."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from components.address import Query
from components.quality.settings import sent
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, FREE, KEYS, TOTAL
from models.quality.cloud import Cloud
from models.quality.model import PENALTY_STEPS, QualityModel
from models.quality.ridge import Equation
from models.quality.scorers import Kind

VIEWS = {"3d": "3D", "contours": "Contours", "gallery": "Every pair"}


@dataclass(frozen=True, eq=False)
class Slice:
    """Which equation to draw, at which of `PENALTY_STEPS`, over what and through which wine."""

    equation: Equation
    cloud: Cloud
    step: int
    view: str
    x: int
    y: int
    held: FloatArray

    @classmethod
    def read(cls, query: Query, model: QualityModel, kind: Kind) -> Self:
        """An axis that the equation lacks, or that is taken, falls back on its last measurement."""
        equation, cloud = model.equation(kind)
        step = int(np.abs(PENALTY_STEPS - query.number("penalty", 0, -99, 99)).argmin())
        keys = [KEYS[column] for column in equation.columns]
        x = query.choice("x", keys, keys[-1])
        others = [key for key in keys if key != x] or [key for key in KEYS if key != x]
        return cls(
            equation=equation.with_penalty(equation.penalty * 10 ** PENALTY_STEPS[step]),
            cloud=cloud,
            step=step,
            view=query.choice("view", VIEWS, "3d"),
            x=KEYS.index(x),
            y=KEYS.index(query.choice("y", others, others[-1])),
            held=_held(query, cloud.median),
        )

    def adjusts(self, column: int) -> bool:
        """Whether a measurement has a slider. Either SO₂ limits the other, so both always do."""
        return column in (*self.equation.columns, FREE, TOTAL)

    @property
    def axes(self) -> dict[str, str]:
        """The labels of the measurements that can be an axis, by key."""
        return {KEYS[column]: CHEMISTRY[column].label for column in self.equation.columns}


def slider_range(cloud: Cloud, column: int) -> tuple[float, float, float]:
    """The least value, the greatest and the step of a measurement's slider."""
    decimals = CHEMISTRY[column].decimals
    return round(cloud.low[column], decimals), round(cloud.high[column], decimals), 10.0**-decimals


def read_held(stored: object, default: FloatArray) -> FloatArray:
    """A wine that another page left in the browser."""
    listed = stored if isinstance(stored, list) else []
    return _held(sent(**dict(zip(KEYS, listed, strict=False))), default)


def _held(query: Query, default: FloatArray) -> FloatArray:
    pairs = zip(CHEMISTRY, default, strict=True)
    return np.array([query.number(each.key, value, *each.bounds) for each, value in pairs])
