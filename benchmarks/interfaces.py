"""Each command and route, on a usual input and on one ten times as large."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from timeit import timeit

from benchmarks.servers import ROOT, environment, running
from benchmarks.timing import LINEAR, Result, duration, seconds, within
from benchmarks.traffic import Connection
from benchmarks.uploads import form, spectrum_files, table_file
from data.cultivar_wines import cultivar_wines
from data.spectra.examples import zipped
from data.uploads import Upload
from data.wine_quality import WineType, load_wine_quality


def measure() -> Iterator[Result]:
    """A command's time includes starting Python."""
    cultivars, reds = cultivar_wines(), load_wine_quality(WineType.RED)
    inputs = {
        ("check", "180 zipped files"): [
            Upload("day.zip", zipped(spectrum_files(n))) for n in (60, 600)
        ],
        ("identify", "2,000 rows"): [table_file(cultivars, n) for n in (2_000, 20_000)],
        ("score", "2,000 rows"): [table_file(reds, n) for n in (2_000, 20_000)],
    }
    with tempfile.TemporaryDirectory() as home, running() as server:
        for (name, size), uploads in inputs.items():
            usual, large = (_command_on(home, name, each) for each in uploads)
            yield within(f"`vinoscope {name}`: 10 × {size}, against 1 ×", large, usual, LINEAR)
            usual, large = (_route(server.url, name, each) for each in uploads)
            yield within(f"`/api/v1/{name}`: 10 × {size}, against 1 ×", large, usual, LINEAR)
        for command in ("check --lab 98.2 0.1 4.6", "search", "reproduce"):
            yield Result(f"`vinoscope {command}`", duration(_command(home, *command.split())))


def _command_on(home: str, name: str, upload: Upload) -> float:
    (file := Path(home, upload.name)).write_bytes(upload.content)
    return _command(home, name, str(file))


def _command(home: str, *arguments: str) -> float:
    command, settings = (
        [sys.executable, "-m", "service", *arguments],
        environment({"VINOSCOPE_HOME": home}),
    )
    return timeit(partial(subprocess.check_output, command, cwd=ROOT, env=settings), number=1)


def _route(url: str, name: str, upload: Upload) -> float:
    body, kind = form([upload])
    return seconds(partial(Connection(url).post, body, f"/api/v1/{name}", kind), repeats=3)
