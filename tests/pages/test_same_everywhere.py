"""The same wines through page, route and command give the same values in the same words."""

import csv
import io
import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from data.export import to_csv
from data.messages.numbers import format_number, format_probability

RED = {
    "fixed_acidity": "8,1",
    "volatile_acidity": "0.58",
    "citric_acid": "0.21",
    "residual_sugar": "2.3",
    "chlorides": "74 mg/L",
    "free_sulfur_dioxide": "14",
    "total_sulfur_dioxide": "52",
    "density": "996.4 kg/m³",
    "pH": "3.33",
    "sulphates": "0.61",
    "alcohol": "11.2 %",
}


def of_check(sample, row):
    assert row["Verdict"] == sample["label"]
    chances = map(format_probability, (sample["probabilities"] or {}).values())
    numbers = [sample["margin"], *(sample["advice"] or {}).values()]
    texts = [format_number(each, 2) for each in numbers if each is not None]
    return [sample["label"].lower(), *chances, *texts, *sample["warnings"]]


def of_score(sample, row):
    assert float(row["Score"]) == round(sample["score"], 2)
    assert row["Grade"].lower() == sample["grade"]
    numbers = [f"{sample[key]:.1f}" for key in ("low", "high")]
    words = [row[key] for key in ("Grade", "Published stack", "Ranks above (%)", "EU limits")]
    return [*numbers, *words, *sample["warnings"]]


def of_identify(sample, row):
    assert (sample["cultivar"] or "Unlike") in row["Cultivar"]
    assert row["Remarks"] == " ".join(sample["warnings"])
    assert row["Next assay"].lower() == (sample["next_assay"] or "")
    return [row["Cultivar"], row["Next assay"]]


SHARED = {"check": of_check, "score": of_score, "identify": of_identify}
ANSWERS = {"check": "main", "score": "main", "identify": "#identify-verdict"}
FOLDS = {"check": "#check-svm-fold summary", "score": "#score-others-fold summary"}


@pytest.mark.parametrize(
    ("tool", "wine"),
    [
        ("check", {"L": "98,5", "a": "−0,4", "b": "5"}),
        ("check", {"L": "96.5", "a": "1.8", "b": "6.5"}),
        ("check", {"L": "9.82", "a": "0.1", "b": "4.6"}),
        ("score", RED),
        ("score", RED | {"alcohol": "17", "total_sulfur_dioxide": "0.16 g/L"}),
        ("identify", {"flavanoids": "3", "proline": "1,120"}),
        ("identify", {"flavanoids": "2,6"}),
        ("identify", {"alcohol": "4 % vol"}),
    ],
)
def test_page_route_and_command_agree(visit, client, command, tmp_path, tool, wine):
    (file := tmp_path / "wine.csv").write_text(to_csv(list(wine), [wine.values()]), "utf-8")
    route, typed = f"/api/v1/{tool}", {"samples": [wine]}
    (sample,) = client.post(route, json=typed).json["samples"]
    filed = client.post(route, data={"files": (io.BytesIO(file.read_bytes()), file.name)}).json
    assert json.loads(command(tool, file, "--json").stdout) == filed
    assert {key: filed["samples"][0][key] for key in sample} == sample | {"name": "Row 2"}

    exported = client.post(f"{route}?report=csv", json=typed).data.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(exported))
    printed = command(tool, file).stdout
    page = visit(f"/{tool}?{urlencode(wine)}")
    if tool in FOLDS:
        page.click(FOLDS[tool])
    answer = page.locator(ANSWERS[tool])
    for words in filter(None, SHARED[tool](sample, row)):
        pattern = re.compile(r"\s".join(map(re.escape, words.split())), re.IGNORECASE)
        assert pattern.search(printed), words
        expect(answer).to_contain_text(words, ignore_case=True)
