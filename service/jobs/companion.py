"""The worker that `vinoscope serve` keeps beside it, and that ends when the server does."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_LONGEST_PAUSE = 60
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Windows has no `nice`.


def keep_worker_running(site_url: str) -> None:
    """Start a worker in the background, and another whenever it dies."""
    command = [sys.executable, "-P", "-m", "service", "worker", "--beside", site_url]
    paths = filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}

    def supervise() -> None:
        pause = 1
        while True:
            start = time.monotonic()
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, env=environment, creationflags=_LOW_PRIORITY
            ) as worker:
                worker.wait()
            # One that cannot start, as without its database, is tried less and less often.
            pause = (
                1 if time.monotonic() - start > _LONGEST_PAUSE else min(2 * pause, _LONGEST_PAUSE)
            )
            time.sleep(pause)

    threading.Thread(target=supervise, name="supervisor", daemon=True).start()


def lower_priority() -> None:
    """In the worker: give way to the web server. Threads that start later inherit this."""
    if hasattr(os, "nice"):
        os.nice(10)


def end_with_server(farewell: Callable[[], None]) -> None:
    """In the worker: exit once the pipe from the server closes, however the server ended."""
    # On Windows, a pending read of standard input itself would block the loading of libraries.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        farewell()
        os._exit(0)

    threading.Thread(target=wait, name="lifeline", daemon=True).start()
