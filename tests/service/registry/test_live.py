"""Real servers that follow one store."""

import contextlib
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from benchmarks import servers
from data.lab import Lab
from models.colour import BLANC_DE_NOIR
from service.access import password
from service.registry import versions
from service.store.location import here
from tests import cellar

SAMPLE = {"L": 97.9, "a": 0.0, "b": 5.2}
ONE_WORKER = {"WEB_CONCURRENCY": "1"}


def check(server):
    """The version that answered, and its probability of a white wine."""
    response = requests.post(f"{server.url}/api/v1/check", json={"samples": [SAMPLE]})
    response.raise_for_status()
    return response.json()["model"], response.json()["samples"][0]["probabilities"]["white"]


def health(server):
    response = requests.get(f"{server.url}/healthz")
    assert response.status_code == 200
    return response.json()["status"], response.json()["database"]


@contextlib.contextmanager
def database_down(request):
    if here().url:
        cluster = request.getfixturevalue("cluster")
        cluster.stop()
        try:
            yield
        finally:
            cluster.start()
    else:
        away = here().path.rename(here().path.with_name("away"))
        yield
        away.rename(here().path)


def test_two_servers_agree_through_activations_an_outage_and_a_restart(store, request, setting):
    password.change(cellar.PASSWORD, "Tester")
    names = [versions.bundle(BLANC_DE_NOIR, "pretrained").version, *map(cellar.add_version, (0, 1))]
    expected = {
        name: versions.bundle(BLANC_DE_NOIR, name).model.check(Lab(**SAMPLE)).probabilities["white"]
        for name in names
    }
    gunicorn = servers.procfile_command()
    preloading = *gunicorn[:-1], f"{gunicorn[-1]} --preload"
    with servers.running(preloading, store | ONE_WORKER) as second:
        with servers.running(gunicorn, store | ONE_WORKER) as first, ThreadPoolExecutor() as pool:
            admin, done = requests.Session(), threading.Event()
            cellar.sign_in(admin, url=first.url)

            def load(server):
                return {check(server) for _ in iter(done.is_set, True)}

            loads = [pool.submit(load, server) for server in (first, second)]
            try:
                for name in (names[1], names[0], names[2]):  # The other server honours the session.
                    chosen = {"admin-activate": {"value": name}, "admin-family": "blanc-de-noir"}
                    cellar.press(admin, "admin-activate", chosen, url=second.url)
                    assert check(second)[0] == name
                    cellar.eventually(lambda name=name: check(first)[0] == name)
            finally:
                done.set()
            answers = set().union(*(each.result() for each in loads))
            assert len(answers) == len(expected)
            assert dict(answers) == pytest.approx(expected)

        with database_down(request):
            cellar.eventually(lambda: health(second) == ("degraded", "unreachable"))
            assert check(second)[0] == names[2]
            said = cellar.sign_in(admin, url=second.url).text
            assert ("cannot be read" if here().url else "has vanished") in said
        cellar.eventually(lambda: health(second) == ("ok", "ok"))

    with servers.running(gunicorn, store | ONE_WORKER) as restarted:
        assert check(restarted)[0] == names[2]
        back = {"admin-activate": {"value": "pretrained"}, "admin-family": "blanc-de-noir"}
        assert "now active" in cellar.press(admin, "admin-activate", back, url=restarted.url).text


def test_bare_gunicorn_serves_the_pretrained_models_and_stores_nothing(tmp_path):
    bare = ONE_WORKER | {"VINOSCOPE_HOME": "", "XDG_DATA_HOME": str(tmp_path)}
    with servers.running(servers.procfile_command(), bare) as server:
        assert check(server)[0].startswith("pretrained")
        said = cellar.sign_in(requests, url=server.url).text
        assert "Set DATABASE_URL" in said
        assert "VINOSCOPE_HOME" in said
        assert "setup" not in server.log.read_text()
    assert list(tmp_path.iterdir()) == []


def test_gunicorn_with_a_home_prints_the_set_up_link(home):
    settings = ONE_WORKER | {"VINOSCOPE_HOME": str(home)}
    with servers.running(servers.procfile_command(), settings) as server:
        link = cellar.eventually(lambda: re.search(r"setup=(\w+)", server.log.read_text()))
    assert password.is_set_up_token(link[1])


def test_serve_replaces_a_dead_worker_which_ends_when_the_server_is_killed():
    with servers.running([sys.executable, "-m", "service", "serve"]) as server:
        (first,) = cellar.eventually(server.process.children)
        first.kill()
        (second,) = cellar.eventually(lambda: set(server.process.children()) - {first})
        server.process.kill()

        def has_ended():
            with contextlib.suppress(psutil.NoSuchProcess):
                return second.status() == psutil.STATUS_ZOMBIE
            return True

        assert cellar.eventually(has_ended)


FORK_DURING_A_QUERY = """
import os, threading, time
from service.registry import in_use, live

started, ended = threading.Event(), threading.Event()
live.follow_store()
in_use.InUse.caught_up = lambda same, _: (started.set(), time.sleep(0.2), ended.set(), same)[-1]
started.wait()
if os.fork() == 0:
    os._exit(0 if ended.is_set() else 1)
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not fork")
def test_a_fork_waits_for_the_query_under_way(home):
    forking = subprocess.run([sys.executable, "-c", FORK_DURING_A_QUERY], cwd=servers.ROOT)
    assert forking.returncode == 0
