"""The EU's limits for ordinary still wine: Regulation (EU) 2019/934, Annex I, Parts B and C.

Named sweet, aged and special wines have higher limits, and organic wines lower ones.
"""

from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, KEYS, SUGAR, TOTAL, VOLATILE, format_value
from data.messages import Message
from data.wine_quality import WineType

SWEET_FROM = 5.0
"""The residual sugar, in g/L, from which a wine may hold more SO₂."""
LIMITED = (VOLATILE, TOTAL)

_TOTAL_SO2 = {WineType.RED: (150, 200), WineType.WHITE: (200, 250)}  # mg/L, dry and sweet.
_VOLATILE_ACIDITY = {WineType.RED: 1.2, WineType.WHITE: 1.08}  # 20 and 18 meq/L, as acetic acid.
_ROUNDING = 0.0011  # The limit is in meq/L, and 20 of those are 1.201 g/L.


@dataclass(frozen=True)
class PastLimit:
    """A measurement, by its key, whose value is over its limit."""

    measurement: str
    value: float
    limit: float

    def message(self, wine: WineType) -> Message:
        """What to say of it, for a wine of this type."""
        each = CHEMISTRY[KEYS.index(self.measurement)]
        value, limit = (format_value(each, number) for number in (self.value, self.limit))
        return Message(
            "limits.past", name=each.message, value=value, limit=limit, unit=each.unit, wine=wine
        )


def ceilings(wine: WineType, sugar: FloatArray | float) -> FloatArray:
    """The highest legal values, (..., 11), at each residual sugar; infinite without a limit.

    Where sugar is NaN they are a sweet wine's, which no wine may pass.
    """
    dry, sweet = _TOTAL_SO2[wine]
    highest = np.full((*np.shape(sugar), len(KEYS)), np.inf)
    highest[..., VOLATILE] = _VOLATILE_ACIDITY[wine]
    highest[..., TOTAL] = np.where(sugar < SWEET_FROM, dry, sweet)
    return highest


def excess(wine: WineType, values: FloatArray) -> FloatArray:
    """How far each value of wines of shape (..., 11) is over its limit, or 0, as for a NaN."""
    over = np.fmax(values - ceilings(wine, values[..., SUGAR]), 0)
    return over * (over > _ROUNDING)


def is_legal(wine: WineType, values: FloatArray) -> BoolArray:
    """Which wines, (..., 11), are within every limit."""
    return np.max(excess(wine, values), axis=-1) == 0


def as_if_dry(values: FloatArray) -> FloatArray:
    """Wines, (..., 11), with no sugar where it is NaN. Their limits are then the strictest."""
    return np.where(np.isnan(values) & (np.arange(len(KEYS)) == SUGAR), 0, values)


def limit_in_doubt(wine: WineType, values: FloatArray) -> tuple[BoolArray, Message]:
    """Which wines are legal only if their missing sugar is high, and what to say of them."""
    (dry, sweet), total = _TOTAL_SO2[wine], values[..., TOTAL]
    doubt = Message("limits.in_doubt", limit=dry, wine=wine, sugar=SWEET_FROM)
    return np.isnan(values[..., SUGAR]) & (dry < total) & (total <= sweet), doubt


def past_limits(wine: WineType, values: FloatArray) -> list[PastLimit]:
    """The limits that one wine is past."""
    highest = ceilings(wine, values[SUGAR])
    over = np.flatnonzero(values > highest)
    return [PastLimit(KEYS[at], float(values[at]), float(highest[at])) for at in over]
