import base64
import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from data.combining import subset
from data.errors import InputError
from models import training
from models.bundle import BundleError
from models.colour import BLANC_DE_NOIR
from models.cultivar import CULTIVAR
from service import registry
from service.access import password
from service.registry import live, versions
from service.retraining.actions import import_bundle
from service.store import database, history, tables
from tests import cellar


def active():
    return registry.active(BLANC_DE_NOIR)


def test_a_candidate_waits_until_activated_and_any_version_can_come_back(store):
    shipped, first, second = active().version, cellar.add_version(0), cellar.add_version(1)
    live.refresh()
    assert active().version == shipped
    for asked, expected in [(second, second), (first, first), ("pretrained", shipped)]:
        versions.activate(BLANC_DE_NOIR, asked, "Tester")
        assert active().version == expected
        assert (history.latest()[0].who, str(history.latest()[0].what)[-8:]) == (
            "Tester",
            expected[-8:],
        )
    assert [each.name for each in versions.listed(BLANC_DE_NOIR)] == [second, first]
    with pytest.raises(InputError, match="has no version"):
        versions.activate(CULTIVAR, first, "Tester")


def test_a_labs_wines_are_private_unless_shared(store):
    version = cellar.add_version()
    versions.activate(BLANC_DE_NOIR, version, "Tester")
    assert registry.training_rows(active()) is None
    versions.show_wines(BLANC_DE_NOIR, version, "Tester")
    shared, wines = active(), cellar.colours()
    assert registry.training_rows(shared).names == wines.names
    assert np.array_equal(registry.training_rows(shared).values, wines.values)
    versions.hide_wines(BLANC_DE_NOIR, version, "Tester")
    assert registry.training_rows(shared) is None


def test_a_new_command_uses_the_active_version(store):
    version = versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")
    command = "-m", "service", "check", "--lab", "98", "0", "5", "--json"
    run = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)["model"] == version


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


def test_a_bundle_damaged_in_the_store_is_not_activated_and_an_import_repairs_it(store):
    version = cellar.add_version()
    with database.transaction() as connection:
        database.put(connection, tables.versions, name=version, bundle=cellar.colour_bundle()[:-40])
    with pytest.raises(BundleError):
        versions.activate(BLANC_DE_NOIR, version, "Tester")
    import_bundle(BLANC_DE_NOIR, "x.bundle", cellar.colour_bundle(), "Tester")
    assert versions.activate(BLANC_DE_NOIR, version, "Tester") == version
    assert versions.wines(BLANC_DE_NOIR, version).digest == cellar.colours().digest


def add(family, wines, **settings):
    content = training.train(family, wines, family.settings_type(**settings))
    return versions.add(versions.new_row(family, content, wines, cellar.TANKS, "Tester"))


def test_hiding_covers_every_version_that_holds_any_of_the_wines(home):
    whole, other = cellar.add_version(0), cellar.add_version(1)
    part = add(BLANC_DE_NOIR, subset(cellar.colours(), np.arange(45) % 5 > 0))
    for version in (whole, other, part):
        versions.show_wines(BLANC_DE_NOIR, version, "Tester")
    versions.hide_wines(BLANC_DE_NOIR, whole, "Tester")
    assert [each.name for each in versions.listed(BLANC_DE_NOIR) if each.public] == [other]


def test_a_study_comes_and_goes_with_the_version_that_it_ran_on(home):
    study = registry.families()["colour-study"]
    models = [cellar.add_version(seed) for seed in (0, 1)]
    runs = [add(study, cellar.colours(seed=seed), repeats=2, spectral_repeats=0) for seed in (0, 1)]
    with pytest.raises(InputError, match="other wines"):
        versions.activate(study, runs[0], "Tester")
    for model, run in zip(models, runs, strict=True):
        versions.activate(BLANC_DE_NOIR, model, "Tester")
        assert registry.is_pretrained(registry.active(study).version)
        versions.activate(study, run, "Tester")
    shipped = registry.pretrained(study).version
    for model, run in zip([*models, "pretrained"], [*runs, shipped], strict=True):
        versions.activate(BLANC_DE_NOIR, model, "Tester")
        assert registry.active(study).version == run
