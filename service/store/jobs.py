"""Each job's state and each worker's heartbeat. huey forgets a task once a worker has taken it."""

import time
import uuid
from typing import Any

from sqlalchemy import Connection, extract, func, select

from data.dataset import Dataset
from data.errors import InputError
from models.family import Family
from service.store import history, tables, versions
from service.store.database import newest, put, reading, transaction
from service.store.packing import pack_wines, unpack_wines
from service.store.records import OPEN, Job, State

SILENT_SECONDS = 20
"""A worker that has not been heard of for this long counts as dead."""
WORKER_LOST = "The worker stopped before the end. The active model is untouched. Train again."

_jobs, _workers = tables.jobs, tables.workers
_NOW = extract("epoch", func.now())  # The database's clock, since machines' clocks differ.
_ALIVE = select(_workers.c.id).where(_workers.c.seen > _NOW - SILENT_SECONDS)
_ORPHANED = (_jobs.c.state == State.RUNNING) & _jobs.c.worker.not_in(_ALIVE)


def add(
    family: Family[Any], wines: Dataset, settings: dict[str, Any], source: str, who: str
) -> str:
    """Note a job as queued, with its own copy of the wines, and give its id."""
    job_id, packed = uuid.uuid4().hex, pack_wines(wines)
    alike = select(_jobs.c.settings).where(_jobs.c.family == family.name, _jobs.c.wines == packed)
    with transaction() as connection:
        if settings in connection.scalars(alike.where(_jobs.c.state.in_(OPEN))).all():
            raise InputError("This very training is under way already.")
        row = {"family": family.name, "wines": packed, "settings": settings, "source": source}
        start = {"state": State.QUEUED, "share": 0, "step": "Waiting for a worker", "log": ""}
        connection.execute(
            _jobs.insert().values(id=job_id, who=who, at=time.time(), **row, **start)
        )
        history.record(connection, who, f"Started training {family.name} on {source}")
    return job_id


def listed(family: Family[Any], most: int) -> list[Job]:
    """A family's open jobs and its latest ones, newest first. That of a dead worker has failed."""
    with reading() as connection:
        orphan = connection.scalar(select(_jobs.c.id).where(_ORPHANED))
    if orphan:
        with transaction() as connection:
            _end(connection, _ORPHANED, State.FAILED, WORKER_LOST)
    ours = _jobs.c.family == family.name
    found = {*newest(Job, _jobs, ours, _jobs.c.state.in_(OPEN))}
    latest = {job.id: job for job in (*found, *newest(Job, _jobs, ours, most=most))}
    return sorted(latest.values(), key=lambda job: -job.at)


def claim(job_id: str, worker: str) -> tuple[Job, Dataset, dict[str, Any]] | None:
    """Take a queued job, with its wines and settings. Only one worker can."""
    waiting = _jobs.update().where(_jobs.c.id == job_id, _jobs.c.state == State.QUEUED)
    taking = waiting.values(state=State.RUNNING, worker=worker, step="Starting")
    with transaction() as connection:
        put(connection, _workers, id=worker, seen=_NOW)
        row = connection.execute(taking.returning(_jobs.c.wines, _jobs.c.settings)).first()
    if row is None:
        return None
    return newest(Job, _jobs, _jobs.c.id == job_id)[0], unpack_wines(row.wines), row.settings


def report(job_id: str, share: float, step: str, log: str) -> bool:
    """Note a job's progress, and say whether it should go on."""
    update = _jobs.update().where(_running(job_id)).values(share=share, step=step, log=log)
    with transaction() as connection:
        return connection.execute(update).rowcount == 1


def finish(job_id: str, version: dict[str, Any]) -> None:
    """Store a job's result as a candidate, unless the job was cancelled or given up meanwhile."""
    with transaction() as connection:
        result = {"version": version["name"], "share": 1}
        if _end(connection, _running(job_id), State.DONE, f"Made {version['name']}", **result):
            versions.insert(connection, version, "Trained")


def cancel(job_id: str, who: str) -> None:
    """End a job. Its worker stops at its next report."""
    with transaction() as connection:
        unfinished = (_jobs.c.id == job_id) & _jobs.c.state.in_(OPEN)
        for family in _end(connection, unfinished, State.CANCELLED, f"Cancelled by {who}"):
            history.record(connection, who, f"Cancelled the training of {family}")


def fail(worker: str, message: str) -> None:
    """End the job that this worker is running."""
    with transaction() as connection:
        _end(connection, _run_by(worker), State.FAILED, message)


def beat(worker: str) -> list[str]:
    """Note that a worker is alive, fail the jobs of dead ones, and give the queued jobs' ids."""
    with transaction() as connection:
        put(connection, _workers, id=worker, seen=_NOW)
        _end(connection, _ORPHANED, State.FAILED, WORKER_LOST)
        connection.execute(_workers.delete().where(_workers.c.id.not_in(_ALIVE)))
        queued = select(_jobs.c.id).where(_jobs.c.state == State.QUEUED).order_by(_jobs.c.at)
        return list(connection.scalars(queued))


def retire(worker: str) -> None:
    """Note that a worker has stopped."""
    with transaction() as connection:
        _end(connection, _run_by(worker), State.FAILED, WORKER_LOST)
        connection.execute(_workers.delete().where(_workers.c.id == worker))


def any_worker_alive() -> bool:
    """Whether a queued job will start."""
    with reading() as connection:
        return connection.scalar(_ALIVE) is not None


def _running(job_id: str) -> Any:
    return (_jobs.c.id == job_id) & (_jobs.c.state == State.RUNNING)


def _run_by(worker: str) -> Any:
    return (_jobs.c.worker == worker) & (_jobs.c.state == State.RUNNING)


def _end(connection: Connection, which: Any, state: State, step: str, **more: Any) -> list[str]:
    """End these jobs, drop their wines, and give their families."""
    ending = _jobs.update().where(which).values(state=state, step=step, wines=None, **more)
    return list(connection.scalars(ending.returning(_jobs.c.family)))
