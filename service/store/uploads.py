"""A lab's own tables of labelled wines."""

import hashlib
import time
from typing import Any

from sqlalchemy import select

from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from models.family import Family
from service.store import history, tables
from service.store.database import newest, put, reading, transaction
from service.store.packing import pack_wines, unpack_wines
from service.store.records import StoredTable

_uploads = tables.uploads


def add(family: Family[Any], name: str, wines: Dataset, *, with_builtin: bool, who: str) -> str:
    """Store a table and give its id. The same wines are stored once."""
    content = pack_wines(wines)
    table_id = hashlib.sha256(family.name.encode() + content).hexdigest()[:16]
    row = {"family": family.name, "name": name, "size": len(wines), "with_builtin": with_builtin}
    what = Message("history.stored_table", count=len(wines), name=name, family=family.name)
    with transaction() as connection:
        put(connection, _uploads, id=table_id, wines=content, at=time.time(), **row)
        history.record(connection, who, what)
    return table_id


def listed(family: Family[Any]) -> list[StoredTable]:
    """A family's tables, newest first."""
    return newest(StoredTable, _uploads, _uploads.c.family == family.name)


def wines(table: StoredTable) -> Dataset:
    """The wines of a table."""
    with reading() as connection:
        content = connection.scalar(select(_uploads.c.wines).where(_uploads.c.id == table.id))
    if content is None:
        raise InputError("admin.table_removed", name=table.name)
    return unpack_wines(content)


def remove(table_id: str, who: str) -> None:
    """Remove a table. The versions that were fitted on it keep their own copy."""
    removal = _uploads.delete().where(_uploads.c.id == table_id)
    with transaction() as connection:
        for name, family in connection.execute(
            removal.returning(_uploads.c.name, _uploads.c.family)
        ).all():
            history.record(
                connection, who, Message("history.removed_table", name=name, family=family)
            )
