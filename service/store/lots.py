"""The rows of lots, their measurements and their events. Nothing is ever removed, only marked."""

import json
import time
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar

import numpy as np
from sqlalchemy import Connection, Select, Table, bindparam, false, func, select

from data.errors import InputError
from data.lab import Lab
from data.lots import EventKind, Kept, Lot, LotEvent, LotMeasurement
from data.wine_quality import WineType
from service.store import tables

K = TypeVar("K", Lot, LotMeasurement, LotEvent)

_lots, _measured, _events = tables.lots, tables.lot_measurements, tables.lot_events
_TABLES: dict[type, Table] = {Lot: _lots, LotMeasurement: _measured, LotEvent: _events}
_SPECTRUM = "<f4"
_AT_ONCE = 500
_MOST_ANALYSED = 200

_MOVED = func.coalesce(
    select(func.sum(_events.c.litres))
    .where(_events.c.lot == _lots.c.id, _events.c.deleted == false())
    .scalar_subquery(),
    0,
)
_WITHOUT_SPECTRUM = [each for each in _measured.c if each.name != "spectrum"]
_SELECTS: dict[type, Select[Any]] = {
    Lot: select(_lots, _MOVED.label("moved")),
    LotMeasurement: select(_measured),
    LotEvent: select(_events),
}
_HAS_GIVEN = _events.c.litres < 0, _events.c.deleted == false()
HAS_COLOUR, HAS_ANALYSES = _measured.c.lightness.is_not(None), _measured.c.analyses.is_not(None)


def get(connection: Connection, kind: type[K], id: str) -> K:
    """The one with this id, deleted or not."""
    found = _read(connection, kind, _SELECTS[kind].where(_TABLES[kind].c.id == id))
    if not found:
        raise InputError("lots.gone")
    return found[0]


def listed(
    connection: Connection, *, deleted: bool = False, ids: Collection[str] | None = None
) -> list[Lot]:
    """The lots, or those with these `ids`, the newest vintage first."""
    query = _SELECTS[Lot].where(_lots.c.deleted == deleted)
    query = query if ids is None else query.where(_lots.c.id.in_(ids))
    return _read(connection, Lot, query.order_by(_lots.c.vintage.desc(), _lots.c.name))


def latest(
    connection: Connection,
    kind: type[K],
    lot: str,
    *where: Any,
    most: int | None = None,
    skipped: int = 0,
    deleted: bool = False,
) -> list[K]:
    """A lot's measurements or events, the newest first."""
    query = _newest_first(_SELECTS[kind], _TABLES[kind], lot, deleted).where(*where)
    return _read(connection, kind, query.limit(most).offset(skipped))


def last_analyses(connection: Connection, lot: str) -> list[LotMeasurement]:
    """The measurements that hold the last value of any analysis, each with those values alone."""
    found, seen = [], set[str]()
    for each in latest(connection, LotMeasurement, lot, HAS_ANALYSES, most=_MOST_ANALYSED):
        if own := {key: value for key, value in each.analyses.items() if key not in seen}:
            found.append(replace(each, analyses=own))
            seen.update(own)
    return found


def last_colours(connection: Connection) -> list[Any]:
    """For each lot that has any, its last colour with that of an earlier day, as plain rows."""
    last, earlier, inner = (_measured.alias(name) for name in ("last", "earlier", "inner"))
    newest = _newest_first(select(inner.c.id), inner, _lots.c.id).limit(1)
    newest = newest.where(inner.c.lightness.is_not(None))
    before = newest.where(inner.c.day < last.c.day)
    joined = _lots.join(last, last.c.id == newest.correlate(_lots).scalar_subquery()).outerjoin(
        earlier, earlier.c.id == before.correlate(_lots, last).scalar_subquery()
    )
    facts = last.c.lot, last.c.day, last.c.error, last.c.expected, last.c.simulated
    colours = (each.c[name] for each in (last, earlier) for name in ("lightness", "a", "b"))
    query = select(*facts, *colours).select_from(joined).where(_lots.c.deleted == false())
    return list(connection.execute(query))


def colours_over_time(connection: Connection, lot: str, most: int) -> list[LotMeasurement]:
    """A lot's colours, the oldest first. Of more than `most`, the last at evenly spaced days."""
    colours = _newest_first(select(*_WITHOUT_SPECTRUM), _measured, lot).where(HAS_COLOUR)
    found = _read(connection, LotMeasurement, colours.limit(most + 1))
    if len(found) <= most:
        return found[::-1]
    oldest = colours.order_by(None).order_by(_measured.c.day, _measured.c.at).limit(1)
    (first,) = _read(connection, LotMeasurement, oldest)
    until = colours.where(_measured.c.day <= bindparam("until")).limit(1)
    days = np.linspace(first.day.toordinal(), found[0].day.toordinal(), most - 1).round()
    picked = (
        _record(LotMeasurement, connection.execute(until, {"until": day}).mappings().one())
        for day in map(date.fromordinal, np.unique(days).astype(int).tolist())
    )
    return list({each.id: each for each in (first, *picked)}.values())


