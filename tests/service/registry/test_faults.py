"""Whatever happens to the store, the admin's model answers or none does."""

import os
import shutil
import signal

import pytest
import requests

from benchmarks import servers
from data.errors import UnavailableError
from models.colour import BLANC_DE_NOIR
from models.cultivar import CULTIVAR
from models.studies.papers import REPRODUCTION
from service import registry
from service.access import password
from service.registry import health, live, versions
from service.store import database, jobs, tables
from service.store.location import here
from tests import cellar

COLOUR = {"samples": [{"L": 98, "a": 0, "b": 5}]}


@pytest.fixture
def chosen(home):
    return versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")


@pytest.fixture
def backup(chosen, command, tmp_path):
    assert command("backup", tmp_path / "backup").returncode == 0
    return tmp_path / "backup"


def damage_bundle(version):
    with database.transaction() as connection:
        database.put(connection, tables.versions, name=version, bundle=b"PK damaged")


SPOILERS = {
    "bundle": (damage_bundle, "cannot be used"),
    "truncated": (lambda _: os.truncate(here().path, here().path.stat().st_size // 2), "damaged"),
    "empty": (lambda _: here().path.write_bytes(b""), "empty or damaged"),
    "vanished": (lambda _: here().path.unlink(), "has vanished"),
}
each_fault = pytest.mark.parametrize(("spoil", "cause"), SPOILERS.values(), ids=SPOILERS)


@each_fault
def test_a_start_on_a_spoilt_store_gives_no_answer_until_it_is_restored(
    backup, chosen, spoil, cause, client, command, setting
):
    spoil(chosen)
    setting()
    refused = client.post("/api/v1/check", json=COLOUR)
    assert refused.status_code == 503
    assert cause in refused.json["errors"][0]["message"]
    assert "vinoscope restore" in refused.json["errors"][0]["message"]
    state = client.get("/healthz").json
    assert (state["status"], state["models"]["blanc-de-noir"]) == ("degraded", None)
    checked = command("check", "--lab", 98, 0, 5)
    assert (checked.returncode, checked.stdout, cause in checked.stderr) == (1, "", True)
    assert registry.is_pretrained(registry.active(REPRODUCTION).version)

    assert command("restore", backup).returncode == 0
    assert client.post("/api/v1/check", json=COLOUR).json["model"] == chosen
    assert client.get("/healthz").json["status"] == "ok"


@each_fault
def test_a_server_that_has_the_model_goes_on_with_it(chosen, spoil, cause, command):
    live.live().refresh(opening=True)
    spoil(chosen)
    was_there = here().path.exists()
    command("model", "list")
    live.refresh()
    assert registry.active(BLANC_DE_NOIR).version == chosen
    assert here().path.exists() == was_there


def test_a_new_store_in_place_of_the_old_one_changes_no_model(backup, chosen, home, command):
    shutil.rmtree(home)
    database.create(here())
    live.refresh()
    assert registry.active(BLANC_DE_NOIR).version == chosen
    assert [fault.code for fault in health.faults()] == ["store.replaced"]
    command("restore", backup)
    assert health.faults() == []


def test_a_damaged_choice_silences_its_own_family_and_the_former_model_too(store):
    good, bad = cellar.add_version(0), cellar.add_version(1)
    versions.activate(BLANC_DE_NOIR, good, "Tester")
    damage_bundle(bad)
    with database.transaction() as connection:
        database.put(connection, tables.choices, family="blanc-de-noir", studied="", version=bad)
    live.refresh()
    with pytest.raises(UnavailableError, match=bad):
        registry.active(BLANC_DE_NOIR)
    assert registry.is_pretrained(registry.active(CULTIVAR).version)
    assert versions.activate(BLANC_DE_NOIR, good, "Tester") == good
    assert registry.active(BLANC_DE_NOIR).version == good


@pytest.mark.parametrize("store", ["postgresql"], indirect=True)
def test_a_server_started_without_postgresql_waits_for_it_and_notices_it_freeze(store, cluster):
    def status():
        return requests.get(f"{server.url}/healthz").json()["database"]

    def check():
        return requests.post(f"{server.url}/api/v1/check", json=COLOUR)

    version = versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")
    cluster.stop()
    with servers.running(servers.procfile_command(), store | {"WEB_CONCURRENCY": "1"}) as server:
        try:
            assert (check().status_code, status()) == (503, "unreachable")
        finally:
            cluster.start()
        assert cellar.eventually(lambda: check().json().get("model")) == version
        cluster.signal(signal.SIGSTOP)
        try:
            cellar.eventually(lambda: status() == "unreachable", seconds=20)
            assert check().json()["model"] == version
        finally:
            cluster.signal(signal.SIGCONT)
        cellar.eventually(lambda: status() == "ok")


def test_a_process_that_has_seen_the_store_makes_no_other_and_tells_the_next(chosen):
    here().path.unlink()
    here().marker.unlink()
    with pytest.raises(UnavailableError, match="has vanished"):
        jobs.beat("a worker")
    assert (here().path.exists(), here().marker.exists()) == (False, True)


def test_a_damaged_bundle_is_not_exported(chosen, command, tmp_path):
    damage_bundle(chosen)
    refused = command("model", "export", "blanc-de-noir", chosen, tmp_path / "out")
    assert (refused.returncode, "is damaged" in refused.stderr) == (1, True)
    assert not (tmp_path / "out").exists()


def test_the_password_from_the_setting_outlasts_a_restore(backup, command, setting):
    setting(VINOSCOPE_ADMIN_PASSWORD=cellar.PASSWORD)
    assert password.is_set()
    here().path.unlink()
    command("restore", backup)
    assert password.is_set()
