"""What a person waits for: from their key or click to the frame that shows the last change.

A figure outside the window, or folded away, is not painted, and so does not count.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.traffic import CALLBACK, WINDOW, Traffic

# It watches the document, and so treats our pages and the bare one alike.
_STOPWATCH = """() => {
    window.stopwatch = {start: 0, painted: 0, frames: 0};
    for (const type of ["keydown", "input"])
        addEventListener(type, ({timeStamp}) => (stopwatch.start = timeStamp), true);
    const isPainted = (element) => {
        const graph = element.closest(".graph");
        const {top, bottom} = graph?.getBoundingClientRect() ?? {};
        return !graph || (bottom > 0 && top < innerHeight && !graph.closest("details:not([open])"));
    };
    new MutationObserver((changes) => {
        // Plotly measures its texts in an element outside the app.
        const inPage = changes.filter(({target}) => target.closest("#react-entry-point"));
        if (!inPage.some(({target}) => isPainted(target))) return;
        stopwatch.frames++;
        requestAnimationFrame(() => setTimeout(() => {
            stopwatch.painted = performance.now();
            stopwatch.frames--;
        }));
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
_AT_REST = """() => !stopwatch.frames && performance.now() - stopwatch.painted > 250
    && !document.querySelector("[data-asked], [aria-busy=true], .dash-graph--pending")"""
_READ = """(path) => {
    const replies = performance.getEntriesByType("resource").filter((e) => e.name.includes(path));
    performance.clearResourceTimings();
    const {start, painted} = stopwatch;
    stopwatch.start = 0;
    return [start && (painted - start) / 1000, replies.reduce((sum, e) => sum + e.transferSize, 0)];
}"""
_PAINTED = """(selector) => new Promise((resolve) => {
    const poll = () => document.querySelector(selector)?.checkVisibility({visibilityProperty: true})
        ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)))
        : setTimeout(poll, 2);
    poll();
})"""


class Stopwatch:
    """Times the changes on an open page."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self._traffic = page, Traffic(page)
        self.seconds: list[float] = []
        self.sizes: list[int] = []
        page.goto(url, wait_until="networkidle")
        page.evaluate(_STOPWATCH)
        self.lap()

    def enter(self, field: str, values: Iterable[float]) -> None:
        """Type one value after another, each with Enter."""
        for value in values:
            self.page.fill(field, f"{value:.2f}")
            self.page.wait_for_timeout(100)  # As a finger needs to reach the key.
            self.page.keyboard.press("Enter")
            self.lap()

    def lap(self) -> None:
        """Wait for the page to come to rest, and note what the change since the last lap took."""
        self._traffic.settle()
        self.page.wait_for_function(_AT_REST, polling=50)
        seconds, size = self.page.evaluate(_READ, CALLBACK)
        if seconds > 0:  # Choosing what was chosen already changes nothing.
            self.seconds.append(seconds)
            self.sizes.append(size)


@contextmanager
def timing(browser: Browser, url: str) -> Iterator[Stopwatch]:
    """A page with a stopwatch. Without motion, a descent is shown at its end and stands still."""
    with browser.new_page(viewport=WINDOW, reduced_motion="reduce") as page:
        yield Stopwatch(page, url)


def enter_values(browser: Browser, url: str, field: str) -> Stopwatch:
    """The times for some values of a*."""
    with timing(browser, url) as stopwatch:
        stopwatch.enter(field, np.random.default_rng(0).uniform(-1.5, 4, 30))
    return stopwatch


def time_to_paint(page: Page, url: str, selector: str) -> float:
    """From asking for an address until this is painted."""
    page.goto(url, wait_until="commit")
    page.wait_for_selector("body", state="attached")
    return page.evaluate(_PAINTED, selector)
