"""Model versions, which never change once stored, and which of them the admin chose."""

import hashlib
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from service.store import tables
from service.store.database import newest, put
from service.store.records import Version

_versions, _choices = tables.versions, tables.choices


class Slot(NamedTuple):
    """What one version is chosen for: a family and, for a study, the digest of the wines."""

    family: str
    studied: str = ""


class Choice(NamedTuple):
    """A stored version, with the digest of its wines and whether visitors may see those."""

    version: str
    data_digest: str
    public: bool


def name_of(content: bytes) -> str:
    """A bundle's version, which is the same in every installation."""
    return f"custom-{hashlib.sha256(content).hexdigest()[:8]}"


def insert(connection: Connection, row: dict[str, Any]) -> None:
    """Store a version as a candidate. One that is there gets back its bundle, and learns its wines
    if it was imported without them."""
    same = _versions.c.name == row["name"]
    if connection.execute(_versions.update().where(same).values(bundle=row["bundle"])).rowcount:
        if row["wines"] is not None:
            connection.execute(_versions.update().where(same).values(wines=row["wines"]))
    else:
        connection.execute(_versions.insert().values(row))


def listed(family: str) -> list[Version]:
    """A family's stored versions, newest first."""
    return newest(Version, _versions, _versions.c.family == family)


def contents(connection: Connection, family: str, name: str) -> tuple[bytes, bytes | None] | None:
    """A version's bundle and its packed wines, if there is such a version."""
    query = select(_versions.c.bundle, _versions.c.wines)
    row = connection.execute(query.filter_by(family=family, name=name)).first()
    return None if row is None else (row.bundle, row.wines)


def choices(connection: Connection) -> dict[Slot, Choice | None]:
    """Every choice that was made. None is a choice of the pretrained version."""
    columns = *_choices.c, _versions.c.data_digest, _versions.c.public
    rows = connection.execute(select(*columns).select_from(_choices.outerjoin(_versions)))
    return {Slot(*row[:2]): Choice(*row[2:]) if row.version else None for row in rows}


def choose(connection: Connection, slot: Slot, version: str | None) -> None:
    """Choose a stored version, or with None the pretrained one."""
    put(connection, _choices, **slot._asdict(), version=version)


def public_wines(connection: Connection) -> dict[str, bytes]:
    """The packed wines that visitors may see, by version."""
    shown = _versions.c.public, _versions.c.wines.is_not(None)
    rows = connection.execute(select(_versions.c.name, _versions.c.wines).where(*shown))
    return {row.name: row.wines for row in rows}


def set_public(connection: Connection, names: Collection[str], public: bool) -> None:
    """Show or hide the wines of these versions."""
    connection.execute(_versions.update().where(_versions.c.name.in_(names)).values(public=public))
