"""The huey queue. A message holds only a job's id; the store records how the job fares."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from huey import Huey, PostgresHuey, SqliteHuey
from huey.serializer import JSONSerializer

from service.jobs.run import run_job
from service.store.database import transaction
from service.store.location import Location, StoreError, here, is_corruption

T = TypeVar("T")


def enqueue(job_id: str) -> None:
    """Hand a job to the next free worker."""
    _ask(lambda _: _open(here())[1](job_id))


def run_next() -> bool:
    """Run the job that has waited longest, and say whether there was one."""
    if (task := _ask(Huey.dequeue)) is not None:
        _open(here())[0].execute(task)
    return task is not None


def waiting() -> list[str]:
    """The ids of the jobs in the queue."""
    return [task.args[0] for task in _ask(Huey.pending)]


def _ask(question: Callable[[Huey], T]) -> T:
    """A queue that is absent or damaged is made anew, since it holds nothing but ids."""
    location = here()
    try:
        try:
            return _briefly(location, question)
        except location.errors:
            with transaction():  # Two processes must not make the queue at once.
                _set_up(location)
            return _briefly(location, question)
    except location.errors as error:
        raise StoreError("store.unreachable") from error


def _set_up(location: Location) -> None:
    storage = _open(location)[0].storage
    try:
        _briefly(location, lambda _: (storage.initialize_schema(), storage.enqueued_items()))
    except location.errors as error:
        if not is_corruption(error):
            raise
        location.path.with_name("queue.db").unlink()
        storage.initialize_schema()


def _briefly(location: Location, question: Callable[[Huey], T]) -> T:
    """An open SQLite connection would stay with a file that has been replaced."""
    huey = _open(location)[0]
    try:
        return question(huey)
    finally:
        if location.url is None:
            huey.storage.close()


@cache
def _open(location: Location) -> tuple[Huey, Any]:
    options = {"serializer": JSONSerializer(), "results": False, "create_tables": False}
    if location.url:  # Waiting with LISTEN would not work through PgBouncer.
        huey = PostgresHuey("vinoscope", connection=location.connect, blocking=False, **options)
    else:
        path = str(location.path.with_name("queue.db"))
        huey = SqliteHuey("vinoscope", filename=path, journal_mode="delete", **options)
    return huey, huey.task()(run_job)
