"""Connections and transactions. Writers take turns on both databases, so no two can race."""

import contextlib
import dataclasses
import functools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, NullPool, Table, create_engine, event, select
from sqlalchemy.exc import SQLAlchemyError

from data.messages import say
from service.settings import settings
from service.store import schema, tables
from service.store.location import DamagedStoreError, Location, StoreError, here, is_corruption
from service.store.records import Dated

R = TypeVar("R", bound=Dated)
_LOCK_KEY = int.from_bytes(b"vino")
_seen: set[Location] = set()  # A store that this process has used is never taken for a new one.


@contextlib.contextmanager
def reading(location: Location | None = None) -> Iterator[Connection]:
    """A connection whose queries see one moment. A store that was never made reads as empty."""
    location = location or here()
    with _explained("store.down"), contextlib.ExitStack() as stack:
        connection = _open(location, stack) or stack.enter_context(scratch())
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection


@contextlib.contextmanager
def transaction(location: Location | None = None) -> Iterator[Connection]:
    """A connection whose changes are all kept, or none. The first one makes the store."""
    if location is None:
        require_lasting()
    location = location or here()
    with _explained(), contextlib.ExitStack() as stack:
        while (connection := _open(location, stack)) is None:
            create(location)
        _take_turn(connection)
        yield connection
        connection.commit()


def scratch() -> Connection:
    """A connection to an empty store in memory, which ends with it."""
    return _empty().connect()


def is_made(connection: Connection) -> bool:
    """Whether `reading` found a store."""
    return connection.engine is not _empty()


def is_outdated(location: Location) -> bool:
    """Whether opening this SQLite file would migrate it."""
    if not location.path.exists():
        return False
    with _explained(), _engine(location).connect() as connection:
        return schema.revision(connection) not in (None, schema.REVISION)


def require_lasting() -> None:
    """Refuse to store anything on a disk that may be wiped."""
    if settings().may_forget:
        raise StoreError("store.may_forget")


def create(location: Location) -> None:
    """Make the store, unless it is there. Any number of processes may do so at once."""
    with _explained():
        if location.url:
            _migrate(_engine(location))
            return
        location.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file appears whole, so that one without tables can only be a damaged one.
        with tempfile.TemporaryDirectory(dir=location.path.parent) as folder:
            new = Location(Path(folder, "new"))
            new.path.touch(mode=0o600)
            _migrate(_engine(new))
            with contextlib.suppress(FileExistsError):
                os.link(new.path, location.path)


def newest(record: type[R], table: Table, *where: Any, most: int | None = None) -> list[R]:
    """A table's rows as records, newest first."""
    columns = [table.c[field.name] for field in dataclasses.fields(record)]
    query = select(*columns).where(*where).order_by(table.c.at.desc()).limit(most)
    with reading() as connection:
        return [record(*row) for row in connection.execute(query)]


def put(connection: Connection, table: Table, **row: Any) -> None:
    """Insert a row, or change the one that has its key."""
    same = [key == row[key.name] for key in table.primary_key]
    if not connection.execute(table.update().where(*same).values(row)).rowcount:
        connection.execute(table.insert().values(row))


def _open(location: Location, stack: contextlib.ExitStack) -> Connection | None:
    """A connection to the store in today's format, or None if it was never made."""
    connection = revision = None
    if location.url or location.path.exists():
        connection = stack.enter_context(_engine(location).connect())
        revision = schema.revision(connection)
        connection.rollback()
        if revision is None and location.url is None:
            raise DamagedStoreError("store.damaged")
    if revision and location == here():
        _seen.add(location)
    if location in _seen and location.url is None and not location.marker.exists():
        with contextlib.suppress(OSError):  # A store that is read-only can still be read.
            location.marker.write_text(say("store.marker") + "\n")
    if revision is None:
        if location in _seen or (location.url is None and location.marker.exists()):
            raise DamagedStoreError("store.vanished")
        return None
    if revision != schema.REVISION:
        _migrate(_engine(location))
    return connection


def _migrate(engine: Engine) -> None:
    with engine.connect() as connection:
        _take_turn(connection)
        schema.upgrade(connection)
        connection.commit()


def _take_turn(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # A machine that vanishes during its turn must not hold up the others for good.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK_KEY})")


@contextlib.contextmanager
def _explained(otherwise: str = "store.unreachable") -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, OSError) as error:
        cause = getattr(error, "orig", None) or error
        if is_corruption(cause):
            raise DamagedStoreError("store.damaged") from cause
        raise StoreError(otherwise) from cause


@functools.cache
def _engine(location: Location) -> Engine:
    shared: dict[str, Any] = {"creator": location.connect, "hide_parameters": True}
    if location.url is None:
        return create_engine("sqlite://", poolclass=NullPool, **shared)
    engine = create_engine("postgresql+psycopg://", pool_size=1, pool_pre_ping=True, **shared)
    if hasattr(os, "register_at_fork"):  # A child may not share its parent's connection.
        os.register_at_fork(after_in_child=functools.partial(engine.dispose, close=False))
    return engine


@functools.cache
def _empty() -> Engine:
    """An engine whose every connection has the tables, in memory and without rows."""
    engine = create_engine("sqlite://", poolclass=NullPool)
    event.listen(engine, "engine_connect", _create_tables)
    return engine


def _create_tables(connection: Connection) -> None:
    tables.metadata.create_all(connection, checkfirst=False)
    connection.commit()
