"""A backup is a store of its own in one SQLite file, so migrations bring old ones up to date."""

import shutil
import tempfile
from pathlib import Path

from sqlalchemy import Connection, Table, select

from data.errors import InputError
from data.reference_wines import read_reference_wines
from models.bundle import unpack
from service.families import family_named
from service.live import live
from service.store import history, tables, versions
from service.store.database import migrate, reading, transaction
from service.store.location import Location, NewerStoreError, StoreError
from service.store.packing import unpack_wines
from service.store.reader import REFERENCE, Reader

# Sign-in stays out, so that a backup neither holds a password nor brings an old one back.
_KEPT = {
    tables.site: [tables.site.c.name == REFERENCE],
    tables.uploads: [],
    tables.versions: [],
    tables.active: [],
    tables.events: [],
}


def back_up(path: Path, who: str) -> int:
    """Write the wines, versions and history to a new file, and give the number of versions."""
    if path.exists():
        raise InputError(f"{path} exists already. Name a new file.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            backup = Location(Path(folder, "backup"))
            migrate(backup)
            with transaction() as source, transaction(backup) as target:
                history.record(source, who, "Made a backup")
                count = _merge(source, target)
            backup.path.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    return count


def restore(path: Path, who: str) -> int:
    """Add what a backup has and the store lacks, and activate what was active. Nothing is removed.

    Gives the number of versions in the backup.
    """
    with tempfile.TemporaryDirectory() as folder:
        backup = Location(Path(folder, "backup"))
        try:
            shutil.copyfile(path, backup.path)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from error
        _require_whole(backup, path.name)
        with reading(backup) as source, transaction() as target:
            target.execute(tables.active.delete())
            count = _merge(source, target)
            history.record(target, who, f"Restored the backup {path.name}")
    live().refresh()
    return count


def _merge(source: Connection, target: Connection) -> int:
    counts = {table: _copy(table, source, target) for table in _KEPT}
    return counts[tables.versions]


def _copy(table: Table, source: Connection, target: Connection) -> int:
    """One row at a time, since a row may hold many megabytes."""
    (key,) = table.primary_key
    keys = source.scalars(select(key).where(*_KEPT[table])).all()
    for missing in set(keys).difference(target.scalars(select(key))):
        row = source.execute(table.select().where(key == missing)).mappings().one()
        target.execute(table.insert().values(**row))
    return len(keys)


def _require_whole(backup: Location, name: str) -> None:
    damaged = InputError(f"{name} is not a Vinoscope backup, or it is damaged. Nothing changed.")
    try:
        reader = Reader(backup)
        if not reader.is_set_up():
            raise damaged
        if table := reader.site_value(REFERENCE):
            read_reference_wines(name, table)
        with reading(backup) as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
                raise damaged
            for row in connection.execute(tables.versions.select()):
                if versions.name_of(row.bundle) != row.name:
                    raise damaged
                unpack(family_named(row.family), row.bundle, row.name)
            for holder in (tables.uploads, tables.versions):
                for packed in filter(None, connection.scalars(select(holder.c.wines))):
                    unpack_wines(packed)
    except NewerStoreError:
        raise
    except StoreError as error:
        raise damaged from error
