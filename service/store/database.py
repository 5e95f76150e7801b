"""Transactions and migrations. Writers take turns on both databases, so no two can race."""

import contextlib
import dataclasses
import functools
import logging
import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, NullPool, Table, create_engine, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from service.settings import settings
from service.store.location import (
    MAY_FORGET,
    REVISION,
    Location,
    NewerStoreError,
    StoreError,
    here,
    unreachable,
)
from service.store.records import Dated

R = TypeVar("R", bound=Dated)
MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK_KEY = int.from_bytes(b"vino")
_log = logging.getLogger(__name__)
_alembic_in_use = threading.Lock()  # Alembic keeps its context in a global.


@contextlib.contextmanager
def reading(location: Location | None = None) -> Iterator[Connection]:
    """A connection for queries, by default to this installation's store."""
    with _connection(_ready(location)) as connection:
        yield connection


@contextlib.contextmanager
def transaction(location: Location | None = None) -> Iterator[Connection]:
    """A connection whose changes are all kept, or none."""
    with _connection(_ready(location)) as connection:
        _take_turn(connection)
        yield connection
        connection.commit()


def newest(record: type[R], table: Table, *where: Any, most: int | None = None) -> list[R]:
    """A table's rows as records, newest first."""
    columns = [table.c[field.name] for field in dataclasses.fields(record)]
    query = select(*columns).where(*where).order_by(table.c.at.desc()).limit(most)
    with reading() as connection:
        return [record(*row) for row in connection.execute(query)]


def put(connection: Connection, table: Table, **row: Any) -> None:
    """Insert a row, or change the one that has its key."""
    (key,) = table.primary_key
    if not connection.execute(table.update().where(key == row[key.name]).values(row)).rowcount:
        connection.execute(table.insert().values(row))


def migrate(location: Location) -> None:
    """Create the store or bring it up to date. Any number of processes may do so at once."""
    with _connection(location, create=True) as connection:
        _take_turn(connection)
        if _revision(connection) != REVISION:
            _upgrade(connection)
        connection.commit()


_migrate_once = functools.cache(migrate)


def _ready(location: Location | None) -> Location:
    if location is not None:
        return location
    if settings().may_forget:
        raise StoreError(MAY_FORGET)
    _migrate_once(here())
    return here()


@contextlib.contextmanager
def _connection(location: Location, *, create: bool = False) -> Iterator[Connection]:
    try:
        if create and location.url is None and not location.path.exists():
            location.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            location.path.touch(mode=0o600)
        with _engine(location).connect() as connection:
            yield connection
    except (SQLAlchemyError, OSError) as error:
        _log.warning("The database failed: %s", getattr(error, "orig", error))
        raise unreachable() from error


@functools.cache
def _engine(location: Location) -> Engine:
    shared: dict[str, Any] = {"creator": location.connect, "hide_parameters": True}
    if location.url is None:
        return create_engine("sqlite://", poolclass=NullPool, **shared)
    engine = create_engine("postgresql+psycopg://", pool_size=1, pool_pre_ping=True, **shared)
    if hasattr(os, "register_at_fork"):  # A child may not share its parent's connection.
        os.register_at_fork(after_in_child=functools.partial(engine.dispose, close=False))
    return engine


def _take_turn(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # A machine that vanishes during its turn must not hold up the others for good.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK_KEY})")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(connection: Connection) -> None:
    from alembic import command, config, util

    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with _alembic_in_use:
            command.upgrade(alembic, "head")
    except util.CommandError as error:
        raise NewerStoreError(
            "A newer Vinoscope wrote this database. Upgrade Vinoscope."
        ) from error
