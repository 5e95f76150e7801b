import json

import pytest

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
