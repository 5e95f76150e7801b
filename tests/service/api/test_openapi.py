"""The OpenAPI document describes the replies that the routes really give."""

import io

import pytest
from jsonschema import Draft202012Validator

from benchmarks.servers import ROOT
from data.chemistry import KEYS
from data.spectra.examples import example_files
from data.uploads import Upload
from service import heavy

TABLE = Upload.from_path(ROOT / "docs/examples/labelled-colours.csv")
WINE = dict(zip(KEYS, [8.1, 0.58, 0.21, 2.3, 0.074, 14, 52, 0.9964, 3.33, 0.61, 11.2], strict=True))
COLOURS = [(98.2, 0.1, 4.6), (96.5, 1.8, 6.5), (20, 50, 30), (150, 0, 0)]


def files(*uploads):
    return {"data": {"files": [(io.BytesIO(each.content), each.name) for each in uploads]}}


def samples(*each):
    return {"json": {"samples": each}}


def closed(schema):
    """With no room for a field that the document does not name."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | strict


def require_described(client, route, reply):
    document = client.get("/api/v1/openapi.json").json
    described = document["paths"][f"/api/v1/{route}"]["post"]["responses"][str(reply.status_code)]
    schema = described["content"][reply.mimetype]["schema"]
    if reply.is_json:
        whole = schema | {"components": closed(document["components"])}
        Draft202012Validator(whole).validate(reply.json)


@pytest.mark.parametrize(
    ("route", "request_", "status"),
    [
        ("check", samples(*(dict(zip("Lab", each, strict=True)) for each in COLOURS)), 200),
        (
            "check",
            files(*example_files(), TABLE),
            200,
        ),
        ("check", files(Upload("empty.csv", b"")), 422),
        ("check", samples(), 400),
        ("check", {"data": b" " * 22_000_000}, 413),
        ("score", samples(WINE, WINE | {"type": "white", "volatile_acidity": 1.3}, {}), 200),
        ("score", samples({"alcohol": 12}, {"pH": 3.3}), 200),
        ("score", samples({"alcohol": 120}), 422),
        ("identify", samples({"proline": 1200, "flavanoids": 3}, {"hue": 1}, {"alcohol": 4}), 200),
        ("identify", samples({"sugar": 2}), 422),
        ("blend", files(Upload.from_path(ROOT / "docs/examples/tanks.csv")), 200),
        ("blend", samples({"L": 92, "a": 6, "b": 9, "volume": 500}), 200),
        ("blend", samples({"L": 92, "a": 6, "b": 9}), 422),
        ("fining", files(Upload.from_path(ROOT / "docs/examples/fining-trial.csv")), 200),
    ],
)
def test_a_reply_fits_its_schema(client, route, request_, status):
    reply = client.post(f"/api/v1/{route}", **request_)
    assert reply.status_code == status
    require_described(client, route, reply)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_report_has_a_type_that_is_described(client, form):
    reply = client.post(f"/api/v1/score?report={form}", **samples(WINE))
    assert (reply.status_code, reply.is_json) == (200, False)
    require_described(client, "score", reply)


def test_a_busy_server_is_described(client, monkeypatch):
    monkeypatch.setattr(heavy, "MOST_WAITING", -1)
    monkeypatch.setattr("service.web.offload.child", heavy.Child())
    reply = client.post("/api/v1/check", **files(Upload("a.csv", b"L,a,b\n98,0,4")))
    assert reply.status_code == 503
    require_described(client, "check", reply)


def test_a_sample_needs_the_measurements_that_the_route_needs(client):
    paths = client.get("/api/v1/openapi.json").json["paths"]
    routes = (paths[f"/api/v1/{name}"] for name in ("check", "identify", "score"))
    bodies = (each["post"]["requestBody"]["content"]["application/json"] for each in routes)
    needed = [body["schema"]["properties"]["samples"]["items"]["required"] for body in bodies]
    assert needed == [[], [], []]
