"""The installation's single values: the reference table, the password's hash and the secret."""

from sqlalchemy import Connection, select

from service.store import tables
from service.store.database import put

REFERENCE, PASSWORD, SECRET = "reference-wines", "password", "secret"


def read(connection: Connection, name: str) -> bytes | None:
    """The value of this name, if it is set."""
    return connection.scalar(select(tables.site.c.value).where(tables.site.c.name == name))


def write(connection: Connection, name: str, value: bytes) -> None:
    """Set a value."""
    put(connection, tables.site, name=name, value=value)
