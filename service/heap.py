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
    for setting, value in _SETTINGS.items():
        _call_glibc("mallopt", setting, value)


def give_back() -> None:
    """Also return the free pages that lie between blocks in use, which glibc keeps."""
    _call_glibc("malloc_trim", 0)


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


def _call_glibc(function: str, *arguments: int) -> None:
    with contextlib.suppress(OSError):  # Another system's C library.
        getattr(ctypes.CDLL("libc.so.6"), function)(*arguments)
