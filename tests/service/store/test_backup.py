import numpy as np
import pytest

from models.blanc_de_noir import BLANC_DE_NOIR
from service import registry
from service.access import password
from service.store import history, uploads, versions
from tests import cellar


@pytest.fixture
def backup(store, command, tmp_path):
    """A backup of a store with a password, a table and an active version."""
    password.change(cellar.PASSWORD, "Tester")
    uploads.add(BLANC_DE_NOIR, "cellar.csv", cellar.colours(), with_builtin=False, who="Tester")
    versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")
    assert command("backup", tmp_path / "backup").returncode == 0
    return tmp_path / "backup"


def test_a_backup_restores_everything_but_the_password_elsewhere(backup, command, setting):
    version, events = registry.active(BLANC_DE_NOIR).version, history.latest()
    setting(DATABASE_URL=None, VINOSCOPE_HOME=backup.parent / "elsewhere")
    assert command("restore", backup).returncode == 0
    assert registry.active(BLANC_DE_NOIR).version == version
    assert registry.training_rows(registry.active(BLANC_DE_NOIR)) is None
    (table,) = uploads.listed(BLANC_DE_NOIR)
    assert np.array_equal(uploads.wines(table).values, cellar.colours().values)
    assert history.latest()[1:] == events
    assert not password.is_set()
    assert b"scrypt" not in backup.read_bytes()


def test_restoring_keeps_what_came_after_the_backup(backup, command):
    before = registry.active(BLANC_DE_NOIR).version
    later = versions.activate(BLANC_DE_NOIR, cellar.add_version(1), "Tester")
    uploads.remove(uploads.listed(BLANC_DE_NOIR)[0].id, "Tester")
    assert command("restore", backup).returncode == 0
    assert registry.active(BLANC_DE_NOIR).version == before
    assert [each.name for each in versions.listed(BLANC_DE_NOIR)] == [later, before]
    assert [each.name for each in uploads.listed(BLANC_DE_NOIR)] == ["cellar.csv"]


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_a_damaged_backup_is_refused_and_no_file_is_overwritten(backup, command):
    whole, events = backup.read_bytes(), history.latest()
    at = whole.index(cellar.colour_bundle()[100:130])
    for content in (b"", b"name;L", whole[: len(whole) // 2], whole[:at] + b"?" + whole[at + 1 :]):
        backup.write_bytes(content)
        refused = command("restore", backup)
        assert (refused.returncode, "Nothing changed" in refused.stderr) == (1, True)
    assert "exists already" in command("backup", backup).stderr
    assert "cannot be written" in command("backup", backup.parent / "no" / "folder").stderr
    assert history.latest() == events
