"""Every control of every page, to painted."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from benchmarks.painting import enter_values, timing
from benchmarks.servers import BARE, chromium, running
from benchmarks.timing import Result, under, within
from benchmarks.traffic import PAGES, change_controls

_WITH_FOLDED_CONTROLS = "/score", "/identify", "/beyond-10"
_UNFOLD = "() => { for (const each of document.querySelectorAll('details')) each.open = true; }"


def measure() -> Iterator[Result]:
    """Each control takes values drawn at random, on a server that has not seen them."""
    with chromium() as browser, running(BARE) as bare, running() as server:
        update = float(np.percentile(enter_values(browser, bare.url, "#field").seconds, 95))
        largest = 0
        for path, unfolded in [*product(PAGES, [False]), *product(_WITH_FOLDED_CONTROLS, [True])]:
            with timing(browser, server.url + path) as stopwatch:
                if unfolded:
                    stopwatch.page.evaluate(_UNFOLD)
                    stopwatch.lap()
                for _ in change_controls(stopwatch.page, moves=4):
                    stopwatch.lap()
            if times := stopwatch.seconds:
                controls = f"Controls of `{path}`{', unfolded' * unfolded}"
                work = f"{controls}, to painted, 95th percentile of {len(times)}"
                yield within(work, float(np.percentile(times, 95)), update, at_most=4)
                largest = max(largest, *stopwatch.sizes)
        yield under("Most sent for one change of a control", largest / 1e3, 50, "kB")
