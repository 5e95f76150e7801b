"""Settings of the web process itself, each for many visitors on few cores."""

import contextlib
import ctypes
import gc
import sys

from threadpoolctl import threadpool_limits

_M_ARENA_MAX = -8


def tune() -> None:
    """Call once everything is loaded, and before the server starts its threads."""
    # The matrices are small: threads that share one out cost more than they gain.
    threadpool_limits(1)
    # Else the collector walks all that is loaded, now and then, inside somebody's request.
    gc.freeze()
    # A large upload makes many objects and no cycles, which the default would walk over and over.
    gc.set_threshold(50_000)
    # NumPy hands the interpreter over at each step, and a long request keeps it this long.
    sys.setswitchinterval(0.0002)
    # glibc gives each thread a heap of its own, and they would idle on 100 MB between them.
    with contextlib.suppress(OSError):
        ctypes.CDLL("libc.so.6").mallopt(_M_ARENA_MAX, 1)
