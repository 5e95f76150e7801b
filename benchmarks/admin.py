"""What a retrained site pays for its store, and how soon an activation reaches a server."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.request import urlopen

from benchmarks.servers import ROOT, environment, running
from benchmarks.timing import Result, duration, seconds, within

_EXAMPLE = ROOT / "docs/examples/labelled-colours.csv"
_CHECK = "-m", "service", "check", "--lab", "98.2", "0.1", "4.6"
_START = "-c", "import app"


def measure() -> Iterator[Result]:
    """An installation with its own active model, beside one that has stored nothing."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as retrained:
        # Only time is measured, and a model of wines that are marked simulated never answers.
        unmarked = Path(retrained, "wines.csv")
        unmarked.write_text(_EXAMPLE.read_text().replace(",yes", ",no"))
        train = "-m", "service", "train", "blanc-de-noir", "--data", str(unmarked), "--activate"
        _run(retrained, *train)
        for work, arguments in {"Start-up": _START, "`vinoscope check`": _CHECK}.items():
            ours, baseline = (_time(home, arguments) for home in (retrained, empty))
            yield within(f"{work}, retrained against no store", ours, baseline, at_most=1.2)
        with running(settings={"VINOSCOPE_HOME": retrained}) as server:
            custom = _version(server.url)
            delays = [_delay(server.url, retrained, each) for each in ["pretrained", custom] * 2]
        yield Result("Activation in a shell reaches a server", duration(statistics.median(delays)))


def _run(home: str, *arguments: str) -> None:
    settings = environment({"VINOSCOPE_HOME": home})
    subprocess.check_output([sys.executable, *arguments], cwd=ROOT, env=settings)


def _time(home: str, arguments: tuple[str, ...]) -> float:
    return seconds(lambda: _run(home, *arguments), repeats=3)


def _version(url: str) -> str:
    with urlopen(f"{url}/healthz") as reply:
        return json.load(reply)["models"]["blanc-de-noir"]


def _delay(url: str, home: str, version: str) -> float:
    """From the command's end until the server answers with this version."""
    _run(home, "-m", "service", "model", "activate", "blanc-de-noir", version)
    start = time.perf_counter()
    while not _version(url).startswith(version):
        time.sleep(0.01)
    return time.perf_counter() - start
