"""What an admin does with versions: storing, opening, activating, and showing their wines."""

import time
from typing import Any

from data.combining import among, identities, shares_a_wine, subset
from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from models.bundle import Bundle, BundleError, pretrained_path, unpack
from models.family import Family, M
from service.registry import live
from service.registry.in_use import pretrained, slot_of
from service.registry.models import builtin_wines, is_pretrained
from service.store import history, versions
from service.store.database import reading, transaction
from service.store.packing import is_whole, pack_wines, unpack_wines
from service.store.records import Version


def new_row(
    family: Family[Any], content: bytes, wines: Dataset | None, source: Message, who: str
) -> dict[str, Any]:
    """Check a bundle and make its row. Its wines are private unless they are the built-in ones."""
    name = versions.name_of(content)
    digest = unpack(family, content, name).manifest.data_digest
    builtin = builtin_wines(family)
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


def add(row: dict[str, Any], *, imported: bool = False) -> str:
    """Store a version as a candidate, and give its name."""
    named = {"family": row["family"], "version": row["name"]}
    what = Message("history.imported", **named) if imported else Message("history.trained", **named)
    with transaction() as connection:
        versions.insert(connection, row)
        history.record(connection, row["who"], what)
    live.refresh()
    return row["name"]


def listed(family: Family[Any]) -> list[Version]:
    """A family's stored versions, newest first."""
    return versions.listed(family.name)


def content(family: Family[Any], name: str) -> bytes:
    """The bytes of a version's bundle, if they are those that it is named after."""
    if _is_shipped(family, name):
        return pretrained_path(family).read_bytes()
    if versions.name_of(stored := _contents(family, name)[0]) != name:
        raise BundleError("model.stored_damaged", version=name)
    return stored


def bundle(family: Family[M], name: str) -> Bundle[M]:
    """A version's model, checked."""
    if _is_shipped(family, name):
        return pretrained(family)
    stored, loaded = content(family, name), live.in_use().versions.get(family.name)
    if loaded and loaded.content == stored and not loaded.fault:
        return loaded.bundle
    return unpack(family, stored, name)


def wines(family: Family[Any], name: str) -> Dataset | None:
    """The wines that a version was fitted on, private or not, or None if they are not here."""
    if _is_shipped(family, name):
        return builtin_wines(family)
    packed = _contents(family, name)[1]
    return None if packed is None else unpack_wines(packed)


def activate(family: Family[Any], name: str, who: str) -> str:
    """Put a version to use everywhere, once it has passed its check, and give its full name."""
    chosen = bundle(family, name).require_real()
    stored = None if is_pretrained(chosen.version) else chosen.version
    with transaction() as connection:
        slot = slot_of(family, versions.choices(connection))
        if stored and slot.studied not in ("", chosen.manifest.data_digest):
            raise InputError("model.study_of_other_wines", version=stored)
        versions.choose(connection, slot, stored)
        what = Message("history.activated", family=family.name, version=chosen.version)
        history.record(connection, who, what)
    live.refresh()
    return chosen.version


def show_wines(family: Family[Any], name: str, who: str) -> None:
    """Let visitors see a version's wines while it is active."""
    _contents(family, name)
    with transaction() as connection:
        versions.set_public(connection, [name], True)
        history.record(connection, who, Message("history.shown", family=family.name, version=name))
    live.refresh()


def hide_wines(family: Family[Any], name: str, who: str) -> None:
    """Hide a version's wines, and those of every version and study that holds any of them."""
    own = _own_wines(family, _contents(family, name)[1])
    with transaction() as connection:
        holders = [
            version
            for version, packed in versions.public_wines(connection).items()
            if own and is_whole(packed) and shares_a_wine(own, unpack_wines(packed))
        ]
        versions.set_public(connection, [name, *holders], False)
        history.record(connection, who, Message("history.hidden", family=family.name, version=name))
    live.refresh()


def _own_wines(family: Family[Any], packed: bytes | None) -> Dataset | None:
    """A version's wines, less the built-in ones."""
    if packed is None:
        return None
    fitted, builtin = unpack_wines(packed), builtin_wines(family)
    return subset(fitted, ~among(fitted, set(identities(builtin)))) if builtin else fitted


def _is_shipped(family: Family[Any], name: str) -> bool:
    return is_pretrained(name) and name in ("pretrained", pretrained(family).version)


def _contents(family: Family[Any], name: str) -> tuple[bytes, bytes | None]:
    with reading() as connection:
        if (found := versions.contents(connection, family.name, name)) is None:
            raise InputError("model.no_version", family=family.name, version=name)
    return found
