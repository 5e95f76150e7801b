"""Who did what, and when."""

import time
import uuid

from sqlalchemy import Connection

from data.messages import Message
from service.store import tables
from service.store.database import newest
from service.store.records import Event


def event(who: str, what: Message) -> Event:
    """Something that happens now."""
    return Event(time.time(), uuid.uuid4().hex, who, what)


def insert(connection: Connection, happened: Event) -> None:
    """Add an event to the history."""
    connection.execute(tables.events.insert().values(vars(happened)))


def record(connection: Connection, who: str, what: Message) -> None:
    """Note a change, in the transaction that makes it."""
    insert(connection, event(who, what))


def latest(most: int | None = None) -> list[Event]:
    """The history, newest first."""
    return newest(Event, tables.events, most=most)
