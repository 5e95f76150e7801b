"""Copying all that is sound from one store to another, and naming the rest.

A bundle or table that is lost keeps its row, without bytes, so that no other model answers in its
place and a later copy can fill it.
"""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import Connection, Select, Table, literal_column, select
from sqlalchemy.exc import DatabaseError

from data import reference_wines
from data.messages import Message
from service.store import site, tables, versions
from service.store.database import put
from service.store.location import is_corruption
from service.store.packing import is_whole
from service.store.tables import DAMAGED_TEXT

Row = Mapping[str, Any]

# Sign-in stays out, so that a backup neither holds a password nor brings an old one back.
_KEPT = {
    tables.site: [tables.site.c.name == site.REFERENCE],
    tables.uploads: [],
    tables.versions: [],
    tables.events: [],
}
_SOUND: dict[str, Callable[[Row], bool]] = {
    "bundle": lambda row: versions.name_of(row["bundle"]) == row["name"],
    "wines": lambda row: row["wines"] is None or is_whole(row["wines"]),
    "value": lambda row: hashlib.sha256(row["value"]).hexdigest() == reference_wines.SHA256,
    "what": lambda row: row["what"] != DAMAGED_TEXT,
    "source": lambda row: row["source"] != DAMAGED_TEXT,
}
_AT_ONCE = 1000
_BLANKS = {"what": DAMAGED_TEXT, "source": DAMAGED_TEXT}
_LOST_VERSION = {"bundle": b"", "data_digest": "", "public": False, "who": "", "at": 0.0}


def copy(source: Connection, target: Connection) -> list[Message]:
    """Give the target the rows, and the parts of rows, that it lacks, and the source's choices.

    Returns what neither has whole. A store that is copied to itself is thereby checked.
    """
    losses = []
    for table, kept in _KEPT.items():
        key = _row_key(source, table)
        keys = _rows(source, select(key).select_from(table).where(*kept).order_by(key))
        # One row at a time, since a row may hold many megabytes.
        for rows in (
            _rows(source, table.select().where(key == each[key.name])) for each in keys or ()
        ):
            losses += _merge(rows[0], target, table) if rows else [_lost_rows(table)]
        losses += [_lost_rows(table)] * (keys is None)
    for table in (tables.lots, tables.lot_measurements, tables.lot_events):
        losses += [] if _add_missing(source, target, table) else [_lost_rows(table)]
    choices = _rows(source, tables.choices.select())
    for choice in choices or ():
        if choice["version"] and not _present(target, tables.versions, choice["version"]):
            named = {"name": choice["version"], "family": choice["family"], "source": DAMAGED_TEXT}
            put(target, tables.versions, **named, **_LOST_VERSION)
        put(target, tables.choices, **choice)
    return losses + [_lost_rows(tables.choices)] * (choices is None)


def _add_missing(source: Connection, target: Connection, table: Table) -> bool:
    """Copy many small rows, and say whether all could be read. The target keeps its own."""
    key = _row_key(source, table)
    keys = _rows(source, select(key).select_from(table).order_by(key))
    waiting = [[each[key.name] for each in keys or ()]]
    all_read = keys is not None
    while waiting:
        some = waiting.pop()
        rows = _rows(source, table.select().where(key.in_(some))) if len(some) <= _AT_ONCE else None
        if rows is None and len(some) > 1:
            waiting += [some[: len(some) // 2], some[len(some) // 2 :]]
            continue
        all_read &= rows is not None
        ids = select(table.c.id).where(table.c.id.in_([row["id"] for row in rows or ()]))
        present = set(target.scalars(ids))
        if missing := [row for row in rows or () if row["id"] not in present]:
            target.execute(table.insert(), missing)
    return all_read


def _row_key(connection: Connection, table: Table) -> Any:
    """SQLite's own row numbers need no index, which may be the part that is damaged."""
    (key,) = [literal_column("rowid")] if connection.dialect.name == "sqlite" else table.primary_key
    return key


def _merge(row: Row, target: Connection, table: Table) -> list[Message]:
    (key,) = table.primary_key
    present = _present(target, table, row[key.name])
    is_known = present and present.get("at") != _LOST_VERSION["at"]
    merged, lost = dict(present if present and is_known else row), []
    for part in sorted(_SOUND.keys() & row.keys()):
        sound = [each[part] for each in (present, row) if each and _SOUND[part](each)]
        merged[part] = max(sound, key=bool, default=_BLANKS.get(part, b""))
        if not sound:
            lost.append(_loss(table, part, row))
    if merged != present and not (lost and table is tables.site):
        put(target, table, **merged)
    return lost


def _loss(table: Table, part: str, row: Row) -> Message:
    if table is tables.site:
        return Message("backup.lost_reference")
    if part == "bundle":
        return Message("backup.lost_bundle", family=row["family"], name=row["name"])
    if part == "wines":
        return Message("backup.lost_wines", family=row["family"], name=row["name"])
    return Message("backup.lost_text", table=table.name)


def _lost_rows(table: Table) -> Message:
    return Message("backup.lost_rows", table=table.name)


def _present(connection: Connection, table: Table, name: str) -> Row | None:
    (key,) = table.primary_key
    return next(iter(_rows(connection, table.select().where(key == name)) or ()), None)


def _rows(connection: Connection, query: Select[Any]) -> list[Row] | None:
    """The rows, or None if they are on a damaged page of an SQLite file."""
    try:
        return list(map(dict, connection.execute(query).mappings()))
    except DatabaseError as error:
        if is_corruption(error.orig):
            return None
        raise
