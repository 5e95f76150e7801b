"""Who did what, and when."""

import time
import uuid

from sqlalchemy import Connection

from service.store import tables
from service.store.database import newest
from service.store.records import Event


def record(connection: Connection, who: str, what: str) -> None:
    """Note a change, in the transaction that makes it."""
    row = {"id": uuid.uuid4().hex, "who": who, "what": what, "at": time.time()}
    connection.execute(tables.events.insert().values(row))


def latest(most: int | None = None) -> list[Event]:
    """The history, newest first."""
    return newest(Event, tables.events, most=most)
