import numpy as np
import pytest

from data.errors import UnavailableError
from models.colour import BLANC_DE_NOIR
from service import registry
from service.access import password
from service.registry import versions
from service.store import database, history, tables, uploads
from service.store.location import StoreError, here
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
    for content in (b"", b"name;L", whole[: len(whole) // 2]):
        backup.write_bytes(content)
        refused = command("restore", backup)
        assert (refused.returncode, "Nothing changed" in refused.stderr) == (1, True)
    assert "exists already" in command("backup", backup).stderr
    assert "cannot be written" in command("backup", backup.parent / "no" / "folder").stderr
    assert history.latest() == events


def spoil(table, **changes):
    with database.transaction() as connection:
        connection.execute(table.update().values(changes))


def test_restoring_repairs_what_is_damaged(backup, command, setting):
    version = registry.active(BLANC_DE_NOIR).version
    spoil(tables.versions, bundle=b"damaged", wines=b"damaged")
    spoil(tables.uploads, wines=b"damaged")
    assert command("restore", backup).returncode == 0
    setting()
    assert registry.active(BLANC_DE_NOIR).version == version
    (table,) = uploads.listed(BLANC_DE_NOIR)
    for wines in (uploads.wines(table), versions.wines(BLANC_DE_NOIR, version)):
        assert wines.digest == cellar.colours().digest


def test_a_backup_of_a_damaged_store_saves_the_rest_and_names_the_loss(backup, command, setting):
    lost = registry.active(BLANC_DE_NOIR).version
    spoil(tables.versions, bundle=b"damaged")
    sound, later = cellar.add_version(1), backup.with_name("later")
    made = command("backup", later)
    assert (made.returncode, lost in made.stderr, sound in made.stderr) == (1, True, False)

    setting(DATABASE_URL=None, VINOSCOPE_HOME=backup.parent / "elsewhere")
    restored = command("restore", later)
    assert (restored.returncode, lost in restored.stderr) == (1, True)
    assert versions.bundle(BLANC_DE_NOIR, sound).version == sound
    assert len(uploads.wines(*uploads.listed(BLANC_DE_NOIR))) == len(cellar.colours())
    with pytest.raises(UnavailableError, match=lost):
        registry.active(BLANC_DE_NOIR)
    assert command("restore", backup).returncode == 0
    assert registry.active(BLANC_DE_NOIR).version == lost


def test_a_mistyped_home_gives_no_backup_and_no_store(home, command, tmp_path):
    refused = command("backup", tmp_path / "backup")
    assert (refused.returncode, "Nothing is stored in" in refused.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_a_store_that_cannot_be_written_can_be_backed_up(backup, command):
    content = bytearray(here().path.read_bytes())
    content[18] = 3  # SQLite opens a file of a later "write version" read-only, even for root.
    here().path.write_bytes(content)
    with pytest.raises(StoreError):
        cellar.add_version(1)
    made = command("backup", backup.with_name("second"))
    assert (made.returncode, "Model versions in it: 1." in made.stdout) == (0, True)


def zero_root_page(name):
    with database.reading() as connection:
        page = connection.exec_driver_sql(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)
        )
        start = (page.scalar() - 1) * 4096
    with here().path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(4096))


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
@pytest.mark.parametrize("part", ["attempts", "sqlite_autoindex_events_1", "events"])
def test_a_damaged_page_costs_no_version_in_a_backup_or_a_restore(backup, command, part):
    later = cellar.add_version(1)
    zero_root_page(part)
    made = command("backup", backup.with_name("second"))
    assert (made.returncode, "in it: 2." in made.stdout) == (part == "events", True)
    assert command("restore", backup).returncode == 0
    assert versions.bundle(BLANC_DE_NOIR, later).version == later


def test_a_damaged_text_is_named_and_repaired(backup, command):
    events = history.latest()
    with database.transaction() as connection:
        connection.exec_driver_sql("UPDATE events SET what = 'x' || what")
    assert "(damaged text)" in command("model", "history").stdout
    assert "table events" in command("backup", backup.with_name("second")).stderr
    command("restore", backup)
    assert history.latest()[2:] == events


def test_a_restore_shows_no_wines_that_may_have_been_hidden_since(backup, command, setting):
    version = registry.active(BLANC_DE_NOIR).version
    versions.show_wines(BLANC_DE_NOIR, version, "Tester")
    command("backup", shown := backup.with_name("shown"))
    setting(DATABASE_URL=None, VINOSCOPE_HOME=backup.parent / "elsewhere")
    assert f"no longer see the wines of {version}" in command("restore", shown).stderr
    assert registry.training_rows(registry.active(BLANC_DE_NOIR)) is None
