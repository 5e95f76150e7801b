"""This process's copy of what the store says is in use, so that no prediction waits for a query."""

import logging
import os
import threading
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from data.dataset import Dataset
from models.bundle import Bundle, BundleError, unpack
from models.family import Family
from service.families import families
from service.settings import settings
from service.store.location import DamagedError, StoreError, here, unreachable
from service.store.packing import unpack_wines
from service.store.reader import REFERENCE, Reader

POLL_SECONDS = 0.5
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Activated:
    """A stored version that is in use. Its parts are fetched when they are first needed."""

    family: Family[Any]
    version: str
    public: bool
    reader: Reader = field(compare=False)

    @cached_property
    def bundle(self) -> Bundle[Any]:
        """The model, checked."""
        return unpack(self.family, self.reader.bundle(self.version) or b"", self.version)

    @cached_property
    def public_wines(self) -> Dataset | None:
        """The wines that it was fitted on, if visitors may see them."""
        content = self.reader.wines(self.version) if self.public else None
        return unpack_wines(content) if content else None


class Live:
    """The activated versions and the reference table.

    A command reads them once, and fails if it cannot. A server follows the store: it loads a new
    version before it swaps it in, and keeps what it has when the store or the version fails.
    """

    def __init__(self, *, following: bool = False) -> None:
        self.settings = settings()
        self.activated: dict[str, Activated] = {}
        self.reference: bytes | None = None
        self.reachable = True
        self.has_store = False
        self.damaged: set[Activated] = set()
        self._following = following
        self._reader = Reader(here())
        self._refreshing = threading.Lock()

    def refresh(self) -> None:
        """Catch up with the store."""
        with self._refreshing:
            try:
                self._read()
                self.reachable = True
            except StoreError as error:
                if not self._following:
                    raise StoreError(
                        f"The active models are unknown. {error} {error.__cause__ or ''}".strip()
                    ) from error
                if self.reachable:
                    _log.warning("Going on with the loaded models: %s", error.__cause__ or error)
                self.reachable = False

    def follow(self) -> None:
        """Catch up now, and from now on in the background."""
        self.refresh()
        self._start_polling()
        # `gunicorn --preload` forks. Threads stay behind, and a query under way would leave the
        # child with SQLite's locks taken for good, so a fork waits for it to end.
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._refreshing.acquire,
                after_in_parent=self._refreshing.release,
                after_in_child=self._resume_in_child,
            )

    def _read(self) -> None:
        if not self._reader.is_set_up():
            if self.has_store:
                raise unreachable()
            return
        self.has_store = True
        self.reference = self._reader.site_value(REFERENCE)
        wanted = [
            Activated(families()[name], version, bool(public), self._reader)
            for name, version, public in self._reader.activated()
            if name in families()
        ]
        self.damaged = self.damaged.intersection(wanted)
        self.activated = {each.family.name: kept for each in wanted if (kept := self._usable(each))}

    def _usable(self, wanted: Activated) -> Activated | None:
        loaded = self.activated.get(wanted.family.name)
        if wanted == loaded or wanted in self.damaged:
            return loaded
        if self._following:
            try:
                _ = wanted.bundle, wanted.public_wines
            except (BundleError, DamagedError) as error:
                _log.error("%s %s is not used: %s", wanted.family.name, wanted.version, error)
                self.damaged = self.damaged | {wanted}
                return loaded
        return wanted

    def _start_polling(self) -> None:
        def poll() -> None:
            while True:
                time.sleep(POLL_SECONDS)
                self.refresh()

        threading.Thread(target=poll, name="follow-store", daemon=True).start()

    def _resume_in_child(self) -> None:
        self._refreshing.release()
        if self.settings.under_gunicorn:
            self._reader = Reader(self._reader.location)
            self._start_polling()


_live: Live | None = None


def live() -> Live:
    """What is in use now."""
    global _live
    if _live is None or _live.settings is not settings():
        fresh = Live()
        fresh.refresh()
        _live = fresh
    return _live


def follow_store() -> None:
    """Make this process a server, which follows every change without a restart."""
    global _live
    _live = Live(following=True)
    _live.follow()
