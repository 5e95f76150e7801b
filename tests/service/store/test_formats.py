"""What any release has stored opens, whole, in this one. No folder of fixtures ever changes."""

import json
import shutil
from pathlib import Path

import pytest

from models.blanc_de_noir import BLANC_DE_NOIR
from service import registry
from service.access import sessions
from service.store import backup, history, jobs, uploads, versions
from tests import cellar

FOLDERS = sorted((Path(__file__).parents[2] / "fixtures").glob("format-*"))
each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def assert_whole(folder):
    for name, saved in json.loads((folder / "active.json").read_text()).items():
        family = registry.families()[name]
        bundle = registry.active(family)  # Loading checks the answers that were saved with it.
        assert (bundle.version, bundle.manifest.data_size) == (saved["version"], saved["size"])
        assert registry.training_rows(bundle) is None
        assert versions.wines(family, bundle.version).digest == saved["digest"]
        (table,) = uploads.listed(family.study_of or family)
        assert uploads.wines(table).digest == saved["digest"]
        assert f"Activated {name} {bundle.version}" in [each.what for each in history.latest()]


def test_there_are_fixtures():
    assert FOLDERS[0].name == "format-1"


@each_format
def test_the_store_opens(folder, home):
    home.mkdir()
    shutil.copy(folder / "vinoscope.db", home)
    assert_whole(folder)
    assert sessions.holder(sessions.begin(cellar.PASSWORD, "Tester", "127.0.0.1")) == "Tester"
    assert [job.state for job in jobs.listed(BLANC_DE_NOIR, 5)] == ["done"]


@each_format
def test_the_store_restores_as_a_backup(folder, store):
    backup.restore(folder / "vinoscope.db", "Tester")
    assert_whole(folder)


@each_format
def test_the_bundle_imports(folder, home, command):
    version = json.loads((folder / "active.json").read_text())["blanc-de-noir"]["version"]
    imported = command("model", "import", "blanc-de-noir", folder / "blanc-de-noir.bundle")
    assert imported.stdout == f"Imported {version}.\n"
