"""Where a store is, and how to connect to it."""

import re
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from data.errors import InputError
from service.settings import settings

REVISION = "0001"
"""The newest migration."""

_WAIT_SECONDS = 15
MAY_FORGET = (
    "This server may lose its disk at the next restart, so nothing is stored here. Set "
    "DATABASE_URL to a PostgreSQL database, or VINOSCOPE_HOME to a folder that lasts, and restart."
)


class StoreError(InputError):
    """The store cannot be used. The message is fit for anyone; the cause has the details."""


class DamagedError(StoreError):
    """Stored bytes are not what was written."""


class NewerStoreError(StoreError):
    """The store has a migration that this release does not know."""


@dataclass(frozen=True)
class Location:
    """A PostgreSQL database if there is a `url`, else the SQLite file at `path`."""

    path: Path
    url: str | None = field(default=None, repr=False)

    def connect(self) -> Any:
        """A connection of the database's own driver, which SQLAlchemy and huey also use."""
        if self.url is None:
            address = f"{self.path.absolute().as_uri()}?mode=rw"
            connection = sqlite3.connect(
                address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True
            )
            connection.execute("PRAGMA foreign_keys = ON")
            return connection
        return _psycopg().connect(self.url, connect_timeout=3, tcp_user_timeout=10_000)

    @property
    def errors(self) -> tuple[type[Exception], ...]:
        """What the driver and the disk raise."""
        return OSError, _psycopg().Error if self.url else sqlite3.Error


def here() -> Location:
    """This installation's store."""
    path, secret = settings().folder / "vinoscope.db", settings().database_url
    if secret is None:
        return Location(path)
    url, known = re.subn(r"^postgres(ql)?(\+\w+)?://", "postgresql://", secret.get_secret_value())
    if not known:
        raise StoreError(
            "DATABASE_URL must start with postgresql://. For SQLite, set VINOSCOPE_HOME instead."
        )
    return Location(path, url)


def unreachable() -> StoreError:
    """The error for a failed read or write."""
    return StoreError(
        "The database cannot be read or written, so nothing was changed. Check that it is running "
        "and has room, then try again."
    )


def _psycopg() -> Any:
    try:
        import psycopg
    except ImportError:
        raise StoreError("DATABASE_URL needs `pip install 'vinoscope[postgres]'`.") from None
    return psycopg