def of_blend(connection: Connection, lot: str) -> list[LotEvent]:
    """The events by which a blend made this lot, deleted or not."""
    return _read(connection, LotEvent, select(_events).where(_events.c.blend == lot))


def givers(connection: Connection) -> set[str]:
    """The ids of the lots that have given wine to a blend."""
    return set(connection.scalars(select(_events.c.lot).where(*_HAS_GIVEN)))


def given_on(connection: Connection, day: date) -> list[LotEvent]:
    """The events by which lots gave wine to blends on this day."""
    return _read(connection, LotEvent, select(_events).where(_events.c.day == day, *_HAS_GIVEN))


def everything(connection: Connection, kind: type[K]) -> Iterator[K]:
    """The measurements, without spectra, or the events of every lot, by lot and day."""
    table = _TABLES[kind]
    query = select(*(each for each in table.c if each.name != "spectrum"))
    query = query.join(_lots, _lots.c.id == table.c.lot)
    query = query.where(table.c.deleted == false(), _lots.c.deleted == false())
    order = _lots.c.vintage.desc(), _lots.c.name, table.c.day, table.c.at
    return (_record(kind, row) for row in connection.execute(query.order_by(*order)).mappings())


def with_spectra(connection: Connection, most: int) -> list[LotMeasurement]:
    """The newest measurements that have a spectrum."""
    kept = _measured.c.lot.in_(select(_lots.c.id).where(_lots.c.deleted == false()))
    query = select(_measured).where(kept, _measured.c.spectrum.is_not(None))
    query = query.where(_measured.c.deleted == false()).order_by(_measured.c.day.desc())
    return _read(connection, LotMeasurement, query.limit(most))


def with_digest(connection: Connection, digest: str) -> list[LotMeasurement]:
    """The measurements that have these values now, deleted or not."""
    return _read(connection, LotMeasurement, select(_measured).where(_measured.c.digest == digest))


def known_digests(connection: Connection, digests: Sequence[str]) -> dict[str, bool]:
    """Those of these measurements that are or once were stored, and whether each is deleted."""
    found: dict[str, bool] = {}
    for start in range(0, len(digests), _AT_ONCE):
        some = digests[start : start + _AT_ONCE]
        for column in (_measured.c.id, _measured.c.digest):
            rows = connection.execute(select(column, _measured.c.deleted).where(column.in_(some)))
            found.update(rows.all())
    return found


def add(connection: Connection, records: Iterable[K], who: str) -> list[K]:
    """Store new ones. A measurement's id is its first digest, so that two stores agree on it."""
    added = [
        replace(each, id=each.id or getattr(each, "digest", None) or uuid.uuid4().hex, who=who)
        for each in records
    ]
    now = time.time()
    rows = [_row(each) | {"at": now + 1e-6 * at} for at, each in enumerate(added)]
    if added:
        connection.execute(_TABLES[type(added[0])].insert(), rows)
    return added


def change(connection: Connection, record: K, who: str) -> K:
    """Store a changed copy of what was read, unless another has changed that since."""
    table, changed = _TABLES[type(record)], replace(record, revision=record.revision + 1, who=who)
    row = _row(changed)
    if table is _lots:
        row["litres"] -= _MOVED
    same = table.c.id == record.id, table.c.revision == record.revision
    if not connection.execute(table.update().where(*same).values(row)).rowcount:
        raise InputError("lots.overtaken", who=get(connection, type(record), record.id).who)
    return changed


def _newest_first(query: Select[Any], table: Any, lot: Any, deleted: bool = False) -> Select[Any]:
    own = query.where(table.c.lot == lot, table.c.deleted == deleted)
    return own.order_by(table.c.day.desc(), table.c.at.desc())


def _read(connection: Connection, kind: type[K], query: Select[Any]) -> list[K]:
    return [_record(kind, row) for row in connection.execute(query).mappings()]


def _record(kind: type[K], row: Mapping[Any, Any]) -> K:
    known = {name: value for name, value in row.items() if name not in ("at", "digest")}
    if kind is Lot:
        known |= {
            "litres": known["litres"] + int(known.pop("moved")),
            "wine": WineType(row["wine"]),
        }
    elif kind is LotEvent:
        known["kind"] = EventKind(row["kind"])
    else:
        colour, packed = [known.pop(name) for name in ("lightness", "a", "b")], row.get("spectrum")
        known |= {
            "colour": None if colour[0] is None else Lab(*colour),
            "spectrum": packed and np.frombuffer(packed, _SPECTRUM).astype(float),
            "analyses": json.loads(row["analyses"] or "{}"),
        }
    return kind(**known)


def _row(record: Kept) -> dict[str, Any]:
    row = dict(vars(record))
    if isinstance(record, LotMeasurement):
        row["lightness"], row["a"], row["b"] = row.pop("colour") or (None, None, None)
        row |= {
            "spectrum": None
            if record.spectrum is None
            else record.spectrum.astype(_SPECTRUM).tobytes(),
            "analyses": json.dumps(record.analyses) if record.analyses else None,
            "digest": record.digest,
        }
    return row
