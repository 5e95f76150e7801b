"""A backup is a store of its own in one SQLite file, so migrations bring old ones up to date.

Both directions copy all that is sound and name the rest. A bundle or table that is lost keeps its
row, without bytes, so that no other model answers in its place and a later restore can fill it.
"""

import contextlib
import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, select
from sqlalchemy.exc import DatabaseError

from data import reference_wines
from data.errors import InputError
from data.messages import Message
from service.store import database, history, site, tables, versions
from service.store.database import put, reading, transaction
from service.store.location import DamagedStoreError, Location, StoreError, here, is_corruption
from service.store.packing import is_whole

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
}
_LOST = {"bundle": b"", "data_digest": "", "public": False, "who": "", "at": 0.0}
_LOST["source"] = Message("backup.lost_source")


@dataclass(frozen=True)
class Copied:
    """How many versions there were, and what was too damaged to copy."""

    versions: int
    losses: list[Message]
    set_aside: Path | None = None


def back_up(path: Path, who: str) -> Copied:
    """Write the wines, versions and history to a new file. The store is only read."""
    if path.exists():
        raise InputError("backup.exists", path=path)
    with reading() as source:
        if not database.is_made(source):
            raise InputError("backup.no_store", place="DATABASE_URL" if here().url else here().path)
    made = history.event(who, Message("history.backup"))
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            backup = Location(Path(folder, "backup"))
            with reading() as source, transaction(backup) as target:
                copied = _copy(source, target)
                history.insert(target, made)
            _verify(backup, path, copied)
            backup.path.replace(path)
    except OSError as error:
        raise InputError("file.unwritable", path=path, cause=error.strerror) from error
    except StoreError as error:  # Either file may be at fault.
        raise InputError("file.unwritable", path=path, cause=error.__cause__ or error) from error
    with contextlib.suppress(StoreError), transaction() as connection:  # Its disk may be full.
        history.insert(connection, made)
    return copied


def restore(path: Path, families: Iterable[str], who: str) -> Copied:
    """Add what the store lacks, repair what it has damaged, and choose what was chosen."""
    with tempfile.TemporaryDirectory() as folder:
        backup = Location(Path(folder, "backup"))
        try:
            shutil.copyfile(path, backup.path)
        except OSError as error:
            raise InputError("file.unreadable", path=path, cause=error.strerror) from error
        if not _is_intact(backup):
            raise InputError("backup.damaged", name=path.name)
        set_aside = None if here().url or _is_intact(here()) else _start_again(here())
        with reading(backup) as source, transaction() as target:
            for slot in {*map(versions.Slot, families), *versions.choices(target)}:
                versions.choose(target, slot, None)
            copied = _copy(source, target)
            history.record(target, who, Message("history.restored", name=path.name))
    return Copied(copied.versions, copied.losses, set_aside)


def _copy(source: Connection, target: Connection) -> Copied:
    """One row at a time, since a row may hold many megabytes."""
    losses = []
    for table, kept in _KEPT.items():
        (key,) = table.primary_key
        for name in source.scalars(select(key).where(*kept)).all():
            if row := _row(source, table, name):
                losses += _merge(row, target, table)
            else:
                losses.append(Message("backup.lost_row", table=table.name, name=name))
    for choice in source.execute(tables.choices.select()).mappings().all():
        if choice["version"] and not _row(target, tables.versions, choice["version"]):
            put(target, tables.versions, name=choice["version"], family=choice["family"], **_LOST)
        put(target, tables.choices, **choice)
    return Copied(len(source.scalars(select(tables.versions.c.name)).all()), losses)


def _merge(row: Row, target: Connection, table: Table) -> list[Message]:
    """Give the target the row, or the parts of it that it lacks. Names those that neither has."""
    (key,) = table.primary_key
    present = _row(target, table, row[key.name])
    merged, lost = dict(present if present and present.get("at") != 0 else row), []
    for part in sorted(_SOUND.keys() & row.keys()):
        sound = [each[part] for each in (present, row) if each and _SOUND[part](each)]
        merged[part] = max(sound, key=bool, default=b"")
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
    return Message("backup.lost_wines", family=row["family"], name=row["name"])


def _row(connection: Connection, table: Table, name: str) -> Row | None:
    """The row, unless it is absent or on a damaged page of the file."""
    (key,) = table.primary_key
    try:
        row = connection.execute(table.select().where(key == name)).mappings().first()
    except DatabaseError as error:
        if not is_corruption(error.orig):
            raise
        return None
    return None if row is None else dict(row)


def _verify(backup: Location, path: Path, copied: Copied) -> None:
    """Read the file back: merged into itself, it may lack only what the store did."""
    if _is_intact(backup):
        with transaction(backup) as connection:
            if set(_copy(connection, connection).losses) <= set(copied.losses):
                return
    raise InputError("backup.not_verified", path=path)


def _is_intact(location: Location) -> bool:
    try:
        with reading(location) as connection:
            return connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    except DamagedStoreError:
        return False


def _start_again(location: Location) -> Path | None:
    """Replace a damaged or vanished SQLite file by an empty store. Gives where the old one went."""
    kept = location.path.with_name(f"{location.path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
    for suffix in ("", "-journal"):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{location.path}{suffix}").rename(f"{kept}{suffix}")
    database.create(location)
    return kept if kept.exists() else None
