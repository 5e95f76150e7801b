"""Running one job, from its claim to its candidate."""

import contextlib
import logging
import time
import uuid
from collections.abc import Callable
from typing import TypeVar

from data.errors import MessageError
from data.messages import Message
from models import training
from service.registry import family_named, live, versions
from service.store import jobs
from service.store.location import DamagedStoreError, StoreError

T = TypeVar("T")

WORKER = uuid.uuid4().hex
"""This process, as a worker."""

_REPORT_SECONDS = 0.5
_RETRY_SECONDS, _RETRIES = 2, 300
_LOG_LINES = 200
_log = logging.getLogger(__name__)


class _CancelledError(Exception):
    """The job is no longer wanted."""


class _Reporter:
    """A job's `Progress`: it logs each step, tells the store, and stops a cancelled job."""

    def __init__(self, job_id: str) -> None:
        self._job_id = job_id
        self._start = self._due = time.monotonic()
        self._share, self._step = 0.0, Message("job.waiting")
        self._lines: list[Message] = []

    def __call__(self, share: float, step: Message) -> None:
        if step != self._step:
            seconds = time.monotonic() - self._start
            self._lines.append(Message("job.log_line", seconds=seconds, step=step))
        self._share, self._step = float(share), step
        if time.monotonic() >= self._due and not self.flush():
            raise _CancelledError

    def flush(self) -> bool:
        """Tell the store now, and say whether to go on. A database that is down stops no work."""
        wanted = True
        with contextlib.suppress(StoreError):
            log = Message("lines", lines=self._lines[-_LOG_LINES:])
            wanted = jobs.report(self._job_id, self._share, self._step, log)
        self._due = time.monotonic() + _REPORT_SECONDS
        return wanted


def run_job(job_id: str) -> None:
    """Train and store a candidate, unless another worker has the job. Any error fails the job."""
    reporter = _Reporter(job_id)
    try:
        return _train(job_id, reporter)
    except _CancelledError:
        return None
    except MessageError as error:
        cause = error.message
    except Exception as error:  # noqa: BLE001 (whatever went wrong, the job must end)
        _log.exception("Job %s failed", job_id)
        cause = Message("job.crashed", error=type(error).__name__)
    reporter.flush()
    while True:  # A live worker's job would otherwise stay running for good.
        with contextlib.suppress(StoreError):
            return jobs.fail(job_id, cause)
        time.sleep(_RETRY_SECONDS)


def _train(job_id: str, progress: _Reporter) -> None:
    if (claimed := _patiently(lambda: jobs.claim(job_id, WORKER))) is None:
        return
    job, wines, settings = claimed
    family = family_named(job.family)
    progress(0, Message("job.training", count=len(wines)))
    content = training.train(family, wines, family.settings_type(**settings), progress)
    progress(1, Message("job.storing"))
    progress.flush()
    live.refresh()  # The reference table may be newer than this process.
    row = versions.new_row(family, content, wines, job.source, job.who)
    _patiently(lambda: jobs.finish(job_id, row))


def _patiently(write: Callable[[], T]) -> T:
    """Wait out an outage of some minutes, rather than throw a training away."""
    for _ in range(_RETRIES):
        try:
            return write()
        except DamagedStoreError:
            raise
        except StoreError:
            time.sleep(_RETRY_SECONDS)
    return write()
