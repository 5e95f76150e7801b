import csv
import io
import json

import numpy as np
import openpyxl
import pytest

from data.columnar import PART_ROWS

WINE = {"L": "98,2", "a": 0.1, "b": 4.6}


def test_api_and_command_give_the_same_json(client, command):
    reply = client.post("/api/v1/check", json={"samples": [WINE]})
    printed = command("check", "--lab", "98,2", "0.1", "4.6", "--json")
    assert (reply.status_code, printed.returncode) == (200, 0)
    assert json.loads(printed.stdout) == reply.json
    (sample,) = reply.json["samples"]
    assert (sample["L"], sample["verdict"], sample["published_svm"]) == (
        98.2,
        "blanc_de_noir",
        True,
    )
    assert list(sample["probabilities"]) == ["white", "blanc_de_noir", "rose"]


def test_command_prints_a_table_and_reports_refusals_in_its_status(command):
    assert "White wine" in command("check", "--lab", 98.9, -0.9, 5.5).stdout.splitlines()[2]
    refused = command("check", "--lab", 150, 0, 5)
    assert refused.returncode == 1
    assert "L* cannot be above 105" in refused.stderr
    assert command("check", "--lab", 98, 0).returncode == 2


def test_bad_sample_does_not_stop_the_good_one(client):
    bad = [WINE | {"name": "hot", "L": 150}, WINE | {"a": True}, {"L": 98, "a": 0}]
    reply = client.post("/api/v1/check", json={"samples": [*bad, WINE]})
    assert (reply.status_code, len(reply.json["samples"])) == (200, 1)
    assert [error["source"] for error in reply.json["errors"]] == ["hot", "Sample 2", "Sample 3"]
    assert client.post("/api/v1/check", json={"samples": bad}).status_code == 422


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        pytest.param("{", 400, "not JSON", id="broken"),
        pytest.param("[]", 400, "no list of samples", id="list"),
        pytest.param('{"samples": [1]}', 400, "no list of samples", id="number"),
        pytest.param('{"samples": [{}], "pth": 1}', 400, "no option “pth”", id="option"),
        pytest.param(json.dumps({"samples": [{}] * 100_001}), 400, "The limit is", id="many"),
        pytest.param(" " * 22_000_000, 413, "20 MB", id="large"),
    ],
)
def test_bad_request_is_refused_with_its_cause(client, body, status, cause):
    reply = client.post("/api/v1/check", data=body, content_type="application/json")
    assert reply.status_code == status
    assert cause in reply.json["errors"][0]["message"]


def test_openapi_describes_the_fields_and_the_reply(client):
    document = client.get("/api/v1/openapi.json").json
    body = document["paths"]["/api/v1/check"]["post"]["requestBody"]["content"]["application/json"]
    assert body["schema"]["properties"]["samples"]["items"]["properties"]["L"]["maximum"] == 105
    assert "out_of_range" in document["components"]["schemas"]["Verdict"]["enum"]


def test_many_small_files_are_refused_by_their_count(client):
    for count in (2_001, 6_000):
        parts = [(io.BytesIO(b"L,a,b\n98,0,4"), f"{at}.csv") for at in range(count)]
        reply = client.post("/api/v1/check", data={"files": parts})
        assert (reply.status_code, reply.json["errors"][0]["code"]) == (400, "api.too_many_files")


@pytest.mark.parametrize(
    ("method", "path", "status", "allowed"),
    [
        ("GET", "/api/v1/check", 405, "POST"),
        ("PUT", "/api/v1/score", 405, "POST"),
        ("POST", "/api/v1/openapi.json", 405, "GET"),
        ("GET", "/api/v2/check", 404, None),
        ("POST", "/api/v1/chek", 404, None),
        ("GET", "/api/", 404, None),
    ],
)
def test_wrong_method_or_address_is_refused_in_json(client, method, path, status, allowed):
    reply = client.open(path, method=method)
    assert (reply.status_code, reply.headers.get("Allow")) == (status, allowed)
    assert reply.json["errors"][0]["code"] == ("api.wrong_method" if allowed else "api.no_route")


