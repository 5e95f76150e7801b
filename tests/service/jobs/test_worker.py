"""Real worker processes."""

import contextlib
import subprocess
import sys

import psutil
import pytest

from data.cultivar_wines import cultivar_wines
from models.colour import BLANC_DE_NOIR, ColourSettings
from models.cultivar import CULTIVAR, CultivarSettings
from service import registry
from service.registry import live, versions
from service.retraining.actions import start_job
from service.retraining.training_set import TrainingSet
from service.store import database, jobs, tables
from tests import cellar


@pytest.fixture
def start_worker(store):
    with contextlib.ExitStack() as stack:

        def start():
            command = [sys.executable, "-m", "service", "worker"]
            worker = stack.enter_context(subprocess.Popen(command))
            stack.callback(worker.kill)
            return worker

        yield start


def states(family):
    return [job.state for job in jobs.listed(family.name, 5)]


def test_a_killed_workers_job_fails_and_two_retrainings_at_once_both_finish(
    start_worker, monkeypatch
):
    assert not jobs.any_worker_alive()
    start_job(CULTIVAR, TrainingSet(cultivar_wines(), cellar.TANKS), CultivarSettings(), "Tester")
    doomed = start_worker()
    cellar.eventually(lambda: states(CULTIVAR) == ["running"])
    assert psutil.Process(doomed.pid).nice() > 0
    doomed.kill()
    doomed.wait()
    with database.transaction() as connection:  # Instead of waiting out its silence.
        connection.execute(
            tables.workers.update().values(seen=tables.workers.c.seen - jobs.SILENT_SECONDS)
        )
    assert not jobs.any_worker_alive()
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 0)
    (job,) = jobs.listed(CULTIVAR.name, 5)
    assert (job.state, job.step.code) == ("failed", "job.worker_lost")

    workers = start_worker(), start_worker()
    for seed in (0, 1):
        wines = TrainingSet(cellar.colours(seed=seed), cellar.TANKS)
        start_job(BLANC_DE_NOIR, wines, ColourSettings(), "Tester")
    cellar.eventually(lambda: states(BLANC_DE_NOIR) == ["done", "done"], seconds=120)
    made = {job.version for job in jobs.listed(BLANC_DE_NOIR.name, 5)}
    assert {versions.bundle(BLANC_DE_NOIR, name).manifest.data_digest for name in made} == {
        cellar.colours(seed=seed).digest for seed in (0, 1)
    }
    assert "Cross-validating" in str(jobs.listed(BLANC_DE_NOIR.name, 5)[0].log)
    live.refresh()
    assert all(
        registry.is_pretrained(registry.active(f).version) for f in (CULTIVAR, BLANC_DE_NOIR)
    )

    for worker in workers:
        worker.terminate()
    assert [worker.wait(30) for worker in workers] == [0, 0]
    assert not jobs.any_worker_alive()
