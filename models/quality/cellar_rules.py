"""What advice may ask of a wine, whatever a model would like: nothing that spoils it.

These are our own cautious rules. A wine that already breaks one is not taken further that way.
"""

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import FREE, KEYS, TOTAL, can_exist
from data.wine_quality import WineType

_ANY = np.inf
# By measurement, in lab units: the most that it may fall, and rise.
_CHANGES = {
    "fixed_acidity": (1, 1.5),
    "volatile_acidity": (_ANY, 0),
    "residual_sugar": (_ANY, 0),  # Added sugar may ferment in the bottle.
    "chlorides": (_ANY, 0),
    "pH": (0.2, 0.2),
    "alcohol": (1.5, 1.5),
}
# The lowest and highest values that it may be taken to.
_RANGES = {
    "citric_acid": (0, 1),
    "free_sulfur_dioxide": (30, 50),  # Less no longer protects a wine, and more can be smelt.
    "sulphates": (0, 1),
    "alcohol": (9, 15),
}
_PH = {WineType.RED: (3.2, 3.6), WineType.WHITE: (3.0, 3.4)}


def allowed_range(wine_type: WineType, wine: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The lowest and highest values that advice may give this wine."""
    ranges = _RANGES | {"pH": _PH[wine_type]}
    fall, rise = np.array([_CHANGES.get(key, (_ANY, _ANY)) for key in KEYS]).T
    low, high = np.array([ranges.get(key, (0, _ANY)) for key in KEYS]).T
    if np.isnan(wine[TOTAL]):  # More SO₂ might take it past its limit.
        rise[FREE] = 0
    return np.clip(low, wine - fall, wine), np.clip(high, wine, wine + rise)


def keeps_sulphur_balance(wine: FloatArray, changed: FloatArray) -> BoolArray:
    """For changed wines, (n, 11): SO₂ that is added as free counts in the total too.

    Nor does the bound part, the total less the free, fall by more than half.
    """
    bound, left = wine[TOTAL] - wine[FREE], changed[:, TOTAL] - changed[:, FREE]
    added = changed[:, FREE] > wine[FREE]
    # Both are advised in whole mg/L.
    return can_exist(changed) & np.where(added, left > bound - 1, left >= bound / 2)
