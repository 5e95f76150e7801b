"""`vinoscope train` and `vinoscope model`."""

import json
import re
from codecs import BOM_UTF8
from dataclasses import replace

import pytest

from data.uploads import Upload
from models.cultivar import CULTIVAR
from service import registry
from service.registry import versions
from service.store import uploads
from tests import cellar
from tests.fixtures.make import QUICK

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def save(tmp_path):
    def write(upload):
        (tmp_path / upload.name).write_bytes(upload.content)
        return tmp_path / upload.name

    return write


def test_train_compare_activate_export_and_import(command, save, setting, tmp_path):
    def in_use():
        return json.loads(command("check", "--lab", 98, 0, 5, "--json").stdout)["model"]

    file = save(cellar.as_file(cellar.colours(), "style", more="Odd,98,0,x,white\n"))
    trained = command("train", "blanc-de-noir", "--data", file, "--set", "C=5")
    assert (trained.returncode, "“x” is not a number" in trained.stderr) == (1, True)
    assert "on 36 wines" in trained.stdout
    assert "On 9 wines that neither was fitted on" in trained.stdout
    version = re.search(r"custom-\w+", trained.stdout)[0]
    assert in_use().startswith("pretrained")
    command("model", "activate", "blanc-de-noir", version)
    assert in_use() == version
    assert re.search(f"{version} +active", command("model", "list").stdout)
    assert f"Activated blanc-de-noir {version}" in command("model", "history").stdout

    bundle = tmp_path / "ours.bundle"
    command("model", "export", "blanc-de-noir", version, bundle)
    assert command("model", "export", "blanc-de-noir", "pretrained", bundle).returncode == 1
    setting(VINOSCOPE_HOME=tmp_path / "elsewhere")
    assert command("model", "import", "blanc-de-noir", bundle).stdout == f"Imported {version}.\n"
    family = registry.families()["blanc-de-noir"]
    assert versions.bundle(family, version).manifest.parameters["C"] == 5


def test_any_labelled_table_becomes_the_active_cultivar_model(command, save):
    quick = [f"--set={key}={value}" for key, value in cellar.QUICK_CULTIVAR.items()]
    file = save(cellar.as_file(cellar.grapes(), "cultivar"))
    trained = command("train", "cultivar", "--data", file, "--activate", *quick)
    assert (trained.returncode, "different measurements" in trained.stdout) == (0, True)
    assert registry.active(CULTIVAR).model.classes == ("Riesling", "Silvaner")
    assert registry.training_rows(registry.active(CULTIVAR)) is None


@pytest.mark.parametrize(
    ("name", "wines", "settings"),
    [
        ("blanc-de-noir", cellar.colours(), {}),
        ("cultivar", cellar.grapes(), cellar.QUICK_CULTIVAR),
        ("quality-red", cellar.scored(), QUICK["quality-red"]),
    ],
)
def test_a_version_of_simulated_wines_shows_no_figures_and_is_never_active(
    command, save, name, wines, settings
):
    family = registry.families()[name]
    content = b"Simulated data\n" + cellar.as_file(wines, family.label).content.removeprefix(
        BOM_UTF8
    )
    quick = [f"--set={key}={value}" for key, value in settings.items()]
    trained = command("train", name, "--data", save(Upload("a.csv", content)), "--activate", *quick)
    (version,) = versions.listed(family)
    asked = [command("model", each, name, version.name) for each in ("activate", "compare")]
    for refused in (trained, *asked):
        assert (refused.returncode, "Better is" in refused.stdout) == (1, False)
        assert "trained on simulated wines" in refused.stderr
    assert registry.active(family) is registry.pretrained(family)


def test_no_comparison_rests_on_simulated_wines(command):
    family, version = registry.families()["blanc-de-noir"], cellar.add_version()
    made_up = replace(cellar.colours(seed=5), simulated=True)
    uploads.add(family, "made-up.csv", made_up, with_builtin=False, who="Tester")
    assert "no fair comparison" in command("model", "compare", family.name, version).stdout


def test_too_few_wines_are_refused_and_nothing_is_stored(command, save):
    file = save(cellar.as_file(cellar.scored(20), "quality"))
    refused = command("train", "quality", "--wine", "white", "--data", file)
    assert (refused.returncode, "Add 80 more" in refused.stderr) == (1, True)
    assert uploads.listed(registry.families()["quality-white"]) == []


@pytest.mark.parametrize(
    "call", ["", "sherry", "cultivar --add", "cultivar --wine red", "cultivar --set steps=0"]
)
def test_a_wrong_call_exits_with_2(command, call):
    assert command("train", *call.split()).returncode == 2
