"""A full classroom, and the API flat out, under the Procfile's gunicorn line on loopback."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.servers import ROOT, chromium, environment, procfile_command, running
from benchmarks.timing import Result, duration, within
from benchmarks.traffic import Connection, record, with_values
from benchmarks.uploads import form, spectrum_files

_PEOPLE, _SECONDS = 30, 20
_CHECK = "/api/v1/check"
_QUEUE_TRAINING = """
from models.cultivar import CULTIVAR
from service.retraining import actions, training_set
wines = training_set.assemble(CULTIVAR, [], with_builtin=True, hold_back=0)
for seed in (1, 2):
    actions.start_job(CULTIVAR, wines, CULTIVAR.settings_type(seed=seed), "benchmark")
"""


def measure() -> Iterator[Result]:
    """The visitors share the two cores with the server. Any error or mix-up stops the run."""
    with chromium() as browser, running() as server:
        sparsity = record(browser, f"{server.url}/sparsity", moves=40, only=".slider input").sliders
        recorded = record(browser, f"{server.url}/convergence")
    convergence = recorded.others
    descent = next(body for body in recorded.opening if b"convergence-frames.data" in body)
    with tempfile.TemporaryDirectory() as home:
        settings = {"VINOSCOPE_HOME": home}
        with running(procfile_command(), settings) as server:
            url = server.url
            yield _flat_out(url)
            _together([partial(_person, url, sparsity, seed, 3) for seed in range(4)])
            alone, crowd = (_room(url, [sparsity] * count) for count in (1, _PEOPLE))
            yield within("30 people on a slider, 95th percentile, against one", crowd, alone, 3)
            alone, crowd = (_new_descents(url, descent, count) for count in (1, _PEOPLE))
            work = "30 people, each starting a descent every 5 s, 95th percentile, against one"
            yield within(work, crowd, alone, 4)
            yield from _busy_day(url, settings, [sparsity, convergence] * (_PEOPLE // 2))


def _busy_day(url: str, settings: dict[str, str], scripts: list[list[bytes]]) -> Iterator[Result]:
    variables = environment(settings)
    subprocess.run([sys.executable, "-c", _QUEUE_TRAINING], cwd=ROOT, env=variables, check=True)
    command = [sys.executable, "-m", "service", "worker"]
    with subprocess.Popen(command, cwd=ROOT, env=variables, stdout=subprocess.DEVNULL) as worker:
        try:
            people = [partial(_person, url, script, seed) for seed, script in enumerate(scripts)]
            uploads, *waits = _together([partial(_technician, url), *people])
        finally:
            worker.kill()
    groups: dict[str, ArrayLike] = {
        "15 on `/sparsity`": np.concatenate(waits[0::2]),
        "15 changing runs on `/convergence`": np.concatenate(waits[1::2]),
        "180 files, every 2 s": uploads,
    }
    for name, times in groups.items():
        median, slow = map(duration, np.percentile(np.asarray(times), [50, 95]))
        yield Result(f"While retraining: {name}; median, 95th percentile", f"{median}, {slow}")


def _room(url: str, scripts: list[list[bytes]]) -> float:
    people = [partial(_person, url, script, seed) for seed, script in enumerate(scripts)]
    return float(np.percentile(np.concatenate(_together(people)), 95))


def _new_descents(url: str, recorded: bytes, people: int) -> float:
    """Each run has a learning rate that the server has not seen."""

    def student(seed: int) -> list[float]:
        random, waits = np.random.default_rng([people, seed]), []
        for moment in time.monotonic() + 5 * (random.random() + np.arange(_SECONDS // 5)):
            time.sleep(max(moment - time.monotonic(), 0))
            body = with_values(recorded, {"convergence-rate": f"{random.uniform(0.001, 0.1):.5f}"})
            waits.append(Connection(url).post(body).seconds)  # gunicorn closes an idle one.
        return waits

    waits = _together([partial(student, seed) for seed in range(people)])
    return float(np.percentile(np.concatenate(waits), 95))


def _person(url: str, script: list[bytes], seed: int, seconds: int = _SECONDS) -> list[float]:
    """One change a second, and at the end a Check that must come back with this person's name."""
    random, visitor, waits = np.random.default_rng(seed), Connection(url), []
    for moment in time.monotonic() + random.random() + np.arange(seconds):
        time.sleep(max(moment - time.monotonic(), 0))
        waits.append(visitor.post(script[random.integers(len(script))]).seconds)
    _check_as(visitor, f"person {seed}")
    return waits


def _technician(url: str) -> list[float]:
    (body, kind), waits = form(spectrum_files(60)), []
    for _ in range(_SECONDS // 2):
        reply = Connection(url).post(body, _CHECK, kind, compressed=False)
        assert [wine["name"][:4] for wine in json.loads(reply.body)["samples"]] == ["tank"] * 60
        waits.append(reply.seconds)
        time.sleep(max(2 - reply.seconds, 0))
    return waits


def _flat_out(url: str) -> Result:
    def ask(name: str, count: int) -> list[float]:
        visitor = Connection(url)
        return [_check_as(visitor, name) for _ in range(count)]

    for count in (20, 600):
        start = time.perf_counter()
        answered = np.size(_together([partial(ask, f"client {n}", count) for n in range(8)]))
    rate = answered / (time.perf_counter() - start)
    return Result(f"`POST {_CHECK}`", f"{rate:,.0f} a second", budget="≥ 2,000", met=rate >= 2000)


def _check_as(visitor: Connection, name: str) -> float:
    body = json.dumps({"samples": [{"name": name, "L": 97.3, "a": 0.7, "b": 5.2}]}).encode()
    reply = visitor.post(body, _CHECK, compressed=False)
    assert [wine["name"] for wine in json.loads(reply.body)["samples"]] == [name]
    return reply.seconds


def _together(visitors: Sequence[Callable[[], list[float]]]) -> list[list[float]]:
    with ThreadPoolExecutor(len(visitors)) as pool:
        return [each.result() for each in [pool.submit(visitor) for visitor in visitors]]
