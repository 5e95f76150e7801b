"""Heavy work runs in a child process, with a cap on its memory and its time.

Python runs one thread at a time, so such work would hold up every light request of the web
process, and its memory would stay there. A child that dies costs one request.
"""

import contextlib
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec, TypeVar

import numpy as np
import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor
from werkzeug.exceptions import HTTPException

from data.errors import InputError, MessageError, UnavailableError
from data.messages.language import language
from service.heap import give_back, keep_heap_small
from service.registry import live
from service.registry.in_use import InUse

P = ParamSpec("P")
T = TypeVar("T")

MEMORY_BYTES = 240_000_000
"""What the child may write to. The web process has the rest of their 512 MB."""
SECONDS = 120
MOST_WAITING = 12
IDLE_SECONDS = 30

_GROWN_BYTES, _GROWN_IDLE_SECONDS = 110_000_000, 2
_FULL_SHARE = 0.9
_ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1")


class TooHeavyError(InputError):
    """Work that needs more memory or time than a request may have."""


class Child:
    """One process, which starts when it is needed and ends when it is idle. Callers take turns."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._places = threading.Semaphore(1 + MOST_WAITING)
        self._executor: Any = None
        self._leftovers = contextlib.ExitStack()
        self._retirement: threading.Timer | None = None

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work(…)` in the child, with the models and the language that are in use here."""
        with self._taking_turn():
            if self._executor is not None:
                try:
                    return self._attempt(work, args, kwargs)
                except (MessageError, HTTPException):
                    raise
                except Exception:  # noqa: BLE001 (what earlier work left behind may be in the way)
                    self._end()
            try:
                return self._attempt(work, args, kwargs)
            except (MemoryError, BrokenProcessPool):
                self._end()
                raise TooHeavyError("heavy.memory") from None

    def end(self) -> None:
        """Give the child's memory back, once it has finished its work."""
        with self._turn:
            self._end()

    @contextlib.contextmanager
    def _taking_turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise UnavailableError("heavy.busy")
        try:
            with self._turn:
                yield
        finally:
            self._places.release()

    def _attempt(self, work: Callable[..., T], args: Any, kwargs: Any) -> T:
        if self._retirement:
            self._retirement.cancel()
        give_back()  # The child is about to need the room.
        self._executor = self._executor or self._start()
        idle = _GROWN_IDLE_SECONDS
        try:
            # In a variable, a failed future would form a cycle that keeps the whole request alive.
            task = _as_here, live.in_use(), language.get(), work, args, kwargs
            result, peak = self._executor.submit(*task).result(SECONDS)
            idle = IDLE_SECONDS if peak < _GROWN_BYTES else idle
            return result
        except TimeoutError:
            self._end()
            raise TooHeavyError("heavy.time", seconds=SECONDS) from None
        finally:
            self._retirement = threading.Timer(idle, self._retire)
            self._retirement.daemon = True
            self._retirement.start()

    def _start(self) -> Any:
        """With a temporary folder of its own, since a child that is killed cannot tidy up."""
        folder = self._leftovers.enter_context(tempfile.TemporaryDirectory())
        return ProcessPoolExecutor(
            1,
            timeout=IDLE_SECONDS + 10,  # Ends a child whose parent was killed.
            initializer=_cap,
            initargs=[MEMORY_BYTES],
            env=_ONE_THREAD | {"TMPDIR": folder},
        )

    def _retire(self) -> None:
        with self._turn:
            if threading.current_thread() is self._retirement:
                self._end()
                give_back()

    def _end(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
        self._executor = None
        self._leftovers.close()


child = Child()
"""The one that this web process has. A second would pass its budget of memory."""


def _cap(memory: int) -> None:
    """Only Linux enforces the cap. A child that aborts must not dump a visitor's samples."""
    keep_heap_small()
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        limit = memory + _reserved()
        with contextlib.suppress(ValueError):  # The host's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def _reserved() -> int:
    """What Linux counts against the cap although it takes no memory: mostly OpenBLAS's buffers.

    Those are some 70 MB, of which our small matrices touch little.
    """
    if sys.platform != "linux":
        return 0
    np.linalg.inv(np.eye(2))  # OpenBLAS reserves one of them at its first use.
    held = psutil.Process().memory_info()
    return held.data - (held.rss - held.shared)


def _as_here(
    in_use: InUse, spoken: str, work: Callable[..., T], args: Any, kwargs: Any
) -> tuple[T, int]:
    """In the child: the result, and the memory that the child now holds."""
    live.adopt(in_use)
    language.set(spoken)
    try:
        return work(*args, **kwargs), psutil.Process().memory_info().rss
    except Exception as error:
        # A compiled library that finds no room, to load or to work, raises an error of its own.
        is_full = psutil.Process().memory_info().rss > _FULL_SHARE * MEMORY_BYTES
        if is_full and not isinstance(error, InputError):
            raise MemoryError from error
        raise
