"""The largest table that is allowed, through each command and each route."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler, StandardScaler
from sklearn.svm import SVC

from benchmarks.servers import ROOT, environment, running
from benchmarks.timing import Result, duration, under, within
from benchmarks.traffic import Connection
from benchmarks.uploads import as_json, as_workbook, form, table_file
from data.cultivar_wines import cultivar_wines
from data.dataset import Dataset
from data.limits import TABLE_ROWS
from data.spectra.simulated import simulated_wines
from data.styles import Style
from data.wine_quality import WineType, load_wine_quality

_MOST_MEGABYTES = 250
_REPEATS = 3
# A child inherits its parent's peak of memory, so a small process stands between.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode in (0, 1) or sys.exit(1)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def measure() -> Iterator[Result]:
    """A command's time is the processor's, for the whole process, with its JSON thrown away."""
    tools = list(_tools())
    with tempfile.TemporaryDirectory() as home:
        table, pickled = Path(home, "wines.csv"), Path(home, "model.pickle")
        for name, wines, model, at_most in tools:
            table.write_bytes(table_file(wines, TABLE_ROWS).content)
            pickled.write_bytes(pickle.dumps(model))
            commands = (
                ("service", name, table, "--json"),
                ("benchmarks.table_baseline", pickled, table),
            )
            runs = [[_used(home, *each) for each in commands] for _ in range(_REPEATS)]
            (ours, peak), (theirs, _) = map(min, zip(*runs, strict=True))
            work = f"`vinoscope {name}` on 100,000 rows"
            yield within(f"{work}, against pandas and scikit-learn", ours, theirs, at_most)
            yield under(f"{work}: memory", peak / 1e6, _MOST_MEGABYTES, "MB")
    with running() as server:
        for name, wines, *_ in tools:
            yield from _through_route(server.url, name, wines)


def _tools() -> Iterator[tuple[str, Dataset, Any, float]]:
    """Each tool's wines, its baseline's model, and its budget."""
    colours, cultivars, reds = simulated_wines(), cultivar_wines(), load_wine_quality(WineType.RED)
    svm = make_pipeline(RobustScaler(), SVC(C=21, gamma=0.8))
    yield "check", colours, svm.fit(colours.values, colours.labels == Style.BLANC_DE_NOIR), 1
    logistic = make_pipeline(StandardScaler(), LogisticRegression())
    yield "identify", cultivars, logistic.fit(cultivars.values, cultivars.labels), 1
    yield "score", reds, ExtraTreesRegressor(200, random_state=0).fit(reds.values, reds.labels), 1.5


def _used(home: str, *arguments: object) -> tuple[float, float]:
    """The seconds and the bytes that `python -m …` takes."""
    command = [sys.executable, "-c", _METER, sys.executable, "-m", *map(str, arguments)]
    settings = {"VINOSCOPE_HOME": home}
    printed = subprocess.check_output(command, cwd=ROOT, env=environment(settings))
    seconds, peak = map(float, printed.split())
    return seconds, peak


def _through_route(url: str, name: str, wines: Dataset) -> Iterator[Result]:
    """Every way in and every way out, under the cap on memory. A refusal stops the run."""
    table = table_file(wines, TABLE_ROWS)
    sent = {
        "CSV": form([table]),
        "a workbook": form([as_workbook(table)]),
        "JSON": (as_json(table, wines.measurements), "application/json"),
    }
    for (way_in, (body, kind)), way_out in zip(sent.items(), ("", "xlsx", "csv"), strict=True):
        path = f"/api/v1/{name}?report={way_out}"
        reply = Connection(url).post(body, path, kind, compressed=False)
        route = f"{way_in} ({len(body) / 1e6:.0f} MB) to {way_out or 'JSON'}"
        work = f"`/api/v1/{name}`: 100,000 rows, {route}"
        yield Result(work, duration(reply.seconds))