def test_an_error_has_its_code_place_name_and_row(client, command, tmp_path):
    (file := tmp_path / "day.csv").write_text("name,L,a,b,taster\nA,98,0,4,x\nB,150,x,4,\n,98,,4,")
    reply = json.loads(command("check", file, "--json").stdout)
    assert [(e["source"], e["code"], e["name"], e["row"]) for e in reply["errors"]] == [
        ("day.csv, row 3", "value.too_high", "B", 3),
        ("day.csv, row 4", "value.missing", None, 4),
    ]
    assert reply["ignored_columns"] == ["taster"]
    printed = command("check", file, "--report", report := tmp_path / "out.csv")
    assert "Ignored column: taster." in printed.stdout
    assert "B in day.csv, row 3: L* cannot be above 105" in printed.stderr
    rows = list(csv.DictReader(io.StringIO(report.read_text("utf-8-sig"))))
    assert [(row["Sample"], row["Verdict"]) for row in rows[1:]] == [
        ("B", "Not judged"),
        ("day.csv, row 4", "Not judged"),
    ]
    assert rows[1]["Remarks"].startswith("day.csv, row 3: L* cannot be above 105")


@pytest.mark.parametrize("route", ["check", "identify"])
def test_a_reply_in_many_chunks_is_that_of_its_single_wines(client, route):
    count, random = 2 * PART_ROWS + 7, np.random.default_rng(0)
    values = random.normal([96, 1, 6, 1.5], [3, 2, 3, 1.5], (count, 4)).round(2).tolist()
    keys = ("L", "a", "b", "flavanoids")
    wines = [dict(zip(keys, row, strict=True), name=f"w{at}") for at, row in enumerate(values)]
    reply = client.post(f"/api/v1/{route}", json={"samples": wines}).json
    assert reply["errors"]
    assert len(reply["samples"]) + len(reply["errors"]) == count
    for sample in reply["samples"][::397]:
        wine = wines[int(sample["name"][1:])]
        (alone,) = client.post(f"/api/v1/{route}", json={"samples": [wine]}).json["samples"]
        assert alone.pop("probabilities") == pytest.approx(sample.pop("probabilities"))
        assert alone == sample
    book = client.post(f"/api/v1/{route}?report=xlsx", json={"samples": wines}).data
    names = [row[0] for row in openpyxl.load_workbook(io.BytesIO(book))["Wines"].values][1:]
    assert names == [each["name"] for each in (*reply["samples"], *reply["errors"])]


def test_route_and_command_take_a_mapping_and_report_conversions_and_details(
    client, command, tmp_path
):
    (sheet := tmp_path / "lab.csv").write_text("Kunde;Líh;Prolin\nNord;108;900\n", "utf-8")
    pairs = ["Líh=alcohol (g/L)", "Prolin=ignore"]
    options = {"columns": ";".join(pairs)}
    sample = {"Kunde": "Nord", "Líh": 108, "Prolin": 900}
    replies = [
        client.post("/api/v1/identify", json={"samples": [sample], **options}).json,
        client.post("/api/v1/identify", data={"files": sheet.open("rb"), **options}).json,
        json.loads(command("identify", sheet, "--json", *(f"--column={p}" for p in pairs)).stdout),
    ]
    plain = client.post("/api/v1/identify", json={"samples": [{"alcohol": 108 / 7.8924}]}).json
    for reply in replies:
        (wine,), (conversion,) = reply["samples"], reply["conversions"]
        assert wine["probabilities"] == pytest.approx(plain["samples"][0]["probabilities"])
        assert (wine["client"], reply["ignored_columns"]) == ("Nord", ["Prolin"])
        assert (conversion["column"], conversion["measurement"]) == ("Líh", "alcohol")
    assert "Líh: Converted from g/L" in command("identify", sheet, "--column", pairs[0]).stdout
    assert command("identify", sheet, "--column", "alcohol").returncode == 2
