"""Every control of every page, to painted, and a web worker's memory before and after."""

from collections.abc import Iterator

import numpy as np

from benchmarks.painting import enter_values, timing
from benchmarks.servers import BARE, chromium, running
from benchmarks.timing import Result, under, within
from benchmarks.traffic import PAGES, change_controls


def measure() -> Iterator[Result]:
    """Each control takes values drawn at random, on a server that has not seen them."""
    with chromium() as browser, running(BARE) as bare, running() as server:
        update = float(np.percentile(enter_values(browser, bare.url, "#field").seconds, 95))
        largest = 0
        for path in PAGES:
            with timing(browser, server.url + path) as stopwatch:
                for _ in change_controls(stopwatch.page, moves=4):
                    stopwatch.lap()
            if times := stopwatch.seconds:
                work = f"Controls of `{path}`, to painted, 95th percentile of {len(times)}"
                yield within(work, float(np.percentile(times, 95)), update, at_most=4)
                largest = max(largest, *stopwatch.sizes)
        yield under("Most sent for one change of a control", largest / 1e3, 50, "kB")
