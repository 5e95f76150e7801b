from concurrent.futures import ThreadPoolExecutor

import pytest

from data.errors import InputError
from models import training
from models.colour import BLANC_DE_NOIR
from service import registry
from service.jobs import queue, run
from service.registry import versions
from service.store import database, jobs, tables
from service.store.location import StoreError
from tests import cellar


def add_job(wines=None, **settings):
    return jobs.add(BLANC_DE_NOIR.name, wines or cellar.colours(), settings, cellar.TANKS, "Tester")


def the_job():
    (job,) = jobs.listed(BLANC_DE_NOIR.name, 5)
    return job


def test_only_one_worker_gets_a_job_and_a_second_click_adds_none(store):
    job = add_job()
    with pytest.raises(InputError, match="under way already"):
        add_job()
    with ThreadPoolExecutor() as pool:
        claims = list(pool.map(lambda worker: jobs.claim(job, worker), "abcd"))
    assert sum(claim is not None for claim in claims) == 1


@pytest.mark.parametrize("notices", [True, False])
def test_a_cancelled_job_stops_and_leaves_no_candidate(store, monkeypatch, notices):
    job, content, reached_the_end = add_job(), cellar.colour_bundle(), []

    def train(family, wines, settings, progress):
        jobs.cancel(job, "Tester")
        if notices:
            progress(0.5, cellar.TANKS)
        reached_the_end.append(True)
        return content

    monkeypatch.setattr(training, "train", train)
    monkeypatch.setattr(run, "_REPORT_SECONDS", 0 if notices else 60)
    run.run_job(job)
    assert (the_job().state, str(the_job().step)) == ("cancelled", "Cancelled by Tester")
    assert bool(reached_the_end) is not notices
    assert versions.listed(BLANC_DE_NOIR) == []


def test_a_refusal_by_the_fit_ends_the_job_with_its_words(store):
    run.run_job(add_job(cellar.colours(each=4)))
    assert the_job().state == "failed"
    assert "at least 10" in str(the_job().step)


def test_a_crash_in_the_fit_fails_the_job_and_no_more(store, monkeypatch):
    monkeypatch.setattr(training, "train", lambda *_: 1 / 0)
    run.run_job(add_job())
    assert (the_job().state, "ZeroDivisionError" in str(the_job().step)) == ("failed", True)
    assert registry.is_pretrained(registry.active(BLANC_DE_NOIR).version)


def pass_time(seconds):
    with database.transaction() as connection:
        for column in (tables.workers.c.seen, tables.jobs.c.missed_since):
            connection.execute(column.table.update().values({column: column - seconds}))


@pytest.mark.parametrize(("comes_back", "state"), [(True, "running"), (False, "failed")])
def test_after_an_outage_a_worker_has_time_to_be_heard_again(store, comes_back, state):
    jobs.claim(add_job(), "busy")
    pass_time(10 * jobs.SILENT_SECONDS)
    jobs.beat("idle")
    assert the_job().state == "running"
    if comes_back:
        jobs.beat("busy")
    pass_time(jobs.GRACE_SECONDS)
    jobs.beat("idle")
    assert the_job().state == state


def test_a_result_waits_for_the_database(store, monkeypatch):
    failures, finish = [StoreError("store.unreachable")] * 3, jobs.finish

    def flaky(*arguments):
        if failures:
            raise failures.pop()
        finish(*arguments)

    monkeypatch.setattr(jobs, "finish", flaky)
    monkeypatch.setattr(run, "_RETRY_SECONDS", 0)
    run.run_job(add_job())
    assert (the_job().state, failures) == ("done", [])


def test_a_damaged_queue_is_made_anew_and_strands_no_job(home):
    queue.enqueue(add_job(seed=1))
    (home / "queue.db").write_bytes(b"damaged" * 1000)
    for _ in range(2):
        jobs.miss_unqueued(queue.waiting())
        pass_time(jobs.GRACE_SECONDS)
    assert the_job().step.code == "job.message_lost"
    queue.enqueue(add_job())
    for _ in range(2):
        jobs.miss_unqueued(queue.waiting())
        pass_time(jobs.GRACE_SECONDS)
    assert (queue.run_next(), queue.run_next()) == (True, False)
    assert [job.state for job in jobs.listed(BLANC_DE_NOIR.name, 5)] == ["done", "failed"]
