"""Scores from what a lab has measured, through the API, the command and the exports."""

import csv
import io
import json
from pathlib import Path

import pytest

from data.uploads import Upload
from service.api.schemas import ScoreReply
from tests.batch import read_into_wines, sent_to
from tests.service.tools.test_score import WINE

SHEETS = Path(__file__).parents[2] / "cases/sheets"
SELDOM = ["citric_acid", "chlorides", "sulphates"]


def scored(client, *changes, **options):
    samples = [WINE | each for each in changes]
    reply = client.post("/api/v1/score", json={"samples": samples}, query_string=options)
    assert ScoreReply.model_validate_json(reply.data).errors == []
    return reply.json["samples"]


@pytest.mark.parametrize("name", ["lab-de", "lab-fr", "lab-us", "winescan"])
def test_a_routine_analysis_is_scored_unedited(command, name):
    result = command("score", SHEETS / f"{name}.csv", "--json")
    assert result.returncode == 0
    for sample in json.loads(result.stdout)["samples"]:
        assert sample["missing"] == SELDOM[name == "winescan" :]
        assert sample["next_measurement"] in sample["missing"]
        assert sample["low"] < sample["score"] < sample["high"]
        assert sample["wine_assumed"] == (name != "winescan")


def test_a_gap_widens_the_interval_and_nothing_is_said_of_it(client):
    whole, routine, blank = scored(client, {}, dict.fromkeys(SELDOM), dict.fromkeys(SELDOM, ""))
    assert (routine["missing"], routine["score"]) == (
        blank["missing"],
        pytest.approx(blank["score"]),
    )
    assert (whole["missing"], whole["next_measurement"]) == ([], None)
    assert routine["high"] - routine["low"] > whole["high"] - whole["low"]
    assert [key for key, pull in routine["pulls"].items() if pull is None] == SELDOM
    assert (routine["stack_grade"], routine["equations"]["published"]) == (None, None)


def test_an_equation_answers_if_it_has_its_measurements(client):
    whole, lacking = scored(client, {}, {"volatile_acidity": None})
    assert lacking["equations"] == whole["equations"] | {"cross-validated": None}


def test_too_little_is_said_in_place_of_a_score(client, command, tmp_path):
    (sample,) = scored(client, dict.fromkeys(WINE) | {"pH": 3.3})
    assert {sample[key] for key in ("score", "grade", "probabilities", "rank")} == {None}
    assert "average wine" in sample["warnings"][0]
    (file := tmp_path / "day.csv").write_text("name,pH,alcohol\nA,3.3,\nB,3.3,12\nC,,\n")
    result = command("score", file, "--report", tmp_path / "out.csv")
    assert "A: What was measured tells hardly more" in result.stdout
    little, some, *_ = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))
    assert (little["Score"], little["Grade"], little["Measure next"]) == ("", "No score", "Alcohol")
    assert float(some["Score"]) > 5
    assert some["Not measured"].endswith("Density, Sulphates")


@pytest.mark.parametrize(
    ("total", "limits", "is_in_doubt"), [(150, [], False), (170, [], True), (201, [200], False)]
)
def test_without_sugar_the_limit_on_so2_is_judged_as_far_as_it_can_be(
    client, total, limits, is_in_doubt
):
    (sample,) = scored(client, {"residual_sugar": None, "total_sulfur_dioxide": total})
    assert [each["limit"] for each in sample["limits"]] == limits
    assert ("Measure residual sugar" in str(sample["warnings"])) == is_in_doubt


def test_no_limit_is_judged_on_what_is_missing(client):
    (sample,) = scored(client, {"free_sulfur_dioxide": 140, "total_sulfur_dioxide": None})
    assert sample["limits"] == []


def test_total_acidity_without_volatile_acidity_is_used_and_said_to_be(client):
    lacking = {"volatile_acidity": None}
    by_total = lacking | {"fixed_acidity": None, "total_acidity": 12}
    by_fixed = lacking | {"fixed_acidity": 12 - 0.52 * 75.04 / 60.05}  # The median red's.
    total, fixed = scored(client, by_total, by_fixed)
    assert total["score"] == pytest.approx(fixed["score"], abs=1e-3)
    assert total["missing"] == ["volatile_acidity"]
    assert "less a usual 0.52 g/L" in total["warnings"][0]


def test_the_command_says_when_it_has_assumed_red(command):
    assert "2 wines state no type, and were assumed to be red" in (
        command("score", SHEETS / "lab-de.csv").stdout
    )
    assert "assumed" not in command("score", SHEETS / "lab-de.csv", "--wine", "red").stdout
    assert "assumed" not in command("score", SHEETS / "winescan.csv").stdout


def test_the_batch_marks_a_score_outside_the_data_but_not_one_with_mere_gaps(client):
    sheet = b"""name,type,alcohol,volatile acidity,residual sugar,pH,density
    Dry,white,12.5,0.32,6.2,3.12,0.9942
    Auslese,white,8.0,0.6,95,3.05,1.036
    Bare,white,,,95,,"""
    wines = read_into_wines(client, "score", [Upload("lab.csv", sheet)])
    rows = sent_to(client, "score", "judge", wines).json["wines"]
    assert ["outside" in row["marks"] for row in rows] == [False, True, False]
