"""`vinoscope score`, `vinoscope search` and `POST /api/v1/score`."""

import io
import json
import re

import pytest
import xlsxwriter

from benchmarks.servers import ROOT
from data.chemistry import KEYS
from data.dataset import SETS_FOLDER
from data.export import to_csv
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
    faults = {"3.33": "33", "0.9964": "997", "14,52": "52,14", ",11.2": ",much"}
    rows = [TANK, *(TANK.replace(*fault) for fault in faults.items())]
    (file := tmp_path / "wines.csv").write_text("\n".join([HEADER, *rows]))
    result = command("score", file)
    assert result.returncode == 1
    assert result.stdout.count("Tank 1") == 1
    for cause in ("mean 3.3?", "mean 0.997", "row 5: Free SO₂ (52 mg/L)", "“much” is not a number"):
        assert cause in result.stderr
    assert command("score", tmp_path / "absent.csv").returncode == 1


def typed_table(heading, *types):
    return "\n".join([f"{HEADER},{heading}", *(f"{TANK},{each}" for each in types)])


def types_of(reply):
    return [sample["wine"] for sample in reply["samples"]]


@pytest.mark.parametrize("heading", ["type", "Colour", "Weinart", "Couleur", "Tipo de vino"])
def test_each_row_is_scored_by_its_own_type(client, heading):
    text = typed_table(heading, "White wine", "W", "Rotwein", "Weiss", "rosé", "branco", "tinto")
    reply = send(client, text).json
    assert types_of(reply) == ["white", "white", "red", "white", "white", "red"]
    assert reply["wine"] is None
    for sample in reply["samples"]:
        alone = send(client, f"{HEADER}\n{TANK}", wine=sample["wine"]).json
        assert (sample["score"], sample["model"]) == (
            pytest.approx(alone["samples"][0]["score"]),
            alone["model"],
        )
        assert sample["model"] in reply["model"]
    (refused,) = reply["errors"]
    assert refused["source"] == "wines.csv, row 6"
    assert "no model for “rosé”" in refused["message"]


def test_a_chosen_type_refuses_the_others_and_takes_the_rest(client, command, tmp_path):
    (file := tmp_path / "wines.csv").write_text(typed_table("type", "Blanc", "red", "", "Merlot"))
    reply = send(client, file.read_text(), wine="Rot").json
    assert (reply["wine"], types_of(reply)) == ("red", ["red"] * 3)
    assert "marked as a white wine" in reply["errors"][0]["message"]
    assert json.loads(command("score", file, "--wine", "RED", "--json").stdout) == reply
    assert send(client, file.read_text(), wine="rosé").status_code == 400
    assert "rosé" in command("score", file, "--wine", "rosé").stderr


def test_a_type_is_never_guessed_where_the_file_leaves_doubt(client, command):
    reply = send(client, typed_table("type", "white", "", "Riesling")).json
    assert types_of(reply) == ["white"]
    assert "states no type" in reply["errors"][0]["message"]
    assert "“Riesling”" in reply["errors"][1]["message"]
    assert types_of(send(client, typed_table("type", "red", "")).json) == ["red", "red"]
    assert "states no type" in command("score", SETS_FOLDER / "winequality-white.csv").stderr


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("wine", "Vino bianco", ["white"]),
        ("wine", "White Oak Merlot", ["red"]),
        ("type,colour,style", "still,white,dry", ["white"]),
        ("type,colour", "sparkling,white", []),
        ("type,colour", "red,white", []),
        ("style", "dry", ["red"]),
    ],
)
def test_every_column_that_may_hold_a_type_is_heard(client, heading, cells, expected):
    assert types_of(send(client, typed_table(heading, cells)).json) == expected


@pytest.mark.parametrize("key", ["wine", "wine_type", "Type", "colour", "Farbe"])
def test_json_names_types_as_a_table_does(client, key):
    samples = [WINE | {key: each} for each in ("Weißwein", "Rosato", "rouge")]
    reply = client.post("/api/v1/score", json={"samples": samples}).json
    assert types_of(reply) == ["white", "red"]
    assert "“Rosato”" in reply["errors"][0]["message"]


def test_a_sheets_name_gives_its_wines_their_type(command, tmp_path):
    with xlsxwriter.Workbook(file := tmp_path / "cellar.xlsx") as book:
        for title in ("White", "Rotweine 2024", "Rosé"):
            sheet = book.add_worksheet(title)
            sheet.write_row(0, 0, HEADER.split(","))
            sheet.write_row(1, 0, TANK.split(","))
    result = command("score", file)
    assert re.findall(r"Tank 1 +(\w+)", result.stdout) == ["white", "red"]
    assert len(set(re.findall(r"wine by model (\S+)", result.stdout))) == 2
    assert "sheet Rosé, row 2: There is no model for “Rosé”" in result.stderr


@pytest.mark.parametrize(
    ("wine", "changes", "expected"),
    [
        ("white", {"total_sulfur_dioxide": 200, "volatile_acidity": 1.08}, {}),
        ("white", {"total_sulfur_dioxide": 230}, {"total_sulfur_dioxide": 200}),
        ("white", {"total_sulfur_dioxide": 230, "residual_sugar": 5}, {}),
        (
            "white",
            {"total_sulfur_dioxide": 251, "residual_sugar": 5},
            {"total_sulfur_dioxide": 250},
        ),
        ("white", {"volatile_acidity": 1.09}, {"volatile_acidity": 1.08}),
        ("red", {"volatile_acidity": 1.2, "total_sulfur_dioxide": 150}, {}),
        ("red", {"total_sulfur_dioxide": 201, "residual_sugar": 9}, {"total_sulfur_dioxide": 200}),
        (
            "red",
            {"volatile_acidity": 1.21, "total_sulfur_dioxide": 151},
            {"volatile_acidity": 1.2, "total_sulfur_dioxide": 150},
        ),
    ],
)
def test_a_wine_past_a_limit_says_so(client, command, tmp_path, wine, changes, expected):
    sample = WINE | changes | {"wine": wine}
    (scored,) = client.post("/api/v1/score", json={"samples": [sample]}).json["samples"]
    assert scored["limits"] == [
        {"measurement": key, "value": changes[key], "limit": limit}
        for key, limit in expected.items()
    ]
    (file := tmp_path / "day.csv").write_text(to_csv(list(sample), [list(sample.values())]))
    assert command("score", file).stdout.count("over the EU limit") == len(expected)


def test_search_prints_a_lock_as_it_was_scored_and_refuses_an_illegal_one(command):
    assert " 12.25 " in command("search", "--target", "7", "--hold", "alcohol=12,25").stdout
    refused = command("search", "--wine", "blanc", "--hold", "total_sulfur_dioxide=260")
    assert refused.returncode
    assert "EU limit of 250" in refused.stderr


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
