"""The three questions about a blend, and their answer as an order in whole litres."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from data.arrays import FloatArray, objects
from data.errors import InputError
from data.lab import Lab, delta_e76
from data.measurements import Measurement
from data.messages import Coded
from data.tanks import BLENDED_ANALYSES
from models.colour.blend.mixing import Mixer
from models.colour.blend.search import OfBlends, Search
from models.colour.checks import Check, Checks
from models.colour.estimates import check_within, rooms
from models.colour.model import ColourModel
from models.colour.safety import Advice, Spare, safeties

MARGIN = Measurement("margin", "Margin", decimals=2, low=0, high=5)
USUAL_MARGIN = 0.2
"""In ΔE*ab: more than twice the error of mixing without spectra."""

_INSIDE = 1e-6
_AS_CLOSE = 0.02
"""Blends within this ΔE*ab of the closest are as close, and the largest of them is given."""


@dataclass(frozen=True, eq=False)
class Tank:
    """`litres` is what it holds. A blend takes from `least` to `most` of that, if they are given.

    `error` is that of an estimated colour, in ΔE*ab. `analyses` holds the known ones by key.
    """

    name: str
    litres: int
    colour: Lab
    spectrum: FloatArray | None = None
    least: int = 0
    most: int | None = None
    error: float = 0
    analyses: Mapping[str, float] = field(default_factory=dict)
    simulated: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.least <= self.available <= self.litres:
            raise InputError("blend.bad_limits", name=self.name, litres=self.litres)

    @property
    def available(self) -> int:
        """The most that a blend may take."""
        return self.litres if self.most is None else self.most


class Limit(Coded):
    """What keeps the largest clear blend from being larger."""

    WINE = "wine"
    LOCKS = "locks"
    ROSE = "rose"
    RANGE = "range"


@dataclass(frozen=True, eq=False)
class Order:
    """Whole `litres` from each tank. All that is said of it is worked out from those."""

    model: ColourModel
    tanks: Sequence[Tank]
    litres: tuple[int, ...]

    @property
    def total(self) -> int:
        """Its volume."""
        return sum(self.litres)

    @property
    def parts(self) -> list[tuple[Tank, int]]:
        """The tanks that give any wine, and how much."""
        return [each for each in zip(self.tanks, self.litres, strict=True) if each[1]]

    @cached_property
    def check(self) -> Check:
        """The verdict on its colour."""
        colours = _mixer(self.tanks).colours(np.array([self.litres], dtype=float))
        return Check(check_within(self.model, colours, np.array([self.error])), 0)

    @cached_property
    def safety(self) -> Spare | Advice | None:
        """Its margin, or the colour that it should aim for."""
        return safeties(self.model, self.check.checks, errors=np.array([self.error]))[0]

    @property
    def error(self) -> float:
        """What estimated colours among its parts may put it out by, in ΔE*ab."""
        return round(sum(tank.error * litres for tank, litres in self.parts) / self.total, 2)

    @property
    def margin(self) -> float | None:
        """The ΔE*ab that it has to spare after that error, if it is clear of rosé."""
        return self.safety.margin if isinstance(self.safety, Spare) else None

    @property
    def is_near_rose(self) -> bool:
        """Whether it is at risk, or rosé is what ends its margin."""
        return self.safety.towards_rose if isinstance(self.safety, Spare) else bool(self.safety)

    @property
    def shortfall(self) -> float:
        """The ΔE*ab by which it is not clear of rosé."""
        checks = self.check.checks
        depths = self.model.clear_region.depths(checks.colours)
        return -float(rooms(depths, checks, np.array([self.error]))[0])

    @property
    def analyses(self) -> dict[str, float]:
        """Those that are known of every part."""
        return {
            each.key: sum(t.analyses[each.key] * litres for t, litres in self.parts) / self.total
            for each in BLENDED_ANALYSES
            if all(each.key in tank.analyses for tank, _ in self.parts)
        }


@dataclass(frozen=True, eq=False)
class Largest:
    """The largest blend with a `margin`. Unless it `passes`, `order` is the nearest to passing.

    `without_margin` is the volume of the largest that is only just clear, or 0.
    """

    order: Order
    margin: float
    passes: bool
    limit: Limit | None
    without_margin: int


def checks_of(model: ColourModel, tanks: Sequence[Tank]) -> Checks:
    """Each tank's own verdict."""
    colours = np.reshape([tank.colour for tank in tanks], (-1, 3))
    return check_within(model, colours, np.array([tank.error for tank in tanks]))


