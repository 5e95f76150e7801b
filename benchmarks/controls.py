"""Every control of every page, server side, and a web worker's memory before and after."""

import json
from collections.abc import Iterator

import numpy as np

from benchmarks.servers import BARE, chromium, running
from benchmarks.timing import Result, duration, under, within
from benchmarks.traffic import PAGES, Connection, record

_NOTHING = json.dumps(
    {
        "output": "echo.data",
        "outputs": {"id": "echo", "property": "data"},
        "inputs": [{"id": "nothing", "property": "data", "value": 1}],
        "changedPropIds": ["nothing.data"],
    }
).encode()


def measure() -> Iterator[Result]:
    """Requests are recorded on one server and timed on another, whose caches have not seen them."""
    with chromium() as browser, running() as server:
        recordings = {path: record(browser, server.url + path, moves=6) for path in PAGES}
    with running(BARE) as bare, running() as server:
        yield under(
            "Web worker's memory at start", server.process.memory_info().rss / 1e6, 150, "MB"
        )
        idle, visitor = Connection(bare.url), Connection(server.url)
        nothing = float(np.percentile([idle.post(_NOTHING).seconds for _ in range(600)][100:], 95))
        largest = 0
        for path, recording in recordings.items():
            first, again = (
                sum(visitor.post(body).seconds for body in recording.opening) for _ in "12"
            )
            yield Result(
                f"Opening `{path}`: first visitor; later", f"{duration(first)}; {duration(again)}"
            )
            if requests := recording.sliders + recording.others:
                times, replies = zip(*map(visitor.post, requests), strict=True)
                work = f"Controls of `{path}`, 95th percentile of {len(times)}"
                slow = float(np.percentile(times, 95))
                has_own_budget = path == "/check"
                yield (
                    Result(work, duration(slow))
                    if has_own_budget
                    else within(work, slow, nothing, 10)
                )
                largest = max(largest, *map(len, replies))
        yield under("Largest reply to a control", largest / 1e3, 50, "kB")
        memory = server.process.memory_info().rss / 1e6
        yield under("Web worker's memory after every page", memory, 300, "MB")
