"""The tanks of a blend, from files or samples."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from data.arrays import ObjectArray
from data.dates import day_of
from data.details import Details
from data.errors import InputError, Problem
from data.messages import Message
from data.spectra.scan import Quantity
from data.spectra.scans import Scans
from data.tables import Source, Table
from data.tanks import BLENDED_ANALYSES, MOST_TANKS, VOLUME, grouped_by_tank, latest, tank_key
from models.colour.batch.wine import Wine
from models.colour.blend.order import Tank
from service.tools.cellar_reading import read_with_facts, why_uncertain
from service.tools.check import check

_MOST_MEASUREMENTS = 40 * MOST_TANKS


@dataclass(frozen=True, eq=False)
class Tanks:
    """`read` holds the refusals and the columns, and `remarks` what must stand beside a blend."""

    tanks: Sequence[Tank]
    read: Scans
    remarks: Sequence[Message] = ()


def read_tanks(
    sources: Iterable[Source],
    volumes: Mapping[str, str],
    locks: Mapping[str, str],
    *,
    path_mm: float | None = None,
    quantity: Quantity | None = None,
) -> Tanks:
    """Each wine at its last measurement, with its volume and analyses from any table.

    `volumes` and `locks` are as `read_pairs` gives them, and go before what a table says.
    """
    scans, known = read_with_facts(
        sources, (VOLUME, *BLENDED_ANALYSES), path_mm=path_mm, quantity=quantity
    )
    if len(scans) > _MOST_MEASUREMENTS:
        raise InputError("blend.too_many", limit=MOST_TANKS)
    checked = check(scans)
    by_tank = grouped_by_tank(range(len(checked.wines)), lambda row: checked.wines.names[row])
    if len(by_tank) > MOST_TANKS:
        raise InputError("blend.too_many", limit=MOST_TANKS)
    if unknown := sorted({*volumes, *locks} - {"", *by_tank}):
        names = [checked.wines.names[rows[0]] for rows in by_tank.values()]
        raise InputError("blend.no_such_tank", name=unknown[0].replace("-", " "), names=names)
    tanks, problems, remarks = [], [], []
    refused = {(tank_key(each.name), each.message) for each in scans.problems}
    for key, rows in by_tank.items():
        name = checked.wines.names[rows[0]]
        try:
            row, day = _last(rows, checked.wines.names, checked.details)
            facts = _facts(known, key, checked.details[row], volumes)
            tanks.append(locked(_tank(checked[row], facts), locks.get(key, "")))
        except InputError as error:
            if (key, error.message) not in refused:
                problems.append(Problem(name, error.message))
            continue
        if day:
            remarks.append(Message("blend.latest", name=tanks[-1].name, date=day))
        remarks += [Message("blend.about", name=name, first=w) for w in checked.wines.warnings[row]]
    return Tanks(tanks, Scans.of(checked.scans, problems), remarks)


def _tank(wine: Wine, facts: Mapping[str, float]) -> Tank:
    """A judged wine as a tank. `facts` holds its volume and any analyses, by key."""
    if why := why_uncertain(wine):
        raise InputError(why)
    if VOLUME.key not in facts:
        raise InputError("blend.no_volume", name=wine.name)
    return Tank(
        wine.name,
        int(facts[VOLUME.key]),
        wine.check.colour,
        wine.spectrum,
        error=wine.error,
        analyses={key: value for key, value in facts.items() if key != VOLUME.key},
        simulated=wine.simulated,
    )


def locked(tank: Tank, lock: str) -> Tank:
    """With `in`, all of it; with `out`, none; and with `500` or `200-800`, that many litres."""
    named = {"": (0, tank.litres), "in": (tank.litres, tank.litres), "out": (0, 0)}
    if (limits := named.get(lock.casefold())) is None:
        low, dash, high = lock.replace("–", "-").partition("-")
        if low.strip()[-1:].isdigit():  # In `2-5 hL`, the unit is of both ends.
            low += high.lstrip("0123456789.,' ")
        ends = (low or 0, (high or tank.litres) if dash else low)
        limits = VOLUME.parse(ends[0]), VOLUME.parse(ends[1])
    return replace(tank, least=limits[0], most=limits[1])


def _last(rows: Sequence[int], names: ObjectArray, details: ObjectArray) -> tuple[int, date | None]:
    """The last of one tank's rows, with its day if there are several."""
    if len(rows) == 1:
        return rows[0], None
    around = [each.date for each in details]
    days = [day_of(around[row], names[row], around) for row in rows]
    at = latest(names[rows[0]], days)
    return rows[at], days[at]


def _facts(
    known: Table, key: str, details: Details, volumes: Mapping[str, str]
) -> dict[str, float]:
    """Each from the last row that has it. A volume for all is for the tanks that have none."""
    own = [row for row, name in enumerate(known.names) if tank_key(name) == key]
    facts = {}
    for each, column in zip(known.measurements, known.values.T, strict=True):
        rows = [row for row in own if np.isfinite(column[row])]
        rows = rows[:1] if len(set(column[rows])) == 1 else rows
        if rows and not (each is VOLUME and key in volumes):
            facts[each.key] = float(column[_last(rows, known.names, known.details)[0]])
    if VOLUME.key not in facts and (text := volumes.get(key) or details.volume or volumes.get("")):
        facts[VOLUME.key] = VOLUME.parse(text)
    return facts
