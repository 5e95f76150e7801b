"""Model versions, which never change once stored, and which of them is active."""

import hashlib
import time
from typing import Any

from sqlalchemy import Connection, select

from data.dataset import Dataset
from data.errors import InputError
from models.bundle import Bundle, pretrained_path, unpack
from models.family import Family, M
from service import registry
from service.live import live
from service.store import history, tables
from service.store.database import newest, put, reading, transaction
from service.store.packing import pack_wines, unpack_wines
from service.store.records import Version

_versions, _active = tables.versions, tables.active


def name_of(content: bytes) -> str:
    """A bundle's version, which is the same in every installation."""
    return f"custom-{hashlib.sha256(content).hexdigest()[:8]}"


def new_row(
    family: Family[Any], content: bytes, wines: Dataset | None, source: str, who: str
) -> dict[str, Any]:
    """Check a bundle and make its row. Its wines are private unless they are the built-in ones."""
    name = name_of(content)
    digest = unpack(family, content, name).manifest.data_digest
    builtin = registry.builtin_wines(family)
    public = builtin is not None and builtin.digest == digest
    known = builtin if public else wines
    return {
        "name": name,
        "family": family.name,
        "bundle": content,
        "wines": None if known is None else pack_wines(known),
        "data_digest": digest,
        "public": public,
        "source": source,
        "who": who,
        "at": time.time(),
    }


def insert(connection: Connection, row: dict[str, Any], verb: str) -> str:
    """Store a version as a candidate, unless it is there already, and give its name."""
    same = _versions.c.name == row["name"]
    if connection.scalar(select(_versions.c.name).where(same)) is None:
        connection.execute(_versions.insert().values(row))
    else:  # An imported version learns its wines once they give the same bundle here.
        unknown = _versions.c.wines.is_(None)
        connection.execute(_versions.update().where(same, unknown).values(wines=row["wines"]))
    history.record(connection, row["who"], f"{verb} {row['family']} {row['name']}")
    return row["name"]


def add(row: dict[str, Any], verb: str) -> str:
    """`insert`, in a transaction of its own."""
    with transaction() as connection:
        return insert(connection, row, verb)


def listed(family: Family[Any]) -> list[Version]:
    """A family's stored versions, newest first."""
    return newest(Version, _versions, _versions.c.family == family.name)


def content(family: Family[Any], name: str) -> bytes:
    """The bytes of a version's bundle."""
    if _is_shipped(family, name):
        return pretrained_path(family).read_bytes()
    return _stored(family, name, _versions.c.bundle)


def bundle(family: Family[M], name: str) -> Bundle[M]:
    """A version's model, checked."""
    if _is_shipped(family, name):
        return registry.pretrained(family)
    in_use = registry.active(family)
    return in_use if in_use.version == name else unpack(family, content(family, name), name)


def wines(family: Family[Any], name: str) -> Dataset | None:
    """The wines that a version was fitted on, private or not, or None if they are not here."""
    if _is_shipped(family, name):
        return registry.builtin_wines(family)
    packed = _stored(family, name, _versions.c.wines)
    return None if packed is None else unpack_wines(packed)


def activate(family: Family[Any], name: str, who: str) -> str:
    """Put a version to use everywhere, once it has passed its check, and give its full name."""
    version = bundle(family, name).version
    with transaction() as connection:
        if registry.is_pretrained(version):
            connection.execute(_active.delete().where(_active.c.family == family.name))
        else:
            put(connection, _active, family=family.name, version=version)
        history.record(connection, who, f"Activated {family.name} {version}")
    live().refresh()
    return version


def set_public(family: Family[Any], name: str, public: bool, who: str) -> None:
    """Show or hide a version's wines. Hiding covers every version and study of the same wines."""
    same_wines = _versions.c.data_digest == _stored(family, name, _versions.c.data_digest)
    with transaction() as connection:
        changed = _versions.c.name == name if public else same_wines
        connection.execute(_versions.update().where(changed).values(public=public))
        state = "public" if public else "private"
        history.record(connection, who, f"Made the wines of {family.name} {name} {state}")
    live().refresh()


def _is_shipped(family: Family[Any], name: str) -> bool:
    return registry.is_pretrained(name) and name in (
        "pretrained",
        registry.pretrained(family).version,
    )


def _stored(family: Family[Any], name: str, column: Any) -> Any:
    query = select(column).where(_versions.c.family == family.name, _versions.c.name == name)
    with reading() as connection:
        if (row := connection.execute(query).first()) is None:
            raise InputError(f"{family.name} has no version “{name}”.")
    return row[0]
