"""One web worker's memory, with its children's, under the heaviest loads that it permits."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import psutil
import requests

from benchmarks.servers import PASSWORD, chromium, procfile_command, running, sign_in
from benchmarks.timing import Result, under
from benchmarks.traffic import PAGES
from benchmarks.uploads import as_json, as_workbook, form, spectrum_files, table_file
from data import limits
from data.chemistry import CHEMISTRY
from data.cultivar_wines import cultivar_wines
from data.spectra.simulated import simulated_wines
from data.uploads import Upload
from data.wine_quality import WineType, load_wine_quality
from service import heavy

Load = tuple[str, tuple[bytes, str], int]
"""A route, a body with its type, and how many visitors send it at once."""


def measure() -> Iterator[Result]:
    """Under the Procfile's line, after every page has been opened. Memory is PSS, so Linux only."""
    with running(
        procfile_command(), {"WEB_CONCURRENCY": "1", "VINOSCOPE_ADMIN_PASSWORD": PASSWORD}
    ) as server:
        with chromium() as browser:
            for path in (*PAGES, "/score?wine=white", "/beyond-10?wine=white"):
                with browser.new_page() as page:
                    page.goto(server.url + path, wait_until="networkidle")
        (worker,) = server.process.children()
        yield under("Memory after every page", _megabytes(worker), 300, "MB")
        for name, load in _loads():
            peak, statuses = _peak(worker, server.url, load)
            yield under(f"Memory for {name} (replies: {statuses})", peak, 512, "MB")
        yield under(
            "Memory for a 19 MB workbook on Admin", _admin_peak(worker, server.url), 512, "MB"
        )
        time.sleep(heavy.IDLE_SECONDS + 3)
        left = _megabytes(worker)
        yield under("Memory afterwards, once the idle child has ended", left, 300, "MB")
        yield under("The same, plus the child's cap", left + heavy.MEMORY_BYTES / 1e6, 512, "MB")


def _loads() -> Iterator[tuple[str, Load]]:
    rows, colours = limits.TABLE_ROWS, simulated_wines()
    analyses = table_file(load_wine_quality(WineType.WHITE), rows)
    yield "100,000 colours to Excel", ("check?report=xlsx", form([table_file(colours, rows)]), 1)
    yield "100,000 assays", ("identify", form([table_file(cultivar_wines(), rows)]), 1)
    yield "a 19 MB workbook", ("score?wine=white", form([as_workbook(analyses)]), 1)
    samples = as_json(analyses, CHEMISTRY), "application/json"
    yield "100,000 samples as JSON", ("score?wine=white", samples, 1)
    yield "1,998 spectra to PDF", ("check?report=pdf", form(spectrum_files(666)), 1)
    filler = Upload("words.csv", b"no table at all\n" * (limits.UPLOAD_BYTES // 16))
    yield "sixty 20 MB uploads at once", ("check", form([filler]), 60)


def _peak(worker: psutil.Process, url: str, load: Load) -> tuple[float, str]:
    route, (body, kind), visitors = load

    def send() -> int:
        return requests.post(
            f"{url}/api/v1/{route}", body, headers={"Content-Type": kind}
        ).status_code

    with ThreadPoolExecutor(visitors) as pool:
        replies = [pool.submit(send) for _ in range(visitors)]
        peak = _watched(worker, lambda: all(each.done() for each in replies))
    counts = Counter(each.result() for each in replies)
    return peak, ", ".join(f"{count} × {status}" for status, count in sorted(counts.items()))


def _admin_peak(worker: psutil.Process, url: str) -> float:
    workbook = as_workbook(table_file(load_wine_quality(WineType.WHITE), limits.TABLE_ROWS))
    with chromium() as browser, browser.new_page() as page:
        sign_in(page, f"{url}/admin?model=quality-white")
        page.set_input_files(
            "#admin-files input",
            {"name": workbook.name, "mimeType": "", "buffer": workbook.content},
        )
        return _watched(worker, page.locator("#admin-preview .notice").is_visible)


def _watched(worker: psutil.Process, is_over: Callable[[], bool]) -> float:
    peak = 0.0
    while not is_over():
        peak = max(peak, _megabytes(worker))
        time.sleep(0.02)
    return peak


def _megabytes(worker: psutil.Process) -> float:
    total = 0
    for process in (worker, *worker.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6
