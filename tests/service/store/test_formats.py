"""What any release has stored opens, whole, in this one. No folder of fixtures ever changes."""

import json
import shutil
from pathlib import Path

import pytest

from data.lots import LotEvent, LotMeasurement
from data.spectra.colorimetry import spectrum_to_lab
from models.colour import BLANC_DE_NOIR
from service import registry
from service.access import sessions
from service.access.attempts import Client
from service.registry import versions
from service.store import history, jobs, lots, uploads
from service.store.database import reading
from tests import cellar

FOLDERS = sorted((Path(__file__).parents[2] / "fixtures").glob("format-*"))
each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def assert_whole(folder):
    for name, saved in json.loads((folder / "active.json").read_text()).items():
        family = registry.families()[name]
        # Loading checks the answers that were saved with it.
        bundle = versions.bundle(family, registry.active_version(family))
        assert bundle.manifest.simulated or registry.active(family) is bundle
        assert (bundle.version, bundle.manifest.data_size) == (saved["version"], saved["size"])
        assert registry.training_rows(bundle) is None
        assert versions.wines(family, bundle.version).digest == saved["digest"]
        (table,) = uploads.listed(family.study_of or family)
        assert uploads.wines(table).digest == saved["digest"]
        assert f"Activated {name} {bundle.version}" in [str(each.what) for each in history.latest()]
    with reading() as connection:
        found = {each.name: each for each in lots.listed(connection)}
        if folder.name >= "format-3":
            assert_lots_whole(connection, found)
        else:
            assert found == {}


def assert_lots_whole(connection, found):
    assert {name: each.litres for name, each in found.items()} == {
        "Cuvée": 650,
        "Pale": 400,
        "Pink": 950,
    }
    (scanned,) = lots.latest(connection, LotMeasurement, found["Pale"].id)
    assert spectrum_to_lab(scanned.spectrum) == pytest.approx(scanned.colour, abs=1e-4)
    pink = found["Pink"].id
    (kept,), (deleted,) = (
        lots.latest(connection, LotMeasurement, pink, deleted=each) for each in (False, True)
    )
    assert (kept.colour, kept.analyses, deleted.colour) == (
        (95.1, 4.6, 6.2),
        {"alcohol": 12.5},
        (50, 0, 0),
    )
    assert [each.note for each in lots.latest(connection, LotEvent, pink)] == [
        "Cuvée",
        "PVPP, 20 g/hL",
    ]


def test_there_are_fixtures():
    assert FOLDERS[0].name == "format-1"


@each_format
def test_the_store_opens(folder, home):
    home.mkdir()
    shutil.copy(folder / "vinoscope.db", home)
    assert_whole(folder)
    assert (
        sessions.holder(sessions.begin(cellar.PASSWORD, "Tester", Client("127.0.0.1"))[0])
        == "Tester"
    )
    assert [
        (job.state, str(job.step)[:12], str(job.source))
        for job in jobs.listed(BLANC_DE_NOIR.name, 5)
    ] == [("done", "Made custom-", "made-up.csv")]


@each_format
def test_the_store_restores_as_a_backup(folder, store, command):
    assert command("restore", folder / "vinoscope.db").returncode == 0
    assert_whole(folder)


@each_format
def test_the_bundle_imports(folder, home, command):
    version = json.loads((folder / "active.json").read_text())["blanc-de-noir"]["version"]
    imported = command("model", "import", "blanc-de-noir", folder / "blanc-de-noir.bundle")
    assert imported.stdout == f"Imported {version}.\n"


def test_an_active_version_of_simulated_wines_is_kept_but_answers_nowhere(home, command, tmp_path):
    home.mkdir()
    shutil.copy(FOLDERS[2] / "vinoscope.db", home)
    check = "check", "--lab", 98, 0, 5
    tanks = FOLDERS[0].parents[2] / "docs/examples/tanks.csv"
    for refused in (command(*check), command("blend", tanks), command("lots", "list")):
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "trained on simulated wines" in refused.stderr
    version, saved = registry.active_version(BLANC_DE_NOIR), tmp_path / "saved.bundle"
    command("model", "export", "blanc-de-noir", version, saved)
    assert saved.read_bytes() == (FOLDERS[2] / "blanc-de-noir.bundle").read_bytes()
    command("model", "activate", "blanc-de-noir", "pretrained")
    assert command(*check).returncode == 0
    assert "Cuvée" in command("lots", "list").stdout


def test_a_backup_leaves_an_older_store_as_it_is(home, command, setting, tmp_path):
    home.mkdir()
    store = Path(shutil.copy(FOLDERS[0] / "vinoscope.db", home))
    assert command("backup", tmp_path / "backup").returncode == 0
    assert store.read_bytes() == (FOLDERS[0] / "vinoscope.db").read_bytes()
    setting(VINOSCOPE_HOME=tmp_path / "elsewhere")
    command("restore", tmp_path / "backup")
    assert_whole(FOLDERS[0])
