import stat
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from data.errors import UnavailableError
from models.colour import BLANC_DE_NOIR
from service import registry
from service.registry import versions
from service.store import database, history, schema, tables
from service.store.location import StoreError, here
from tests import cellar


def test_migrations_build_the_tables_that_the_code_uses(store):
    assert ScriptDirectory(schema.MIGRATIONS).get_current_head() == schema.REVISION
    with database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_processes_that_start_at_once_migrate_once_and_agree_on_the_secret(store):
    code = "from service.access.password import secret; input(); print(secret().hex())"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    starts = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for each in starts:
        print(file=each.stdin, flush=True)
    secrets = {each.communicate(timeout=60)[0] for each in starts}
    assert [each.returncode for each in starts] == [0, 0, 0]
    assert len(secrets) == 1


def test_a_failed_write_changes_nothing(store):
    version = cellar.add_version()
    with database.transaction() as connection:  # The last statement of an activation now fails.
        connection.exec_driver_sql("ALTER TABLE events RENAME TO gone")
    with pytest.raises(StoreError, match="nothing was changed"):
        versions.activate(BLANC_DE_NOIR, version, "Tester")
    with database.reading() as connection:
        assert connection.execute(tables.choices.select()).all() == []
    assert registry.is_pretrained(registry.active(BLANC_DE_NOIR).version)


def test_the_database_of_a_newer_release_is_refused_and_left_alone(store, setting):
    with database.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    setting()
    with pytest.raises(UnavailableError, match="Upgrade Vinoscope"):
        registry.active(BLANC_DE_NOIR)


def test_only_its_owner_can_read_the_sqlite_file(home):
    cellar.add_version()
    assert stat.S_IMODE(here().path.stat().st_mode) == 0o600


def test_reading_creates_no_store(home):
    assert history.latest() == []
    registry.active(BLANC_DE_NOIR)
    assert not home.exists()


def test_an_address_of_another_database_is_refused(setting):
    setting(DATABASE_URL="mysql://someone:hunter2@127.0.0.1/wines")
    with pytest.raises(StoreError, match="must start with postgresql://") as refusal:
        here()
    assert "hunter2" not in str(refusal.value)
