"""A lot of wine, with what was measured of it and what was done to it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

from data.arrays import FloatArray
from data.lab import Lab
from data.measurements import WholeMeasurement
from data.messages import Coded
from data.wine_quality import WineType

VINTAGE = WholeMeasurement("vintage", "Vintage", decimals=0, low=1900, high=2200)
LONGEST_NOTE = 1000


@dataclass(frozen=True, kw_only=True)
class Kept:
    """`revision` counts its changes, and `who` made the last. What is `deleted` can return."""

    id: str = ""
    revision: int = 0
    who: str = ""
    deleted: bool = False


@dataclass(frozen=True)
class Lot(Kept):
    """`litres` is what it holds now, and `wine` the type that it is scored as."""

    name: str
    vintage: int
    litres: int = 0
    wine: WineType = WineType.WHITE


@dataclass(frozen=True, eq=False)
class LotMeasurement(Kept):
    """A colour, analyses by key, or both. `spectrum` is transmittance at 10 mm.

    `error` is that of an estimated colour, in ΔE*ab. A colour that is `expected` was not measured,
    but worked out for a blend. `source` names the file, if there was one.
    """

    lot: str
    day: date
    colour: Lab | None = None
    spectrum: FloatArray | None = None
    analyses: Mapping[str, float] = field(default_factory=dict)
    error: float = 0
    expected: bool = False
    simulated: bool = False
    source: str = ""

    @property
    def digest(self) -> str:
        """The same for the same values of one lot and day, at the precision that is printed."""
        colour = self.colour and [f"{each:z.2f}" for each in self.colour]
        analyses = {key: f"{value:.6g}" for key, value in self.analyses.items()}
        facts = json.dumps([self.lot, str(self.day), colour, analyses], sort_keys=True)
        return hashlib.sha256(facts.encode()).hexdigest()[:24]


def analyses_of(measurements: Iterable[LotMeasurement]) -> dict[str, float]:
    """All of theirs, by key."""
    return {key: value for each in measurements for key, value in each.analyses.items()}


class EventKind(Coded):
    """What was done."""

    SULPHUR = "so2"
    FINING = "fining"
    RACKING = "racking"
    BLEND = "blend"
    OTHER = "other"


@dataclass(frozen=True)
class LotEvent(Kept):
    """The events of a recorded blend name its lot under `blend`, and move `litres` in or out."""

    lot: str
    day: date
    kind: EventKind
    note: str = ""
    litres: int = 0
    blend: str = ""
