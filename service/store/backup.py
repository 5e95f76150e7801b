"""A backup is a store of its own in one SQLite file, so migrations bring old ones up to date."""

import contextlib
import shutil
import tempfile
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from data.disk import reading_from, writing_to
from data.errors import InputError
from data.messages import Message
from service.store import database, history, tables, versions
from service.store.copying import copy
from service.store.database import reading, transaction
from service.store.location import DamagedStoreError, Location, StoreError, here


@dataclass(frozen=True)
class Copied:
    """How many versions a backup has, what was too damaged to copy, and what else to know."""

    versions: int
    losses: list[Message]
    notes: list[Message]


def back_up(path: Path, who: str) -> Copied:
    """Write the wines, versions, lots and history to a new file. The store need not be writable."""
    if path.exists():
        raise InputError("backup.exists", path=path)
    made = history.event(who, Message("history.backup"))
    try:
        with writing_to(path), tempfile.TemporaryDirectory(dir=path.parent) as folder:
            store, backup = _unchanged(Path(folder, "store")), Location(Path(folder, "backup"))
            with reading(store) as source:
                if not database.is_made(source):
                    raise InputError("backup.no_store", place=store.place)
                with transaction(backup) as target:
                    losses = copy(source, target)
                    copied = Copied(len(_version_names(target)), losses, [])
                    history.insert(target, made)
            _verify(backup, path, losses)
            backup.path.replace(path)
    except DamagedStoreError:
        raise
    except StoreError as error:  # Either file may be at fault.
        raise InputError("backup.failed", path=path, cause=error.__cause__ or error) from error
    if store == here():
        with contextlib.suppress(StoreError), transaction() as connection:  # Its disk may be full.
            history.insert(connection, made)
    return copied


def restore(path: Path, families: Iterable[str], builtin: Collection[str], who: str) -> Copied:
    """Add what the store lacks, repair what it has damaged, and choose what was chosen.

    An added version's wines are private, since the admin may have hidden them after the backup,
    unless their digest is among those of the `builtin` ones.
    """
    with tempfile.TemporaryDirectory() as folder:
        backup = Location(Path(folder, "backup"))
        with reading_from(path):
            shutil.copyfile(path, backup.path)
        if not _is_intact(backup):
            raise InputError("backup.damaged", name=path.name)
        notes = [] if here().url or _is_intact(here()) else _rebuild(here())
        with reading(backup) as source, transaction() as target:
            for slot in {*map(versions.Slot, families), *versions.choices(target)}:
                versions.choose(target, slot, None)
            before = _version_names(target)
            copy(source, target)
            own = tables.versions.c.public, tables.versions.c.data_digest.not_in(builtin)
            if hidden := _version_names(target, *own) - before:
                versions.set_public(target, hidden, False)
                notes.append(Message("backup.now_private", versions=sorted(hidden)))
            history.record(target, who, Message("history.restored", name=path.name))
            return Copied(len(_version_names(source)), copy(target, target), notes)


def _version_names(connection: Connection, *where: Any) -> set[str]:
    return set(connection.scalars(select(tables.versions.c.name).where(*where)))


def _unchanged(spare: Path) -> Location:
    """The store, or a copy of it where opening would migrate the SQLite file itself."""
    if here().url or not database.is_outdated(here()):
        return here()
    return Location(shutil.copyfile(here().path, spare))


def _verify(backup: Location, path: Path, known: list[Message]) -> None:
    """Read the file back: it may lack only what the store did."""
    if _is_intact(backup):
        with transaction(backup) as connection:
            lacking = set(copy(connection, connection))
            # A version whose whole row was unreadable is known only by its table.
            if lacking <= set(known) or Message("backup.lost_rows", table="versions") in known:
                return
    raise InputError("backup.not_verified", path=path)


def _is_intact(location: Location) -> bool:
    try:
        with reading(location) as connection:
            return connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    except DamagedStoreError:
        return False


def _rebuild(location: Location) -> list[Message]:
    """Replace a damaged or vanished SQLite file by a new one, with all that can still be read."""
    kept = location.path.with_name(f"{location.path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
    for suffix in ("", "-journal"):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{location.path}{suffix}").rename(f"{kept}{suffix}")
    database.create(location)
    if not kept.exists():
        return []
    try:
        with reading(Location(kept)) as source, transaction() as target:
            losses = copy(source, target)
    except DamagedStoreError:
        losses = [Message("backup.lost_since")]
    return [Message("backup.set_aside", path=kept), *losses]
