"""In a browser: first visits, and the Check from Enter to the verdict with all its figures."""

import statistics
from collections.abc import Iterator

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.servers import BARE, chromium, running
from benchmarks.timing import Result, under, within

# Resolves to the time of the frame after every graph has drawn data other than it had before.
_DRAWN = """(before) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The graphs were not drawn.")), 20000);
    const poll = () => {
        const graphs = [...document.querySelectorAll(".js-plotly-plot")];
        const drawn = (graph, i) =>
            (graph.data?.length || graph.layout?.shapes) && graph.data !== before[i];
        const all = graphs.length === document.querySelectorAll(".dash-graph").length;
        if (graphs.length && all && graphs.every(drawn)) {
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
        } else setTimeout(poll, 1);
    };
    poll();
})"""
_TIME_ENTER = f"""() => {{
    const before = [...document.querySelectorAll(".js-plotly-plot")].map((graph) => graph.data);
    performance.clearResourceTimings();
    window.elapsed = new Promise((resolve) => addEventListener("keydown", async (event) =>
        resolve(await ({_DRAWN})(before) - event.timeStamp), {{once: true, capture: true}}));
}}"""
_BYTES = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .map((entry) => entry.transferSize)"""


def measure() -> Iterator[Result]:
    """Both pages in the same browser."""
    with chromium() as browser, running(BARE) as bare, running() as ours:
        bare_visit, _, _ = _visit(browser, bare.url)
        sent = []
        for path in ("/check", "/colour-study", "/models", "/explore", "/papers"):
            visit, first, cached = _visit(browser, ours.url + path)
            yield within(f"First visit to `{path}`", visit, bare_visit, at_most=1.5)
            sent.append((first, cached))
        yield under("Largest first visit", max(first for first, _ in sent) / 1e6, 2.5, "MB")
        yield under("Largest later visit", max(cached for _, cached in sent) / 1e3, 100, "kB")
        bare_enter, _ = _enter(browser, bare.url, "#field")
        enter, reply = _enter(browser, f"{ours.url}/check?L=98.2&a=0.1&b=4.6", "#check-a")
        yield within("Check: Enter to verdict and six figures", enter, bare_enter, at_most=2)
        yield under("Check: Enter, sent", reply / 1e3, 30, "kB")


def _open(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    return page.evaluate(f"({_DRAWN})([])") / 1000


def _visit(browser: Browser, url: str) -> tuple[float, int, int]:
    """Median time with an empty cache, and the bytes of a first and of a second visit."""
    times = []
    for _ in range(5):
        with browser.new_page() as page:
            times.append(_open(page, url))
    with browser.new_page() as page:
        sizes = [_open(page, url) and sum(page.evaluate(_BYTES)) for _ in range(2)]
    return statistics.median(times), int(sizes[0]), int(sizes[1])


def _enter(browser: Browser, url: str, field: str) -> tuple[float, int]:
    """Median time, and most bytes, from Enter to the last figure."""
    times, sizes = [], []
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        _open(page, url)
        for value in np.random.default_rng(0).uniform(-1.5, 4, 25):
            page.wait_for_timeout(250)
            page.fill(field, f"{value:.2f}")
            page.evaluate(_TIME_ENTER)
            page.keyboard.press("Enter")
            times.append(page.evaluate("elapsed") / 1000)
            sizes.append(sum(page.evaluate(_BYTES)[1:]))
    return statistics.median(times), max(sizes)
