"""How a process manages its memory: the C library's heap, and Python's collector."""

import contextlib
import ctypes
import gc
from collections.abc import Iterator

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SETTINGS = {
    # With a heap for each thread, up to 190 MB would stay behind, unused.
    _M_ARENA_MAX: 1,
    # Left alone, these two rise to the largest block that was ever freed, and twice that.
    _M_MMAP_THRESHOLD: 2_000_000,
    _M_TRIM_THRESHOLD: 4_000_000,
}


def keep_heap_small() -> None:
    """Have glibc give freed memory back: one heap for all threads, and large blocks outside it."""
    with contextlib.suppress(OSError):
        libc = ctypes.CDLL("libc.so.6")
        for setting, value in _SETTINGS.items():
            libc.mallopt(setting, value)


@contextlib.contextmanager
def loading_for_good() -> Iterator[None]:
    """Around a process's start, since modules and models stay to its end.

    The collector would search them for garbage again and again, for 75 ms at a time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
