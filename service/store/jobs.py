"""Each job's state and each worker's heartbeat. huey forgets a task once a worker has taken it."""

import time
import uuid
from typing import Any

from sqlalchemy import Connection, extract, func, select

from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from service.store import history, tables, versions
from service.store.database import newest, put, reading, transaction
from service.store.packing import pack_wines, unpack_wines
from service.store.records import OPEN, Job, JobState

SILENT_SECONDS = 20
"""A worker that has not been heard of for this long is missed."""
GRACE_SECONDS = 15
"""How long a job is missed before it fails. After an outage, every worker has been silent."""

_jobs, _workers = tables.jobs, tables.workers
_NOW = extract("epoch", func.now())  # The database's clock, since machines' clocks differ.
_ALIVE = select(_workers.c.id).where(_workers.c.seen > _NOW - SILENT_SECONDS)
_QUEUED, _RUNNING = _jobs.c.state == JobState.QUEUED, _jobs.c.state == JobState.RUNNING
_ORPHANED = _RUNNING & _jobs.c.worker.not_in(_ALIVE)


def add(family: str, wines: Dataset, settings: dict[str, Any], source: Message, who: str) -> str:
    """Note a job as queued, with its own copy of the wines, and give its id."""
    job_id, packed = uuid.uuid4().hex, pack_wines(wines)
    alike = select(_jobs.c.settings).where(_jobs.c.family == family, _jobs.c.wines == packed)
    with transaction() as connection:
        if settings in connection.scalars(alike.where(_jobs.c.state.in_(OPEN))).all():
            raise InputError("job.under_way")
        row = {"family": family, "wines": packed, "settings": settings, "source": source}
        start = {"share": 0, "step": Message("job.waiting"), "log": Message("text", text="")}
        insert = _jobs.insert().values(id=job_id, who=who, at=time.time(), state=JobState.QUEUED)
        connection.execute(insert.values(**row, **start))
        history.record(connection, who, Message("history.started", family=family, source=source))
    return job_id


def listed(family: str, most: int) -> list[Job]:
    """A family's open jobs and its latest ones, newest first."""
    with reading() as connection:
        orphan = connection.scalar(select(_jobs.c.id).where(_ORPHANED))
    if orphan:  # With no worker left, nobody else would notice.
        with transaction() as connection:
            _miss(connection, _ORPHANED, Message("job.worker_lost"))
    ours = _jobs.c.family == family
    found = *newest(Job, _jobs, ours, _jobs.c.state.in_(OPEN)), *newest(Job, _jobs, ours, most=most)
    return sorted({job.id: job for job in found}.values(), key=lambda job: -job.at)


def claim(job_id: str, worker: str) -> tuple[Job, Dataset, dict[str, Any]] | None:
    """Start a job, with its wines and settings, unless it was cancelled or another worker has."""
    ours = _jobs.update().where(_jobs.c.id == job_id, _QUEUED | _run_by(worker))
    taking = ours.values(state=JobState.RUNNING, worker=worker, missed_since=None)
    with transaction() as connection:
        put(connection, _workers, id=worker, seen=_NOW)
        row = connection.execute(taking.returning(_jobs.c.wines, _jobs.c.settings)).first()
    if row is None:
        return None
    return newest(Job, _jobs, _jobs.c.id == job_id)[0], unpack_wines(row.wines), row.settings


def report(job_id: str, share: float, step: Message, log: Message) -> bool:
    """Note a job's progress, and say whether it should go on."""
    update = _jobs.update().where(_jobs.c.id == job_id, _RUNNING)
    with transaction() as connection:
        return connection.execute(update.values(share=share, step=step, log=log)).rowcount == 1


def finish(job_id: str, version: dict[str, Any]) -> None:
    """Store a job's result as a candidate, unless the job was cancelled or given up meanwhile."""
    name, running = version["name"], (_jobs.c.id == job_id) & _RUNNING
    with transaction() as connection:
        made = Message("job.made", version=name)
        for family in _end(connection, running, JobState.DONE, made, version=name, share=1):
            versions.insert(connection, version)
            trained = Message("history.trained", family=family, version=name)
            history.record(connection, version["who"], trained)


def cancel(job_id: str, who: str) -> None:
    """End a job. Its worker stops at its next report."""
    with transaction() as connection:
        step = Message("job.cancelled", who=who)
        for family in _end(connection, _jobs.c.id == job_id, JobState.CANCELLED, step):
            history.record(connection, who, Message("history.cancelled", family=family))


def fail(job_id: str, cause: Message) -> None:
    """End a job that went wrong."""
    with transaction() as connection:
        _end(connection, _jobs.c.id == job_id, JobState.FAILED, cause)


def beat(worker: str) -> None:
    """Note that a worker is alive, and miss the jobs of silent ones."""
    with transaction() as connection:
        put(connection, _workers, id=worker, seen=_NOW)
        connection.execute(_jobs.update().where(_run_by(worker)).values(missed_since=None))
        _miss(connection, _ORPHANED, Message("job.worker_lost"))
        connection.execute(_workers.delete().where(_workers.c.id.not_in(_ALIVE)))


def miss_unqueued(in_queue: list[str]) -> None:
    """Miss the jobs that wait for a message that the queue does not have."""
    with transaction() as connection:
        found = _QUEUED & _jobs.c.id.in_(in_queue)
        connection.execute(_jobs.update().where(found).values(missed_since=None))
        _miss(connection, _QUEUED & _jobs.c.id.not_in(in_queue), Message("job.message_lost"))


def retire(worker: str) -> None:
    """Note that a worker has stopped."""
    with transaction() as connection:
        _end(connection, _run_by(worker), JobState.FAILED, Message("job.worker_lost"))
        connection.execute(_workers.delete().where(_workers.c.id == worker))


def any_worker_alive() -> bool:
    """Whether a queued job will start."""
    with reading() as connection:
        return connection.scalar(_ALIVE) is not None


def _run_by(worker: str) -> Any:
    return (_jobs.c.worker == worker) & _RUNNING


def _miss(connection: Connection, which: Any, cause: Message) -> None:
    """Note since when these jobs are missed, and fail those that have been for long enough."""
    since = _jobs.c.missed_since
    connection.execute(_jobs.update().where(which, since.is_(None)).values(missed_since=_NOW))
    _end(connection, which & (since <= _NOW - GRACE_SECONDS), JobState.FAILED, cause)


def _end(
    connection: Connection, which: Any, state: JobState, step: Message, **more: Any
) -> list[str]:
    """End those of these jobs that are open, drop their wines, and give their families."""
    ending = _jobs.update().where(which, _jobs.c.state.in_(OPEN))
    ending = ending.values(state=state, step=step, wines=None, **more)
    return list(connection.scalars(ending.returning(_jobs.c.family)))
