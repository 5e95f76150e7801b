"""How a process manages its memory."""

import gc
import weakref

import pytest

from service.heap import loading_for_good


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_is_collected_again_after_loading_even_if_that_failed():
    with pytest.raises(LookupError), loading_for_good():
        raise LookupError
    garbage = weakref.ref(Cycle())
    _ = [[] for _ in range(10 * gc.get_threshold()[0])]
    assert garbage() is None