def mix(model: ColourModel, tanks: Sequence[Tank], litres: Sequence[int] | None = None) -> Order:
    """The blend of these litres, or of all that the tanks may give."""
    litres = [tank.available for tank in tanks] if litres is None else litres
    for tank, taken in zip(tanks, litres, strict=True):
        if not 0 <= taken <= tank.litres:
            raise InputError("blend.too_much", name=tank.name, litres=tank.litres)
    if not any(litres):
        raise InputError("blend.empty")
    return Order(model, tanks, tuple(map(int, litres)))


def largest(model: ColourModel, tanks: Sequence[Tank], margin: float = USUAL_MARGIN) -> Largest:
    """The largest blend that is clear of rosé with this ΔE*ab to spare."""
    search, mixer = _search(tanks), _mixer(tanks)
    errors = np.array([tank.error for tank in tanks])
    margin = float(np.ceil(100 * margin - 1e-9)) / 100  # Margins are printed rounded down.

    def slacks(needed: float) -> OfBlends:
        def of(litres: FloatArray) -> FloatArray:
            error = litres @ errors / np.maximum(litres.sum(axis=1), 1e-12)
            rounding = 0.02 * errors.any()
            depths = model.clear_region.depths(mixer.colours(litres))
            return depths - needed - error - rounding - _INSIDE

        return of

    found = search.largest(slacks(margin))
    bare = search.largest(slacks(0), found) if margin else found
    most = 0 if bare is None else int(bare.sum())
    if found is None:
        nearest = mix(model, tanks, search.roomiest(slacks(0)).tolist())
        return Largest(nearest, margin, False, None, most)
    if (found == search.most).all():
        limit = Limit.WINE if all(t.available == t.litres for t in tanks) else Limit.LOCKS
    else:
        to_rose = slacks(margin)(found[None])[:, 0]
        limit = Limit.ROSE if to_rose[0] < to_rose.min() + 0.01 else Limit.RANGE
    return Largest(mix(model, tanks, found.tolist()), margin, True, limit, most)


def closest(model: ColourModel, tanks: Sequence[Tank], target: Lab, litres: int | None) -> Order:
    """The blend of this volume that is closest to a colour, or else the largest that is."""
    search, mixer = _search(tanks), _mixer(tanks)
    least, most = int(search.least.sum()), int(search.most.sum())
    if litres is not None and not max(least, 1) <= litres <= most:
        raise InputError("blend.bad_volume", least=max(least, 1), most=most)

    def nearness(blends: FloatArray) -> FloatArray:
        return -(delta_e76(mixer.colours(blends), target)[None] ** 2)

    best = search.roomiest(nearness, litres)
    if litres is None:
        allowed = (np.sqrt(-nearness(best[None]).item()) + _AS_CLOSE) ** 2
        larger = search.largest(lambda blends: (allowed + nearness(blends)) / allowed**0.5, best)
        best = best if larger is None else larger
    return mix(model, tanks, best.tolist())


def _search(tanks: Sequence[Tank]) -> Search:
    least, most = np.array([(tank.least, tank.available) for tank in tanks], dtype=float).T
    if not most.any():
        raise InputError("blend.empty")
    return Search(least, most, np.array([tank.colour for tank in tanks]))


def _mixer(tanks: Sequence[Tank]) -> Mixer:
    colours = np.array([tank.colour for tank in tanks], dtype=float)
    return Mixer.of(colours, objects(tank.spectrum for tank in tanks))
