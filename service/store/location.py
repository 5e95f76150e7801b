"""Where a store is, and how to connect to it."""

import re
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from data.errors import UnavailableError
from service.settings import settings

_WAIT_SECONDS = 15


class StoreError(UnavailableError):
    """The store cannot be used. The message is fit for anyone; the cause has the details."""


class DamagedStoreError(StoreError):
    """The store, or something in it, is not what was written. A backup is the way out."""


@dataclass(frozen=True)
class Location:
    """A PostgreSQL database if there is a `url`, else the SQLite file at `path`."""

    path: Path
    url: str | None = field(default=None, repr=False)

    def connect(self) -> Any:
        """A connection of the database's own driver, for SQLAlchemy and huey."""
        if self.url is None:
            address = f"{self.path.absolute().as_uri()}?mode=rw"
            connection = sqlite3.connect(
                address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True
            )
            connection.execute("PRAGMA foreign_keys = ON")
            return connection
        # A prepared statement would not survive PgBouncer's transaction mode.
        return _psycopg().connect(
            self.url, connect_timeout=3, tcp_user_timeout=10_000, prepare_threshold=None
        )

    @property
    def errors(self) -> tuple[type[Exception], ...]:
        """What the driver and the disk raise."""
        return OSError, _psycopg().Error if self.url else sqlite3.Error

    @property
    def place(self) -> str:
        """Where it is, without any password."""
        return "DATABASE_URL" if self.url else str(self.path)

    @property
    def marker(self) -> Path:
        """A note beside the SQLite file, which tells a store that vanished from one never made."""
        return self.path.with_name(f"{self.path.name}.txt")


def here() -> Location:
    """This installation's store."""
    path, secret = settings().folder / "vinoscope.db", settings().database_url
    if secret is None:
        return Location(path)
    url, known = re.subn(r"^postgres(ql)?(\+\w+)?://", "postgresql://", secret.get_secret_value())
    if not known:
        raise StoreError("store.not_postgresql")
    return Location(path, url)


def is_corruption(error: BaseException | None) -> bool:
    """Whether SQLite found that a file is no sound database, as opposed to locked or full."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _psycopg() -> Any:
    try:
        import psycopg
    except ImportError:
        raise StoreError("store.no_driver") from None
    return psycopg
