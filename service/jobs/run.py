"""Running one job, from its claim to its candidate."""

import contextlib
import logging
import time
import uuid

from data.errors import MessageError
from models import training
from service.families import family_named
from service.live import live
from service.store import jobs, versions
from service.store.location import StoreError

WORKER = uuid.uuid4().hex
"""This process, as a worker."""

_REPORT_SECONDS = 0.5
_RETRY_SECONDS = 2
_LOG_LINES = 200
_log = logging.getLogger(__name__)


class _CancelledError(Exception):
    """The job is no longer wanted."""


class _Reporter:
    """A job's `Progress`: it logs each step, tells the store, and stops a cancelled job."""

    def __init__(self, job_id: str) -> None:
        self._job_id = job_id
        self._start = self._due = time.monotonic()
        self._share, self._step = 0.0, ""
        self._lines: list[str] = []

    def __call__(self, share: float, step: str) -> None:
        if step != self._step:
            self._lines.append(f"{time.monotonic() - self._start:6.1f} s  {step}")
        self._share, self._step = float(share), step
        if time.monotonic() >= self._due and not self.flush():
            raise _CancelledError

    def flush(self) -> bool:
        """Tell the store now, and say whether to go on. A database that is down stops no work."""
        wanted = True
        with contextlib.suppress(StoreError):
            log = "\n".join(self._lines[-_LOG_LINES:])
            wanted = jobs.report(self._job_id, self._share, self._step, log)
        self._due = time.monotonic() + _REPORT_SECONDS
        return wanted


def run_job(job_id: str) -> None:
    """Train and store a candidate, unless another worker has the job. Any error fails the job."""
    reporter = _Reporter(job_id)
    try:
        _train(job_id, reporter)
    except _CancelledError:
        return
    except MessageError as error:
        _fail(reporter, str(error))
    except Exception as error:  # noqa: BLE001 (whatever went wrong, the job must end)
        _log.exception("Job %s failed", job_id)
        _fail(reporter, f"Training failed with {type(error).__name__}. See the worker's output.")


def _train(job_id: str, progress: _Reporter) -> None:
    if (claimed := jobs.claim(job_id, WORKER)) is None:
        return
    job, wines, settings = claimed
    family = family_named(job.family)
    progress(0, f"Training on {len(wines):,} wines")
    content = training.train(family, wines, family.settings_type(**settings), progress)
    progress(1, "Checking and storing the bundle")
    progress.flush()
    live().refresh()  # The reference table may be newer than this process.
    jobs.finish(job_id, versions.new_row(family, content, wines, job.source, job.who))


def _fail(reporter: _Reporter, message: str) -> None:
    """Waits for the database, since a live worker's job would otherwise stay running for good."""
    reporter.flush()
    while True:
        with contextlib.suppress(StoreError):
            return jobs.fail(WORKER, message)
        time.sleep(_RETRY_SECONDS)
