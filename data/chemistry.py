"""A wine's eleven routine measurements, and which values no wine can have."""

import re
from typing import Any

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.conversions import GRAMS_PER_MEQ
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from data.messages.numbers import format_number
from data.units import Basis
from data.wording import both

_ACETIC_AS_TARTARIC = GRAMS_PER_MEQ[Basis.TARTARIC] / GRAMS_PER_MEQ[Basis.ACETIC]
_DEGREES = re.compile(r"(\d\d?)(?:[.,](\d\d?) ?[°º]| ?[°º](\d\d?)?)")
_LOST_MARK = "slip.lost_mark"
_MILLIGRAMS = (0.001, "slip.milligrams")
# By measurement: factors that turn a common slip back into the right value, likeliest first.
_SLIPS = {
    "fixed_acidity": (_MILLIGRAMS, (0.1, _LOST_MARK), (0.01, _LOST_MARK), (10, "slip.percent")),
    "total_acidity": (_MILLIGRAMS, (0.1, _LOST_MARK), (0.01, _LOST_MARK), (10, "slip.percent")),
    "volatile_acidity": ((0.01, _LOST_MARK), _MILLIGRAMS),
    "citric_acid": ((0.01, _LOST_MARK), _MILLIGRAMS),
    "residual_sugar": (_MILLIGRAMS,),
    "chlorides": (_MILLIGRAMS,),
    "density": ((0.001, "slip.per_cubic_metre"), (0.0001, _LOST_MARK)),
    "pH": ((0.1, _LOST_MARK), (0.01, _LOST_MARK)),
    "sulphates": ((0.01, _LOST_MARK), _MILLIGRAMS),
    "alcohol": ((0.1, _LOST_MARK), (0.01, _LOST_MARK), (100, "slip.fraction")),
}


class Analysis(Measurement):
    """A measurement that names the likely cause of an impossible value."""

    @property
    def missing(self) -> Message:
        return both(super().missing, Message("slip.skipped"))

    def impossible(self, value: float) -> Message:
        refusal, (low, high) = super().impossible(value), self.bounds
        for factor, cause in _SLIPS.get(self.key, ()):
            # A slip explains a value only if it gives one that is not itself near nothing.
            if max(low, high / 1000) <= value * factor <= high / (1 if low else 4):
                return both(refusal, Message(cause, meant=self.amount(value * factor)))
        return refusal


class Strength(Analysis):
    """Alcohol, which French and Italian cellars write in degrees: `12°5` or `12,5°`."""

    def read(self, entry: object, *args: Any, **kwargs: Any) -> float:
        if isinstance(entry, str) and (degrees := _DEGREES.fullmatch(entry.strip())):
            entry = ".".join(filter(None, degrees.groups())) + " % vol"
        return super().read(entry, *args, **kwargs)


CHEMISTRY: tuple[Measurement, ...] = (
    Analysis("fixed_acidity", "Fixed acidity", "g/L", 1, 1, 30),
    Analysis("volatile_acidity", "Volatile acidity", "g/L", 2, 0, 5),
    Analysis("citric_acid", "Citric acid", "g/L", 2, 0, 5),
    Analysis("residual_sugar", "Residual sugar", "g/L", 1, 0, 500),
    Analysis("chlorides", "Chlorides", "g/L", 3, 0, 3),
    Analysis("free_sulfur_dioxide", "Free SO₂", "mg/L", 0, 0, 500),
    Analysis("total_sulfur_dioxide", "Total SO₂", "mg/L", 0, 0, 1000),
    Analysis("density", "Density", "g/cm³", 4, 0.95, 1.2),
    Analysis("pH", "pH", "", 2, 2, 5),
    Analysis("sulphates", "Sulphates", "g/L", 2, 0, 5),
    Strength("alcohol", "Alcohol", "% vol", 1, 4, 25),
)
KEYS = tuple(measurement.key for measurement in CHEMISTRY)
FREE, TOTAL = KEYS.index("free_sulfur_dioxide"), KEYS.index("total_sulfur_dioxide")
FIXED = KEYS.index("fixed_acidity")
VOLATILE, SUGAR = KEYS.index("volatile_acidity"), KEYS.index("residual_sugar")
LAB_STEPS = np.array([10.0**measurement.decimals for measurement in CHEMISTRY])
"""The steps to a unit in which a lab gives each measurement."""
BOUNDS = np.array([measurement.bounds for measurement in CHEMISTRY]).T

_BITS = 2 ** np.arange(len(CHEMISTRY))
GAPS = (np.arange(2 ** len(CHEMISTRY))[:, None] & _BITS) > 0
"""Every pattern of missing measurements, (2048, 11). The first is a whole wine's."""

TOTAL_ACIDITY = Analysis("total_acidity", "Total acidity", "g/L", 1, 1, 30)
ANALYSES = (*CHEMISTRY, TOTAL_ACIDITY)
"""All that a lab's columns are taken for, to score a wine or to keep with a lot."""
QUALITY = Measurement("quality", "Quality", decimals=0, low=0, high=10)


def gap_patterns(values: FloatArray) -> IntArray:
    """The place in `GAPS` of wines of shape (..., 11), which are NaN where not measured."""
    return np.isnan(values) @ _BITS


def fixed_acidity(total: FloatArray, volatile: FloatArray) -> FloatArray:
    """Total acidity less volatile acidity, each in our unit, and so in different acids."""
    return np.round(total - volatile * _ACETIC_AS_TARTARIC, 4)


def total_acidity(fixed: FloatArray, volatile: FloatArray) -> FloatArray:
    """The way back."""
    return fixed + volatile * _ACETIC_AS_TARTARIC


def to_lab_precision(values: FloatArray) -> FloatArray:
    """Wines of shape (..., 11), rounded as a lab would print them."""
    return np.round(values * LAB_STEPS) / LAB_STEPS


def format_value(measurement: Measurement, value: float) -> str:
    """A value that was scored: at the lab's precision, or with up to six digits if it has more."""
    return format_whole(value, measurement.decimals)


def format_whole(value: float, decimals: int) -> str:
    """With at least these decimals, and up to six digits if it has more."""
    digits = np.format_float_positional(value, precision=6, fractional=False)
    return format_number(value, max(decimals, len(digits.partition(".")[2].rstrip("0"))))


def can_exist(values: FloatArray) -> BoolArray:
    """Whether free SO₂ is not over total SO₂, which includes it, for wines of shape (..., 11)."""
    return ~(values[..., FREE] > values[..., TOTAL])


def why_impossible(wine: FloatArray) -> Message:
    """What to say of a wine whose values are each possible, but not together."""
    return Message("value.free_above_total", free=wine[FREE], total=wine[TOTAL])


def require_possible(wine: FloatArray) -> None:
    """Refuse such a wine."""
    if not can_exist(wine):
        raise InputError(why_impossible(wine))
