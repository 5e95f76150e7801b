"""The worker process: a huey consumer with a heartbeat."""

import contextlib
import logging
import threading
import time

from threadpoolctl import threadpool_limits

from service.jobs.queue import enqueue, queue
from service.jobs.run import WORKER
from service.store import jobs
from service.store.location import StoreError, here

_BEAT_SECONDS = 2


def work() -> None:
    """Run one job at a time, until the process is told to stop."""
    threadpool_limits(1, "blas")  # Its threads are older than `lower_priority`, and escape it.
    logging.getLogger("huey").setLevel(logging.CRITICAL)  # The heartbeat reports an outage.
    consumer = queue().create_consumer(
        periodic=False, max_delay=0.5, scheduler_interval=60, shutdown_timeout=0
    )
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()
    try:
        consumer.run()
    finally:
        retire()


def retire() -> None:
    """Tell the store at once that this worker is gone, and not only by its silence."""
    with contextlib.suppress(StoreError):
        jobs.retire(WORKER)


def _keep_beating() -> None:
    while True:
        with contextlib.suppress(StoreError, *here().errors):
            waiting = jobs.beat(WORKER)
            if waiting and not queue().pending_count():
                enqueue(waiting[0])  # Its message was lost, or its worker died on taking it.
        time.sleep(_BEAT_SECONDS)
