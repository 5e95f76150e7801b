"""The child process that does heavy work, and requests that would exhaust a server."""

import contextlib
import gc
import json
import os
import socket
import sys
import tempfile
import time
import weakref
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from benchmarks import servers, uploads
from data.chemistry import CHEMISTRY
from data.errors import InputError, UnavailableError
from data.limits import TABLE_ROWS
from data.wine_quality import WineType, load_wine_quality
from models.colour import BLANC_DE_NOIR
from service import heavy, registry
from service.registry import live, versions
from service.store.location import here
from tests import cellar

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
COLOUR = {"samples": [{"L": 98, "a": 0, "b": 5}]}


@pytest.fixture
def child():
    running = heavy.Child()
    yield running
    running.end()


def test_a_refused_request_is_freed_without_the_collector(child):
    def refuse():
        raise InputError("text", text="Tank 4")

    def request():
        upload = set()
        with contextlib.suppress(InputError):
            child.run(refuse)
        return weakref.ref(upload)

    gc.disable()
    try:
        upload = request()
        child.end()
        assert upload() is None
    finally:
        gc.enable()


def test_work_runs_elsewhere_and_its_errors_come_back_whole(child):
    def refuse():
        raise InputError("text", text="Tank 4")

    first = child.run(os.getpid)
    with pytest.raises(InputError, match="Tank 4"):
        child.run(refuse)
    assert child.run(os.getpid) == first != os.getpid()


@linux_only
@pytest.mark.parametrize("work", [os.abort, lambda: bytearray(heavy.MEMORY_BYTES)])
def test_a_child_that_dies_or_overeats_costs_one_request(child, work):
    child.run(os.getpid)
    with pytest.raises(heavy.TooHeavyError, match="more memory"):
        child.run(work)
    assert child.run(abs, -1) == 1


@linux_only
def test_a_librarys_own_error_counts_as_lack_of_memory_only_in_a_full_child(child):
    def fail(holding):
        kept = b"x" * holding
        raise RuntimeError(f"std::bad_alloc beside {len(kept)} bytes")

    with pytest.raises(RuntimeError, match="bad_alloc"):
        child.run(fail, 0)
    held = child.run(lambda: psutil.Process().memory_info().rss)
    with pytest.raises(heavy.TooHeavyError, match="more memory"):
        child.run(fail, heavy.MEMORY_BYTES - held)


def test_work_that_fails_on_what_earlier_work_left_gets_a_fresh_child(child):
    def needs_room():
        if os.environ.get("CROWDED"):
            raise RuntimeError("std::bad_alloc")
        return "done"

    child.run(lambda: os.environ.update(CROWDED="yes"))
    assert child.run(needs_room) == "done"


@linux_only
def test_the_cap_is_the_memory_that_a_child_can_really_take(child):
    def fill():
        kept = []
        with contextlib.suppress(MemoryError):
            while True:
                kept.append(b"x" * 3_000_000)
        kept.pop()
        held = psutil.Process().memory_info()
        return held.rss - held.shared

    assert heavy.MEMORY_BYTES - 15_000_000 < child.run(fill) <= heavy.MEMORY_BYTES


def test_a_child_that_is_ended_leaves_no_file_behind(child):
    left = Path(child.run(lambda: tempfile.mkstemp()[1]))
    assert left.exists()
    child.end()
    assert not left.exists()


def test_work_that_takes_too_long_is_ended(child, monkeypatch):
    first = child.run(os.getpid)
    monkeypatch.setattr(heavy, "SECONDS", 0.2)
    with pytest.raises(heavy.TooHeavyError, match="takes longer"):
        child.run(time.sleep, 60)
    assert not psutil.pid_exists(first)


def test_a_child_that_has_grown_gives_its_memory_back(child):
    def grow():
        sys.kept = os.urandom(120_000_000)
        return os.getpid()

    grown = child.run(grow)
    assert cellar.eventually(lambda: not psutil.pid_exists(grown), seconds=20)


def test_some_wait_their_turn_and_the_rest_are_told_to_come_back(child, tmp_path):
    def wait():
        while not (tmp_path / "go").exists():
            time.sleep(0.01)
        return "done"

    count = heavy.MOST_WAITING + 2
    with ThreadPoolExecutor(count) as pool:
        ended = as_completed([pool.submit(child.run, wait) for _ in range(count)])
        refused = next(ended).exception()
        (tmp_path / "go").touch()
        assert [each.result() for each in ended] == ["done"] * (count - 1)
    assert isinstance(refused, UnavailableError)


def test_the_child_answers_with_its_parents_model_and_needs_no_store(child, home):
    def in_use():
        return registry.active(BLANC_DE_NOIR).version

    assert registry.is_pretrained(child.run(in_use))
    version = versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")
    here().path.unlink()
    live.refresh()
    assert child.run(in_use) == version


@pytest.fixture(scope="module")
def gunicorn():
    with servers.running(servers.procfile_command(), {"WEB_CONCURRENCY": "1"}) as server:
        requests.get(f"{server.url}/healthz", timeout=60)
        yield server


@linux_only
@pytest.mark.parametrize("end", ["500\r\n\r\n", "5000000\r\n\r\n", "500\r\n"])
def test_uploads_that_stall_do_not_freeze_the_procfiles_server(gunicorn, end):
    head = f"POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: {end}"
    address = "127.0.0.1", urlsplit(gunicorn.url).port
    stalled = [socket.create_connection(address) for _ in range(60)]
    try:
        for each in stalled:
            each.sendall(head.encode())
        time.sleep(0.3)
        assert requests.post(f"{gunicorn.url}/api/v1/check", json=COLOUR, timeout=15).ok
    finally:
        for each in stalled:
            each.close()


@linux_only
@pytest.mark.parametrize("encoding", ["deflate", "br", "gzip", "identity"])
def test_the_child_compresses_its_reply_once_and_as_the_client_asks(gunicorn, encoding):
    reply = requests.post(
        f"{gunicorn.url}/api/v1/check",
        json={"samples": COLOUR["samples"] * 3000},
        headers={"Accept-Encoding": encoding},
        timeout=30,
    )
    assert len(reply.json()["samples"]) == 3000
    assert reply.headers.get("Content-Encoding", encoding) == encoding
    if encoding in ("deflate", "br"):
        assert int(reply.headers["Content-Length"]) < len(reply.content) / 10


@linux_only
def test_the_most_samples_with_names_and_both_types_fit_the_cap(gunicorn):
    wines = uploads.table_file(load_wine_quality(WineType.RED), TABLE_ROWS)
    body = json.loads(uploads.as_json(wines, CHEMISTRY))
    for at, sample in enumerate(body["samples"]):
        sample.update(name=f"Tank {at}", type=("red", "white")[at % 2])
    reply = requests.post(f"{gunicorn.url}/api/v1/score?report=csv", json=body, timeout=120)
    assert (reply.status_code, reply.content.count(b"Tank ")) == (200, TABLE_ROWS)


@linux_only
def test_gunicorn_takes_a_chunked_body_and_names_the_limit_of_a_long_one(gunicorn):
    def post(data):
        return requests.post(f"{gunicorn.url}/api/v1/check", data=data, timeout=30)

    assert post(iter([b'{"samples": [{"L": 98,', b' "a": 0, "b": 5}]}'])).ok
    refused = post(b" " * 25_000_000)
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (413, "request.too_large")
