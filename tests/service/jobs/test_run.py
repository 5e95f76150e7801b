from concurrent.futures import ThreadPoolExecutor

import pytest

from data.errors import InputError
from models import training
from models.blanc_de_noir import BLANC_DE_NOIR
from service import registry
from service.jobs import run
from service.store import jobs, versions
from tests import cellar


def add_job(wines=None, **settings):
    return jobs.add(BLANC_DE_NOIR, wines or cellar.colours(), settings, "tanks", "Tester")


def the_job():
    (job,) = jobs.listed(BLANC_DE_NOIR, 5)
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
            progress(0.5, "Halfway")
        reached_the_end.append(True)
        return content

    monkeypatch.setattr(training, "train", train)
    monkeypatch.setattr(run, "_REPORT_SECONDS", 0 if notices else 60)
    run.run_job(job)
    assert (the_job().state, the_job().step) == ("cancelled", "Cancelled by Tester")
    assert bool(reached_the_end) is not notices
    assert versions.listed(BLANC_DE_NOIR) == []


def test_a_refusal_by_the_fit_ends_the_job_with_its_words(store):
    run.run_job(add_job(cellar.colours(each=4)))
    assert the_job().state == "failed"
    assert "at least 10" in the_job().step


def test_a_crash_in_the_fit_fails_the_job_and_no_more(store, monkeypatch):
    monkeypatch.setattr(training, "train", lambda *_: 1 / 0)
    run.run_job(add_job())
    assert (the_job().state, "ZeroDivisionError" in the_job().step) == ("failed", True)
    assert registry.is_pretrained(registry.active(BLANC_DE_NOIR).version)
