"""`vinoscope score`, `vinoscope search` and `POST /api/v1/score`."""

import io
import json

import pytest

from benchmarks.servers import ROOT
from data.chemistry import KEYS
from data.dataset import SETS_FOLDER
from data.wine_quality import WineType, load_wine_quality
from service import registry

EXAMPLE = ROOT / "docs/examples/red-wines.csv"
HEADER, TANK, *_ = EXAMPLE.read_text().splitlines()
WINE = dict(zip(("name", *KEYS), TANK.split(","), strict=True))


def send(client, text, **options):
    files = {"files": (io.BytesIO(text.encode()), "wines.csv")}
    return client.post("/api/v1/score", data=files | options)


def test_the_command_and_the_api_give_the_same_answer(client, command):
    printed = json.loads(command("score", EXAMPLE, "--json").stdout)
    assert printed == send(client, EXAMPLE.read_text()).json
    (typed,) = client.post("/api/v1/score", json={"samples": [WINE]}).json["samples"]
    assert typed["score"] == pytest.approx(printed["samples"][0]["score"])
    plain, poor, fine = printed["samples"]
    assert poor["score"] < plain["score"] < fine["score"]
    assert (fine["grade"], fine["stack_grade"], fine["warnings"]) == ("good", "good", [])
    assert fine["low"] < fine["score"] < fine["high"]
    assert max(fine["probabilities"], key=fine["probabilities"].get) == "good"
    assert "Barrel 7" in command("score", EXAMPLE).stdout


def test_a_german_spreadsheet_gives_the_same_scores(client):
    text = EXAMPLE.read_text()
    german = "Analyse;;\n\n" + text.replace(",", ";").replace(".", ",").replace("pH", "PH")
    assert send(client, german).json["samples"] == send(client, text).json["samples"]


def test_ucis_white_file_is_scored_in_order_across_chunks(command):
    result = command("score", SETS_FOLDER / "winequality-white.csv", "--wine", "white", "--json")
    scores = [sample["score"] for sample in json.loads(result.stdout)["samples"]]
    assert abs(load_wine_quality(WineType.WHITE).labels - scores).mean() < 0.5


def test_bad_rows_are_named_and_the_rest_are_scored(command, tmp_path):
    faults = {"3.33": "33", "0.9964": "997", "14,52": "52,14", ",11.2": ","}
    rows = [TANK, *(TANK.replace(*fault) for fault in faults.items())]
    (file := tmp_path / "wines.csv").write_text("\n".join([HEADER, *rows]))
    result = command("score", file)
    assert result.returncode == 1
    assert result.stdout.count("Tank 1") == 1
    for cause in ("mean 3.3?", "mean 0.997", "row 5: Free SO₂ (52 mg/L)", "Alcohol is missing"):
        assert cause in result.stderr
    assert command("score", tmp_path / "absent.csv").returncode == 1


def test_a_wine_marked_as_white_is_not_scored_as_red(client):
    text = f"{HEADER},Colour\n{TANK},White\n{TANK},red"
    reply = send(client, text).json
    assert len(reply["samples"]) == 1
    assert "marked as a white wine" in reply["errors"][0]["message"]
    assert (
        client.post("/api/v1/score", json={"samples": [WINE | {"wine": "white"}]}).status_code
        == 422
    )
    assert send(client, text, wine="White").json["wine"] == "white"
    assert send(client, text, wine="rosé").status_code == 400


def test_search_prints_compositions_that_score_as_it_says(client, command):
    reply = json.loads(command("search", "--json").stdout)
    assert (reply["equation"], reply["reached"]) == ("published", True)
    assert "more than 8" in reply["warnings"][0]
    samples = [each["values"] for each in reply["compositions"]]
    scored = client.post("/api/v1/score", json={"samples": samples}).json["samples"]
    for found, again in zip(reply["compositions"], scored, strict=True):
        assert 10 <= found["score"] == pytest.approx(again["equations"]["published"])


def test_search_takes_locks_and_says_what_blocks_it(command):
    printed = command("search", "--hold", "alcohol=:11", "--hold", "pH=3,3").stdout
    assert "out of reach" in printed
    assert "Without your bound on Alcohol" in printed
    for wrong in (["--target", "nan"], ["--hold", "oak=2"], ["--hold", "pH=33"], ["--wine", "x"]):
        assert command("search", *wrong).returncode == 2


def test_search_names_no_private_wine(command, monkeypatch):
    monkeypatch.setattr(registry, "training_rows", lambda bundle: None)
    reply = json.loads(command("search", "--wine", "white", "--target", "7", "--json").stdout)
    assert [each["nearest"] for each in reply["compositions"]] == [[]] * 4
