"""The tables as the newest migration leaves them. Times are seconds since 1970, in UTC.

No key comes from a counter, so the rows of a backup merge into any store.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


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
    source=Text,
    who=Text,
    at=Double,
)
active = _table("active", "family", Column("version", ForeignKey(versions.c.name), nullable=False))
events = _table("events", "id", who=Text, what=Text, at=Double)
jobs = _table(
    "jobs",
    "id",
    Column("wines", LargeBinary),
    Column("worker", Text),
    Column("version", Text),
    family=Text,
    settings=JSON,
    source=Text,
    state=Text,
    share=Double,
    step=Text,
    log=Text,
    who=Text,
    at=Double,
)
workers = _table("workers", "id", seen=Double)
sessions = _table("sessions", "id", who=Text, at=Double)
attempts = _table("attempts", "id", address=Text, at=Double)
