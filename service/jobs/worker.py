"""The worker process: a huey consumer with a heartbeat."""

import contextlib
import logging
import threading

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
    over = threading.Event()
    heartbeat = threading.Thread(target=_beat_until, args=[over], name="heartbeat")
    heartbeat.start()
    try:
        consumer.run()
    finally:
        over.set()
        heartbeat.join()


def _beat_until(over: threading.Event) -> None:
    while not over.is_set():
        with contextlib.suppress(StoreError, *here().errors):
            waiting = jobs.beat(WORKER)
            if waiting and not queue().pending_count():
                enqueue(waiting[0])  # Its message was lost, or its worker died on taking it.
        over.wait(_BEAT_SECONDS)
    with contextlib.suppress(StoreError):
        jobs.retire(WORKER)  # So that Admin need not wait out its silence.
