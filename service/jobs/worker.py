"""The worker process: it runs the queue's jobs, one at a time, beside a heartbeat."""

import contextlib
import logging
import signal
import sys
import threading
import time

from service.jobs import queue
from service.jobs.run import WORKER
from service.store import database, jobs
from service.store.location import StoreError

_BEAT_SECONDS, _POLL_SECONDS = 2, 0.5
_log = logging.getLogger(__name__)


def work() -> None:
    """Work until the process is told to stop. A database that is down is waited for."""
    database.require_lasting()
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit())
    threading.Thread(target=_run_jobs, name="jobs", daemon=True).start()
    try:
        _beat()
    finally:
        with contextlib.suppress(StoreError):
            jobs.retire(WORKER)  # So that Admin need not wait out its silence.


def _run_jobs() -> None:
    while True:
        with contextlib.suppress(StoreError):  # The heartbeat reports it.
            if queue.run_next():
                continue
        time.sleep(_POLL_SECONDS)


def _beat() -> None:
    reported = None
    while True:
        try:
            jobs.beat(WORKER)
            jobs.miss_unqueued(queue.waiting())
            reported = None
        except StoreError as error:
            if error.message != reported:
                _log.warning("The worker waits. %s %s", error, error.__cause__ or "")
            reported = error.message
        time.sleep(_BEAT_SECONDS)
