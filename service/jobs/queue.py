"""The huey queue. A message holds only a job's id; the job itself is a row in the store."""

import logging
from functools import cache
from typing import Any

from huey import Huey, PostgresHuey, SqliteHuey
from huey.serializer import JSONSerializer

from service.jobs.run import run_job
from service.store.database import transaction
from service.store.location import Location, here

_log = logging.getLogger(__name__)


def queue() -> Huey:
    """This installation's queue."""
    return _open(here())[0]


def enqueue(job_id: str) -> None:
    """Wake a worker for a job. A lost message is no harm, since workers send it again."""
    try:
        _open(here())[1](job_id)
    except here().errors as error:
        _log.warning("The queue failed: %s", error)


@cache
def _open(location: Location) -> tuple[Huey, Any]:
    options = {"name": "vinoscope", "serializer": JSONSerializer(), "results": False}
    with transaction():  # huey creates its tables, which two processes must not do at once.
        if location.url:
            huey = PostgresHuey(connection=location.connect, **options)
        else:
            huey = SqliteHuey(filename=str(location.path.with_name("queue.db")), **options)
    return huey, huey.task()(run_job)
