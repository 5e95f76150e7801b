"""Each tool as a command, a route and a page, on a usual input and on one ten times as large."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from timeit import timeit

from playwright.sync_api import Browser, FilePayload

from benchmarks.servers import ROOT, chromium, environment, running
from benchmarks.timing import LINEAR, Result, duration, seconds, within
from benchmarks.traffic import WINDOW, Connection
from benchmarks.uploads import form, pale_wines, spectrum_files, table_file
from data.cultivar_wines import cultivar_wines
from data.export import to_csv
from data.spectra.examples import zipped
from data.uploads import Upload
from data.wine_quality import WineType, load_wine_quality

_PAGES = {  # Where each tool's file is dropped, and what shows that it has been answered.
    "check": ("/spectra", ".batch[aria-busy=false] .ag-row"),
    "identify": ("/identify", ".batch[aria-busy=false] .ag-row"),
    "score": ("/score", ".batch[aria-busy=false] .ag-row"),
    "blend": ("/blend", ".answer.good"),
    "fining": ("/fining", ".answer.good"),
    "classroom": ("/convergence", "#own-table-account"),
}
_ADD_LOTS = "lots add --new --date 2026-11-03"


def measure() -> Iterator[Result]:
    """A command's time includes starting Python, and a page's the upload."""
    with tempfile.TemporaryDirectory() as home, running() as server, chromium() as browser:
        for name, size, uploads in _inputs():
            ways = {
                f"vinoscope {name}": partial(_command_on, home, name),
                f"/api/v1/{name}": partial(_route, server.url, name),
                _PAGES[name][0]: partial(_page, browser, server.url, name),
            }
            for way, time in ways.items():
                yield _tenfold(way, size, *map(time, uploads))
        own = (_page(browser, server.url, "classroom", _labelled(n)) for n in (500, 5_000))
        yield _tenfold("/convergence", "500 rows of one's own", *own)
        lots = (_command_on(home, _ADD_LOTS, pale_wines(name=_tanks(n))) for n in (200, 2_000))
        yield _tenfold("vinoscope lots add", "200 new lots", *lots)
        for command in ("lots list", "check --lab 98.2 0.1 4.6", "search", "reproduce"):
            yield Result(f"`vinoscope {command}`", duration(_command(home, *command.split())))


def _inputs() -> Iterator[tuple[str, str, list[Upload]]]:
    cultivars, reds = cultivar_wines(), load_wine_quality(WineType.RED)
    yield "check", "180 files", [Upload("day.zip", zipped(spectrum_files(n))) for n in (60, 600)]
    yield "identify", "2,000 rows", [table_file(cultivars, n) for n in (2_000, 20_000)]
    yield "score", "2,000 rows", [table_file(reds, n) for n in (2_000, 20_000)]
    yield "blend", "5 tanks", [pale_wines(name=_tanks(n), volume=[900] * n) for n in (5, 50)]
    trials = [pale_wines(agent=["PVPP"] * n, dose=range(n)[::-1]) for n in (50, 500)]
    yield "fining", "50 doses", trials


def _tanks(count: int) -> list[str]:
    return [f"Tank {number}" for number in range(count)]


def _labelled(rows: int) -> Upload:
    wines = load_wine_quality(WineType.WHITE)
    cells = [[*row, label > 5] for row, label in zip(wines.values, wines.labels, strict=True)]
    header = [*(each.key for each in wines.measurements), "class"]
    return Upload("own.csv", to_csv(header, (cells * 2)[:rows]).encode())


def _tenfold(way: str, size: str, usual: float, large: float) -> Result:
    return within(f"`{way}`: 10 × {size}, against 1 ×", large, usual, LINEAR)


def _page(browser: Browser, url: str, name: str, upload: Upload) -> float:
    path, answered = _PAGES[name]
    file: FilePayload = {"name": upload.name, "mimeType": "text/csv", "buffer": upload.content}
    with browser.new_page(viewport=WINDOW) as page:
        page.goto(url + path, wait_until="networkidle")
        start = perf_counter()
        page.locator("input[type=file]").first.set_input_files(file)
        page.wait_for_selector(answered, timeout=120_000)
        return perf_counter() - start


def _command_on(home: str, name: str, upload: Upload) -> float:
    (file := Path(home, upload.name)).write_bytes(upload.content)
    return _command(home, *name.split(), str(file))


def _command(home: str, *arguments: str) -> float:
    command, settings = (
        [sys.executable, "-m", "service", *arguments],
        environment({"VINOSCOPE_HOME": home}),
    )
    return timeit(partial(subprocess.check_output, command, cwd=ROOT, env=settings), number=1)


def _route(url: str, name: str, upload: Upload) -> float:
    body, kind = form([upload])
    return seconds(partial(Connection(url).post, body, f"/api/v1/{name}", kind), repeats=3)
