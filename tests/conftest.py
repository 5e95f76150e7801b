"""Fixtures for every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test reads or changes the settings and files of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATABASE_URL", "VINOSCOPE_ADMIN_PASSWORD", "VINOSCOPE_REFERENCE_WINES"):
            patch.delenv(name, raising=False)
        patch.setenv("VINOSCOPE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's files, which the project may not hold."""
    if not (folder := os.environ.get("VINOSCOPE_TEST_DATA")):
        pytest.skip("set VINOSCOPE_TEST_DATA to the folder with the reference wines and exports")
    return Path(folder)
