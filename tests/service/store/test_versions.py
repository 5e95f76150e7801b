import base64
import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from data.errors import InputError
from models.blanc_de_noir import BLANC_DE_NOIR
from models.bundle import BundleError
from models.cultivar import CULTIVAR
from service import registry
from service.access import password
from service.live import Live, live
from service.retraining.actions import import_bundle
from service.store import database, history, tables, versions
from tests import cellar


def active():
    return registry.active(BLANC_DE_NOIR)


def test_a_candidate_waits_until_activated_and_any_version_can_come_back(store):
    shipped, first, second = active().version, cellar.add_version(0), cellar.add_version(1)
    live().refresh()
    assert active().version == shipped
    for asked, expected in [(second, second), (first, first), ("pretrained", shipped)]:
        versions.activate(BLANC_DE_NOIR, asked, "Tester")
        assert active().version == expected
        assert (history.latest()[0].who, history.latest()[0].what[-8:]) == ("Tester", expected[-8:])
    assert [each.name for each in versions.listed(BLANC_DE_NOIR)] == [second, first]
    with pytest.raises(InputError, match="has no version"):
        versions.activate(CULTIVAR, first, "Tester")


def test_a_labs_wines_are_private_unless_shared(store):
    version = cellar.add_version()
    versions.activate(BLANC_DE_NOIR, version, "Tester")
    assert registry.training_rows(active()) is None
    versions.set_public(BLANC_DE_NOIR, version, True, "Tester")
    shared, wines = active(), cellar.colours()
    assert registry.training_rows(shared).names == wines.names
    assert np.array_equal(registry.training_rows(shared).values, wines.values)
    versions.set_public(BLANC_DE_NOIR, version, False, "Tester")
    assert registry.training_rows(shared) is None


def test_a_new_command_uses_the_active_version_without_sqlalchemy(store):
    version = versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")
    command = "-X", "importtime", "-m", "service", "check", "--lab", "98", "0", "5", "--json"
    run = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)["model"] == version
    assert "sqlalchemy" not in run.stderr


def test_the_reference_table_imported_on_admin_reaches_other_processes(
    store, client, setting, reference_file, reference_wines
):
    password.change(cellar.PASSWORD, "Tester")
    cellar.sign_in(client)
    contents = f"data:text/csv;base64,{base64.b64encode(reference_file.read_bytes()).decode()}"
    cellar.press(client, "admin-reference-file", {"admin-reference-file": contents})
    setting()
    assert registry.training_rows(active()).digest == reference_wines.digest


def newer(content):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"format": ', b'"format": 99'))
    return out.getvalue()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: content[:900] + bytes(50) + content[950:], "damaged"),
        (newer, "format 99"),
        (lambda _: versions.content(CULTIVAR, "pretrained"), "holds a cultivar model"),
    ],
)
def test_a_bad_bundle_is_not_imported(home, spoil, message):
    with pytest.raises(InputError, match=f"x.bundle was not imported.*{message}"):
        import_bundle(BLANC_DE_NOIR, "x.bundle", spoil(cellar.colour_bundle()), "Tester")
    assert versions.listed(BLANC_DE_NOIR) == []


def test_a_bundle_damaged_in_the_store_is_never_used(store):
    good, bad = cellar.add_version(0), cellar.add_version(1)
    versions.activate(BLANC_DE_NOIR, good, "Tester")
    server = Live(following=True)
    server.refresh()
    with database.transaction() as connection:
        database.put(connection, tables.versions, name=bad, bundle=cellar.colour_bundle(1)[:-40])
    with pytest.raises(BundleError):
        versions.activate(BLANC_DE_NOIR, bad, "Tester")
    with database.transaction() as connection:
        database.put(connection, tables.active, family=BLANC_DE_NOIR.name, version=bad)
    server.refresh()
    assert server.activated[BLANC_DE_NOIR.name].bundle.version == good
    assert [each.version for each in server.damaged] == [bad]
