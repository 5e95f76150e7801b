"""The heaviest requests that a visitor may send, and each limit just past its value."""

import io
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.servers import Server, chromium, running
from benchmarks.timing import Result, duration, within
from benchmarks.traffic import CALLBACK, Connection, record, with_values
from benchmarks.uploads import form, spectrum_files, table_file
from data import limits
from data.cultivar_wines import cultivar_wines
from data.spectra.simulated import simulated_wines
from data.uploads import Upload
from data.wine_quality import WineType, load_wine_quality

_JSON = "application/json"

Request = tuple[str, bytes, str]


def measure() -> Iterator[Result]:
    """On one web process, with its children."""
    with chromium() as browser, running() as server:
        check = record(browser, f"{server.url}/check", moves=1).others[0]
        opening = record(browser, f"{server.url}/convergence", moves=0).opening
    descent = next(body for body in opening if b"convergence-frames.data" in body)
    with running() as server:
        visitor = Connection(server.url)
        alone = float(np.percentile([visitor.post(check).seconds for _ in range(40)][5:], 95))
        for name, request in _heaviest(descent):
            took, slow = _beside(server, request, check)
            yield within(f"{name} ({duration(took)}): the Check meanwhile", slow, alone, 3)
        for name, (path, body, kind), limit in _too_much(descent):
            reply = Connection(server.url).post(body, path, kind, compressed=False, refusable=True)
            work = f"Refusing {name}"
            named = limit.encode() in reply.body
            yield Result(work, duration(reply.seconds), budget="names the limit", met=named)


def _beside(server: Server, request: Request, check: bytes) -> tuple[float, float]:
    """The request's time, and the Check's 95th percentile meanwhile."""
    (path, body, kind), visitor, waits = request, Connection(server.url), []
    with ThreadPoolExecutor(1) as pool:
        heavy = pool.submit(Connection(server.url).post, body, path, kind)
        while not heavy.done():
            waits.append(visitor.post(check).seconds)
            time.sleep(0.1)
    return heavy.result().seconds, float(np.percentile(waits, 95))


def _heaviest(descent: bytes) -> Iterator[tuple[str, Request]]:
    rows, colours = limits.TABLE_ROWS, simulated_wines()
    tables = {
        "check": colours,
        "identify": cultivar_wines(),
        "score": load_wine_quality(WineType.RED),
    }
    for route, wines in tables.items():
        yield f"`{route}` on 100,000 rows", _files(route, [table_file(wines, rows)])
    yield "1,998 spectra", _files("check", spectrum_files(666))
    yield (
        "A PDF of 2,000 wines",
        _files("check?report=pdf", [table_file(colours, limits.BATCH_SIZE)]),
    )
    yield "A descent of 100,000 steps", _descent(descent, limits.DESCENT_STEPS)


def _too_much(descent: bytes) -> Iterator[tuple[str, Request, str]]:
    halves = [Upload("half.csv", bytes(limits.UPLOAD_BYTES // 2 + 1))] * 2
    yield "20 MB and 2 bytes", _files("check", halves), "20 MB"
    yield "2,001 files", _files("check", spectrum_files(669)[:2001]), "2,000"
    too_long = table_file(load_wine_quality(WineType.RED), limits.TABLE_ROWS + 1)
    yield "100,001 rows", _files("score", [too_long]), "100,000"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("empty.csv", bytes(limits.UNPACKED_BYTES + 1))
    yield (
        "200 MB and a byte, zipped",
        _files("check", [Upload("a.zip", packed.getvalue())]),
        "200 MB",
    )
    yield "100,001 steps", _descent(descent, limits.DESCENT_STEPS + 1), "100000"


def _files(route: str, files: list[Upload]) -> Request:
    return f"/api/v1/{route}", *form(files)


def _descent(recorded: bytes, steps: int) -> Request:
    slowest = {"convergence-steps": str(steps), "convergence-optimiser": "adam"}
    return CALLBACK, with_values(recorded, slowest), _JSON
