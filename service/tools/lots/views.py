"""Lots as people look at them. Every verdict is worked out now, by the active model."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

import numpy as np
from sqlalchemy import Connection

from data.arrays import BoolArray, FloatArray
from data.lots import Lot, LotEvent, LotMeasurement, analyses_of
from data.messages import Coded, Message
from data.quality_tables import TypeChoice
from models.bundle import Bundle
from models.colour import BLANC_DE_NOIR
from models.colour.checks import Check, Checks
from models.colour.estimates import check_within, rooms
from models.colour.model import ColourModel
from models.colour.verdict import LABELS, OTHER_COLOURS
from service import registry
from service.store import lots
from service.tools.score import Scored, read_analyses, score

_FREE, _TOTAL = "free_sulfur_dioxide", "total_sulfur_dioxide"
MOST_DRAWN = 60
STEADY = 0.1
"""A move towards rosé or away from it, in ΔE*ab, that is within what repeats differ by."""


class Direction(Coded):
    """How a lot has moved since the day on which it was measured before."""

    PINKER = "pinker"
    STEADY = "steady"
    PALER = "paler"


@dataclass(frozen=True, eq=False)
class JudgedColours:
    """Colours with their verdicts, and each one's `rooms`.

    A red, amber or golden wine is neither clear of rosé nor not: its `room` and `to_rose` are NaN.
    """

    checks: Checks
    room: FloatArray
    to_rose: FloatArray
    is_rose_nearest: BoolArray

    @classmethod
    def of(cls, model: ColourModel, colours: FloatArray, errors: FloatArray) -> Self:
        """For (n, 3) colours."""
        checks, depths = check_within(model, colours, errors), model.clear_region.depths(colours)
        depths[:, np.isin(checks.labels, [*map(LABELS.index, OTHER_COLOURS)])] = np.nan
        return cls(checks, rooms(depths, checks, errors), depths[0], depths.argmin(axis=0) == 0)

    def check(self, row: int) -> Check:
        """One of them."""
        return Check(self.checks, row)

    def label(self, row: int) -> Message:
        """What its verdict is called."""
        return self.check(row).label.message


@dataclass(frozen=True)
class Standing:
    """A lot by its last colour, if it has one: that is the `row` of `Cellar.judged`."""

    lot: Lot
    row: int | None = None
    day: date | None = None
    room: float | None = None
    direction: Direction | None = None
    expected: bool = False
    simulated: bool = False

    @property
    def is_at_risk(self) -> bool:
        """Whether its last colour is not clear of rosé."""
        return self.room is not None and self.room < 0

    @property
    def is_clear(self) -> bool:
        """Whether it is."""
        return self.room is not None and self.room >= 0


@dataclass(frozen=True, eq=False)
class Cellar:
    """Every lot, those at risk first, and then by the least to spare.

    Last come those that are `used_up`, by id: blends have taken all of their wine.
    """

    bundle: Bundle[ColourModel]
    standings: Sequence[Standing]
    judged: JudgedColours
    used_up: Set[str]

    @property
    def held(self) -> list[Standing]:
        """Those that are not used up: only they can be at risk."""
        return [each for each in self.standings if each.lot.id not in self.used_up]

    @property
    def at_risk(self) -> list[Lot]:
        """The lots that are not clear of rosé."""
        return [each.lot for each in self.held if each.is_at_risk]

    @property
    def clear(self) -> int:
        """How many are."""
        return sum(each.is_clear for each in self.held)


@dataclass(frozen=True, eq=False)
class LotHistory:
    """`colours` and `events` run from the oldest, and hold at most `MOST_DRAWN` each. Only the
    last colour has its spectrum.

    `scored` is of the last value of each analysis. `analysed` holds them, the newest first.
    """

    bundle: Bundle[ColourModel]
    lot: Lot
    colours: Sequence[LotMeasurement]
    judged: JudgedColours
    events: Sequence[LotEvent]
    analysed: Sequence[LotMeasurement]
    scored: Scored | None
    is_used_up: bool

    @property
    def room(self) -> float:
        """That of its last colour, or NaN."""
        return float(self.judged.room[-1]) if self.colours else np.nan


def cellar(connection: Connection) -> Cellar:
    """The list of lots."""
    bundle, found = registry.active(BLANC_DE_NOIR), lots.last_colours(connection)
    last, earlier = (
        np.array([row[5:] for row in found], dtype=float).reshape(-1, 2, 3).swapaxes(0, 1)
    )
    judged = JudgedColours.of(bundle.model, last, np.array([row.error for row in found]))
    has_moved = np.isfinite(earlier[:, 0])
    moves = np.full(len(found), np.nan)
    moves[has_moved] = (
        judged.to_rose[has_moved] - bundle.model.clear_region.depths(earlier[has_moved])[0]
    )
    rows, room = {row.lot: at for at, row in enumerate(found)}, judged.room.tolist()
    standings = [
        Standing(lot)
        if (at := rows.get(lot.id)) is None
        else Standing(
            lot,
            at,
            found[at].day,
            None if np.isnan(room[at]) else room[at],
            direction(moves[at]),
            found[at].expected,
            found[at].simulated,
        )
        for lot in lots.listed(connection)
    ]
    used_up = lots.givers(connection) - {each.lot.id for each in standings if each.lot.litres}
    standings.sort(key=lambda e: (e.lot.id in used_up, np.inf if e.room is None else e.room))
    return Cellar(bundle, standings, judged, used_up)


def history(connection: Connection, id: str) -> LotHistory:
    """One lot."""
    bundle, lot = registry.active(BLANC_DE_NOIR), lots.get(connection, Lot, id)
    colours = lots.colours_over_time(connection, id, MOST_DRAWN)
    colours[-1:] = lots.latest(connection, LotMeasurement, id, lots.HAS_COLOUR, most=1)
    values = np.array([each.colour for each in colours], dtype=float).reshape(-1, 3)
    judged = JudgedColours.of(bundle.model, values, np.array([each.error for each in colours]))
    events = lots.latest(connection, LotEvent, id, most=MOST_DRAWN)[::-1]
    analysed = _consistent(lots.last_analyses(connection, id))
    scored = None
    if analysed:
        wine = read_analyses([[analyses_of(analysed)]], TypeChoice(lot.wine))
        scored = score(wine, otherwise=lot.wine)
    is_used_up = not lot.litres and id in lots.givers(connection)
    return LotHistory(bundle, lot, colours, judged, events, analysed, scored, is_used_up)


def direction(move: float) -> Direction | None:
    """From the change in a lot's distance to rosé, or NaN."""
    if np.isnan(move):
        return None
    if abs(move) < STEADY:
        return Direction.STEADY
    return Direction.PALER if move > 0 else Direction.PINKER


def _consistent(analysed: Sequence[LotMeasurement]) -> list[LotMeasurement]:
    """Where free SO₂ is above the total of another day, the older of the two is out of date."""
    known = analyses_of(analysed)
    if known.get(_FREE, 0) <= known.get(_TOTAL, np.inf):
        return list(analysed)
    older = next(
        key for each in reversed(analysed) for key in (_FREE, _TOTAL) if key in each.analyses
    )
    kept = (
        replace(each, analyses={k: v for k, v in each.analyses.items() if k != older})
        for each in analysed
    )
    return [each for each in kept if each.analyses]
