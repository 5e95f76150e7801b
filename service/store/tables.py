"""The tables as the newest migration leaves them. Times are seconds since 1970, in UTC.

No key comes from a counter, so the rows of a backup merge into any store.
"""

import json
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

from data.messages import Message

metadata = MetaData()
DAMAGED_TEXT = Message("store.damaged_text")


class StoredMessage(TypeDecorator[Message]):
    """A message as JSON text. Its code and parameters are part of the stored format."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: Message | None, dialect: Any) -> str | None:
        return None if value is None else json.dumps(value.stored())

    def process_result_value(self, value: str | None, dialect: Any) -> Message | None:
        try:
            message = Message.restored(json.loads(value)) if value is not None else None
            str(message)
        except (ValueError, LookupError, TypeError, AttributeError):
            return DAMAGED_TEXT
        return message


def _table(name: str, key: str, /, *optional: Column[Any], **required: Any) -> Table:
    columns = [Column[Any](column, kind, nullable=False) for column, kind in required.items()]
    return Table(name, metadata, Column(key, Text, primary_key=True), *columns, *optional)


site = _table("site", "name", value=LargeBinary)
uploads = _table(
    "uploads",
    "id",
    family=Text,
    name=Text,
    size=Integer,
    wines=LargeBinary,
    with_builtin=Boolean,
    at=Double,
)
versions = _table(
    "versions",
    "name",
    Column("wines", LargeBinary),
    family=Text,
    bundle=LargeBinary,
    data_digest=Text,
    public=Boolean,
    source=StoredMessage,
    who=Text,
    at=Double,
)
choices = Table(
    "choices",
    metadata,
    Column("family", Text, primary_key=True),
    Column("studied", Text, primary_key=True),
    Column("version", ForeignKey(versions.c.name)),
)
events = _table("events", "id", who=Text, what=StoredMessage, at=Double)
jobs = _table(
    "jobs",
    "id",
    Column("wines", LargeBinary),
    Column("worker", Text),
    Column("version", Text),
    Column("missed_since", Double),
    family=Text,
    settings=JSON,
    source=StoredMessage,
    state=Text,
    share=Double,
    step=StoredMessage,
    log=StoredMessage,
    who=Text,
    at=Double,
)
workers = _table("workers", "id", seen=Double)
sessions = _table("sessions", "id", who=Text, at=Double)
attempts = _table("attempts", "id", address=Text, at=Double)

_KEPT = {"revision": Integer, "who": Text, "deleted": Boolean, "at": Double}
# A lot holds its `litres` and those that its events move, so that blends merge like any other rows.
lots = _table("lots", "id", name=Text, vintage=Integer, litres=BigInteger, wine=Text, **_KEPT)
lot_measurements = _table(
    "lot_measurements",
    "id",
    *(Column(name, Double) for name in ("lightness", "a", "b")),
    Column("spectrum", LargeBinary),
    Column("analyses", Text),
    lot=Text,
    day=Date,
    digest=Text,
    error=Double,
    expected=Boolean,
    simulated=Boolean,
    source=Text,
    **_KEPT,
)
lot_events = _table(
    "lot_events",
    "id",
    lot=Text,
    day=Date,
    kind=Text,
    note=Text,
    litres=BigInteger,
    blend=Text,
    **_KEPT,
)


def _by_day(name: str, table: Table, having: str = "") -> Index:
    known = table.c[having].is_not(None) if having else None
    columns = table.c.lot, table.c.deleted, table.c.day, table.c.at
    return Index(name, *columns, sqlite_where=known, postgresql_where=known)


_by_day("measurements_by_day", lot_measurements)
_by_day("colours_by_day", lot_measurements, "lightness")
_by_day("analyses_by_day", lot_measurements, "analyses")
_by_day("events_by_day", lot_events)
Index("measurements_by_digest", lot_measurements.c.digest)
