"""This process's copy of what is in use, so that no prediction waits for a query.

A command reads it once. A server follows the store: it opens a new version before it swaps it in,
and goes on with what it has while the store cannot be read.
"""

import logging
import os
import threading
import time
from dataclasses import replace

from data.messages import Message
from service.registry.in_use import InUse
from service.settings import settings
from service.store.database import reading
from service.store.location import StoreError

POLL_SECONDS = 0.5
SILENT_SECONDS = 5
"""A database that leaves a query unanswered for this long counts as down."""

_log = logging.getLogger(__name__)


class Live:
    """What is in use, as of the last `refresh`."""

    def __init__(self, in_use: InUse | None = None) -> None:
        self.settings = settings()
        self.in_use = in_use or InUse()
        self._faults: list[Message] = []
        self._asked_at: float | None = None
        self._refreshing = threading.Lock()

    @property
    def outage(self) -> Message | None:
        """Why the store cannot be read, if it cannot."""
        asked_at = self._asked_at
        if asked_at is not None and time.monotonic() - asked_at > SILENT_SECONDS:
            return Message("store.down")
        return self.in_use.outage

    def refresh(self, *, opening: bool = False) -> None:
        """Catch up with the store, `opening` each new version first."""
        with self._refreshing:
            self._asked_at, cause = time.monotonic(), None
            try:
                with reading() as connection:
                    fresh = self.in_use.caught_up(connection)
            except StoreError as error:
                fresh, cause = replace(self.in_use, outage=error.message), error.__cause__
            self._asked_at = None
            if opening:
                self._log_news([fresh.outage, *(v.fault for v in fresh.versions.values())], cause)
            self.in_use = fresh

    def follow(self) -> None:
        """Catch up now, and from now on in the background."""
        self.refresh(opening=True)
        self._start_polling()
        # `gunicorn --preload` forks. Threads stay behind, and a query under way would leave the
        # child with SQLite's locks taken for good, so a fork waits for it to end.
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._refreshing.acquire,
                after_in_parent=self._refreshing.release,
                after_in_child=self._resume_in_child,
            )

    def _log_news(self, faults: list[Message | None], cause: BaseException | None) -> None:
        before, self._faults = self._faults, list(filter(None, faults))
        for fault in self._faults:
            if fault not in before:
                _log.error("%s %s", fault, cause or "")

    def _start_polling(self) -> None:
        def poll() -> None:
            while self.settings is settings():
                self.refresh(opening=True)
                time.sleep(POLL_SECONDS)

        threading.Thread(target=poll, name="follow-store", daemon=True).start()

    def _resume_in_child(self) -> None:
        self._refreshing.release()
        if self.settings.under_gunicorn:
            self._start_polling()


_live: Live | None = None


def live() -> Live:
    """This process's copy."""
    global _live
    if _live is None or _live.settings is not settings():
        fresh = Live()
        fresh.refresh()
        _live = fresh
    return _live


def in_use() -> InUse:
    """What is in use now."""
    return live().in_use


def refresh() -> None:
    """Catch up with a change that this process has made, or must not miss."""
    live().refresh()


def follow_store() -> None:
    """Make this process a server, which follows every change without a restart."""
    global _live
    _live = Live()
    _live.follow()


def adopt(parents: InUse) -> None:
    """In a child process: answer with the parent's models, and leave the store alone."""
    global _live
    _live = Live(parents.reusing(_live.in_use) if _live else parents)
