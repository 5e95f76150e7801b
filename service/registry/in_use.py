"""What the store says is in use at one moment."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Self

from sqlalchemy import Connection

from data.dataset import Dataset
from data.errors import UnavailableError
from data.messages import Message
from models.bundle import Bundle, BundleError, load_pretrained, unpack
from models.family import Family
from service.registry.families import families
from service.store import site, versions
from service.store.database import is_made
from service.store.location import DamagedStoreError
from service.store.packing import unpack_wines
from service.store.versions import Choice, Slot

pretrained = cache(load_pretrained)


@dataclass(frozen=True)
class StoredVersion:
    """A chosen version's bytes, which are opened when first needed. Only public wines are here."""

    family: str
    name: str
    content: bytes = field(repr=False)
    packed_wines: bytes | None = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the bytes alone."""
        return StoredVersion, (self.family, self.name, self.content, self.packed_wines)

    @cached_property
    def bundle(self) -> Bundle[Any]:
        """The model, if it may answer."""
        try:
            return unpack(families()[self.family], self.content, self.name).require_real()
        except BundleError as error:
            known = {"family": self.family, "version": self.name, "cause": error.message}
            raise UnavailableError("model.unusable", **known) from error

    @cached_property
    def public_wines(self) -> Dataset | None:
        """The wines that it was fitted on, if visitors may see them and they are whole."""
        with contextlib.suppress(DamagedStoreError):
            return unpack_wines(self.packed_wines) if self.packed_wines else None
        return None

    @property
    def fault(self) -> Message | None:
        """Why its model cannot answer, if it cannot."""
        try:
            _ = self.bundle
        except UnavailableError as error:
            return error.message
        return None


@dataclass(frozen=True)
class InUse:
    """The stored version of each family that has one chosen, and the reference table.

    `choices` is None if the store has never been read. `outage` says why it cannot be read now.
    """

    choices: Mapping[Slot, Choice | None] | None = None
    versions: Mapping[str, StoredVersion] = field(default_factory=dict)
    reference: bytes | None = None
    has_store: bool = False
    outage: Message | None = None

    def stored(self, family: Family[Any]) -> StoredVersion | None:
        """The chosen version, or None for the pretrained one."""
        # A study of the papers' own data is about the same wines in every version.
        if self.choices is None and not family.of_papers:
            raise UnavailableError("model.unknown", cause=self.outage)
        return self.versions.get(family.name)

    def caught_up(self, connection: Connection) -> "InUse":
        """What the store says now. A version that is loaded and sound is not read again."""
        choices = versions.choices(connection)
        # No choice is ever deleted, so this is another store than the one that was read before.
        made = {
            slot for slot, choice in (self.choices or {}).items() if choice and not slot.studied
        }
        if not made <= choices.keys():
            raise DamagedStoreError("store.replaced")
        chosen = {
            name: self._version(connection, name, choice)
            for name in families().keys() & {slot.family for slot in choices}
            if (choice := choices.get(slot_of(families()[name], choices)))
        }
        return InUse(choices, chosen, site.read(connection, site.REFERENCE), is_made(connection))

    def reusing(self, earlier: "InUse") -> Self:
        """The same, with the versions that an earlier copy has opened."""
        opened = {each: each for each in earlier.versions.values()}
        return replace(self, versions={k: opened.get(v, v) for k, v in self.versions.items()})

    def _version(self, connection: Connection, family: str, choice: Choice) -> StoredVersion:
        loaded = self.versions.get(family)
        sound = loaded if loaded and loaded.name == choice.version and not loaded.fault else None
        if sound and choice.public == (sound.public_wines is not None):
            return sound
        content, wines = versions.contents(connection, family, choice.version) or (b"", None)
        content, wines = sound.content if sound else content, wines if choice.public else None
        fresh = StoredVersion(family, choice.version, content, wines)
        return loaded if fresh == loaded else fresh


def slot_of(family: Family[Any], choices: Mapping[Slot, Choice | None]) -> Slot:
    """A study is chosen for the wines of its model, and so comes and goes with that version."""
    if family.study_of is None or family.of_papers:
        return Slot(family.name)
    if model := choices.get(Slot(family.study_of.name)):
        return Slot(family.name, model.data_digest)
    return Slot(family.name, pretrained(family.study_of).manifest.data_digest)
