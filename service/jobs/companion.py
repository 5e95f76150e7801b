"""The worker that `vinoscope serve` keeps beside it, and that ends when the server does."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_LONGEST_PAUSE, _FAREWELL_SECONDS = 60, 5
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Windows has no `nice`.


@contextlib.contextmanager
def worker_beside(site_url: str) -> Iterator[None]:
    """Keep a worker running, and start another whenever it dies.

    The worker's input is a pipe that only this process can write to. It closes however this
    process ends, which tells the worker to end too.
    """
    command = [sys.executable, "-P", "-m", "service", "worker", "--beside", site_url]
    paths = filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    (their_end, our_end), over = os.pipe(), threading.Event()

    def supervise() -> None:
        pause = 1
        while not over.is_set():
            start = time.monotonic()
            subprocess.call(command, stdin=their_end, env=environment, creationflags=_LOW_PRIORITY)
            # One that cannot start, as without its database, is tried less and less often.
            lasted = time.monotonic() - start > _LONGEST_PAUSE
            pause = 1 if lasted else min(2 * pause, _LONGEST_PAUSE)
            over.wait(pause)

    supervisor = threading.Thread(target=supervise, name="supervisor", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        over.set()
        os.close(our_end)
        supervisor.join(_FAREWELL_SECONDS)


def lower_priority() -> None:
    """In the worker: give way to the web server. Threads that start later inherit this."""
    if hasattr(os, "nice"):
        os.nice(10)


def end_with_server() -> None:
    """In the worker: stop once the pipe from the server closes."""
    # On Windows, a pending read of standard input itself would block the loading of libraries.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait, name="lifeline", daemon=True).start()
