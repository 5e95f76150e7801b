"""Fixtures for every test."""

import gc
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from data.messages.language import ENGLISH, speaking
from data.reference_wines import read_reference_wines
from service import cli
from service.settings import settings as app_settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test reads or changes the settings and files of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATABASE_URL", "VINOSCOPE_ADMIN_PASSWORD", "VINOSCOPE_REFERENCE_WINES"):
            patch.delenv(name, raising=False)
        patch.setenv("VINOSCOPE_HOME", str(tmp_path_factory.mktemp("home")))
        app_settings.cache_clear()
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty `VINOSCOPE_HOME`, for a test that stores something or changes a setting."""
    monkeypatch.setenv("VINOSCOPE_HOME", str(tmp_path / "home"))
    app_settings.cache_clear()
    yield tmp_path / "home"
    app_settings.cache_clear()


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's files, which the project may not hold."""
    if not (folder := os.environ.get("VINOSCOPE_TEST_DATA")):
        pytest.skip("set VINOSCOPE_TEST_DATA to the folder with the reference wines and exports")
    return Path(folder)


@pytest.fixture(scope="session")
def reference_file(outside_data):
    return outside_data / "reference-wines.csv"


@pytest.fixture(scope="session")
def reference_wines(reference_file):
    return read_reference_wines(reference_file.name, reference_file.read_bytes())


@pytest.fixture
def client():
    """An HTTP client of the app, in this process."""
    from app import server

    return server.test_client()


@pytest.fixture
def command(capsys):
    """Runs `vinoscope` with these arguments, in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            cli.run(list(map(str, arguments)))
        return subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language in the thread that served it."""
    with speaking(ENGLISH):
        yield


@pytest.fixture(autouse=True)
def thawed():
    """Loading the app freezes every object, and Hypothesis then takes its own for garbage."""
    gc.unfreeze()
