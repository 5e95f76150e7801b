"""The Check in a browser: the first visit, and from Enter to the verdict with its figure."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser

from benchmarks.painting import enter_values, time_to_paint
from benchmarks.servers import BARE, chromium, running
from benchmarks.timing import Result, under, within
from benchmarks.traffic import WINDOW

_CHECK = "/check?L=98.2&a=0.1&b=4.6"
_LINE = {"offline": False, "latency": 20, "downloadThroughput": 10e6 / 8, "uploadThroughput": -1}
_BYTES = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def measure() -> Iterator[Result]:
    """Both pages in the same browser."""
    with chromium() as browser, running(BARE) as bare, running() as ours:
        check = ours.url + _CHECK
        bare_enter = median(enter_values(browser, bare.url, "#field").seconds)
        enter = median(enter_values(browser, check, "#check-a").seconds)
        yield within("Check: Enter to verdict and figure, painted", enter, bare_enter, at_most=1.5)

        graph = _first_visit(browser, bare.url, ".js-plotly-plot .trace")
        verdict = _first_visit(browser, check, "#check-verdict .answer")
        yield within("First visit, to a readable verdict, at 10 Mbit/s", verdict, graph, 0.75)
        first, later = _bytes_of_two_visits(browser, check)
        yield under("First visit to the Check, in all", first / 1e6, 2.5, "MB")
        yield under("A later visit", later / 1e3, 100, "kB")


def _first_visit(browser: Browser, url: str, selector: str) -> float:
    """The median time until this is painted, with an empty cache and a round trip of 20 ms."""
    times = []
    for _ in range(5):
        with browser.new_page(viewport=WINDOW) as page:
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", _LINE)
            times.append(time_to_paint(page, url, selector))
    return median(times)


def _bytes_of_two_visits(browser: Browser, url: str) -> list[int]:
    sizes = []
    with browser.new_page(viewport=WINDOW) as page:
        for _ in range(2):
            page.goto(url, wait_until="networkidle")
            page.wait_for_selector(".js-plotly-plot")
            sizes.append(page.evaluate(_BYTES))
    return sizes
