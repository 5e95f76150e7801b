"""What a cellar knows of a tank beside its colour: its volume, and a few of its analyses."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import TypeVar

from data.chemistry import CHEMISTRY, KEYS, TOTAL_ACIDITY
from data.errors import InputError
from data.measurements import WholeMeasurement
from data.names import WORD, fold
from data.spectra.statements import marked_group

T = TypeVar("T")
MOST_TANKS = 50
VOLUME = WholeMeasurement("volume", "Volume", "L", decimals=0, low=0, high=10_000_000)
BLENDED_ANALYSES = (
    *(CHEMISTRY[KEYS.index(key)] for key in ("alcohol", "residual_sugar")),
    TOTAL_ACIDITY,
    CHEMISTRY[KEYS.index("fixed_acidity")],
)
"""They mix in proportion to volume, as pH does not."""


def tank_key(name: str) -> str:
    """The same for `Tank 4`, `tank04` and `Tank_4_rep1`, so that a list and a file can meet."""
    last = (marked_group(name) or name).rpartition("/")[2]
    return "-".join(fold(word).lstrip("0") or "0" for word in WORD.findall(last)) or name


def grouped_by_tank(items: Iterable[T], name_of: Callable[[T], str]) -> dict[str, list[T]]:
    """The items in their order, under the `tank_key` of their names."""
    groups: dict[str, list[T]] = {}
    for each in items:
        groups.setdefault(tank_key(name_of(each)), []).append(each)
    return groups


def latest(name: str, days: Sequence[date | None]) -> int:
    """Which of several measurements of one tank is the last. Their dates must tell."""
    last = max(filter(None, days), default=None)
    if len(days) > 1 and (None in days or days.count(last) > 1):
        raise InputError("tank.twice", name=name, times=len(days))
    return days.index(last)


def read_pairs(entries: Iterable[str]) -> dict[str, str]:
    """From entries like `Tank 4=2000`, each value by `tank_key`. A value alone is under `""`."""
    pairs = (entry.rpartition("=") for entry in entries if entry.strip())
    return {name.strip() and tank_key(name): value.strip() for name, _, value in pairs}
