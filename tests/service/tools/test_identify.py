import io
import json

import pytest
from sklearn.datasets import load_wine

from data.export import to_csv

UCI_NAMES = (
    "Alcohol Malicacid Ash Alcalinity_of_ash Magnesium Total_phenols Flavanoids "
    "Nonflavanoid_phenols Proanthocyanins Color_intensity Hue 0D280_0D315_of_diluted_wines Proline"
)


def post(client, *samples, **options):
    return client.post("/api/v1/identify", json={"samples": samples, **options})


@pytest.mark.parametrize("header", [load_wine().feature_names, UCI_NAMES.split()])
def test_command_file_and_json_agree_under_either_sources_names(client, command, tmp_path, header):
    rows = load_wine().data[[0, 100, 177]].tolist()
    file = tmp_path / "wines.csv"
    file.write_text(to_csv(header, rows), encoding="utf-8")
    printed = json.loads(command("identify", file, "--json").stdout)
    upload = {"files": (io.BytesIO(file.read_bytes()), file.name)}
    assert client.post("/api/v1/identify", data=upload).json == printed
    assert [each["cultivar"] for each in printed["samples"]] == ["Barolo", "Grignolino", "Barbera"]
    sent = post(client, *(dict(zip(header, row, strict=True)) for row in rows)).json["samples"]
    for ours, theirs in zip(sent, printed["samples"], strict=True):
        assert ours == theirs | {"name": ours["name"]}
        assert (ours["next_assay"], ours["warnings"]) == (None, [])


def test_partial_strange_and_bad_samples_each_get_their_own_answer(client):
    reply = post(
        client,
        {"flavanoids": "2,6", "hue": None, "prolie": 900},
        {"flavanoids": 3, "proline": 1200},
        {"alcohol": 4},
        {"name": "Tank 4", "alcohol": -1},
        {"colour_intensity": 4, "color_intensity": 5},
        {"name": "Empty"},
    ).json
    partial, sure, strange = reply["samples"]
    assert partial["next_assay"] == "proline"
    assert reply["ignored_columns"] == ["prolie"]
    assert (sure["cultivar"], sure["next_assay"], sure["spoke_for"][0]) == (
        "Barolo",
        None,
        "proline",
    )
    assert (strange["cultivar"], strange["probabilities"]) == (None, None)
    assert "Unlike" in strange["warnings"][0]
    assert [each["source"] for each in reply["errors"]] == ["Tank 4", "Sample 5", "Empty"]
    assert post(client, {"alcohol": "much"}).status_code == 422


def test_prices_change_the_next_assay_and_a_bad_one_is_refused(client, command, tmp_path):
    wine, file = {"flavanoids": 2.6}, tmp_path / "wine.csv"
    assert (
        post(client, wine, prices="proline=99;hue=9").json["samples"][0]["next_assay"] == "alcohol"
    )
    assert post(client, wine, prices="sugar=1").status_code == 400
    file.write_text("name;Flavanoids\nCask;2,6\nVat;x\n")
    result = command("identify", file, "--price", "proline=99")
    assert (result.returncode, "Alcohol" in result.stdout) == (1, True)
    assert "not a number" in result.stderr
    assert command("identify", file, "--price", "proline=-1").returncode == 2


def test_a_missing_file_is_an_error_in_the_json(command, tmp_path):
    result = command("identify", tmp_path / "none.csv", "--json")
    assert result.returncode == 1
    assert "cannot be read" in json.loads(result.stdout)["errors"][0]["message"]


def test_proline_with_a_thousands_mark_is_read_as_thousands(command, tmp_path):
    (file := tmp_path / "casks.csv").write_text("name;flavanoids;proline\nCask 1;3,0;1.120\n")
    assert "Barolo" in command("identify", file).stdout
