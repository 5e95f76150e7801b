"""A first visit to each evidence page."""

from collections.abc import Iterator

from benchmarks.check import _visit
from benchmarks.servers import BARE, chromium, running
from benchmarks.timing import Result, under, within


def measure() -> Iterator[Result]:
    """Each page beside the bare one, in the same browser."""
    with chromium() as browser, running(BARE) as bare, running() as ours:
        bare_visit, _, _ = _visit(browser, bare.url)
        for path in ("/models", "/explore", "/papers"):
            visit, sent, _ = _visit(browser, ours.url + path)
            yield within(f"First visit to `{path}`", visit, bare_visit, at_most=1.5)
            yield under(f"First visit to `{path}`, sent", sent / 1e6, 2.5, "MB")
