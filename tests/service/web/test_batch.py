import csv
import io
import json
from pathlib import Path

import pytest

from benchmarks.uploads import form
from data.spectra.examples import example_files, zipped
from data.uploads import Upload
from service.tools.batch.document import EMPTY
from service.web.callback_size import MOST_BYTES
from tests import cellar
from tests.batch import read_into_wines, sent_to, wines_of

SAVED = Path(__file__).parents[2] / "fixtures/batch-format-1"


@pytest.mark.parametrize("tool", ["spectra", "score", "identify"])
def test_a_batch_of_format_1_opens_whole(client, tool):
    fixture = json.loads((SAVED / f"{tool}.json").read_text("utf-8"))
    kept = {part: fixture["saved"][part] for part in ("batch", "history")}
    opened = client.post(f"/batch/{tool}/open", json=kept).json
    for file in opened["batch"]["files"].values():
        if columns := file.pop("columns", None):
            file["ignored"] = [each["heading"] for each in columns]
    assert opened["batch"].items() >= (kept["batch"] | {"format": 2}).items()
    assert opened["history"] == kept["history"]
    judged = sent_to(
        client, tool, "judge", wines_of(kept["batch"], fixture["saved"]["readings"])
    ).json["wines"]
    assert [each["name"] for each in judged if "name" in each] == fixture["wines"]
    refusals = [each["refusal"] for each in judged if "refusal" in each]
    assert all(part in text for part, text in zip(fixture["refusals"], refusals, strict=True))


def test_scans_come_back_with_the_colour_that_the_api_gives(client):
    files = [Upload("day.zip", zipped(example_files()[:3]))]
    (row,) = sent_to(client, "spectra", "judge", read_into_wines(client, "spectra", files)).json[
        "wines"
    ]
    body, kind = form(files)
    (sample,) = client.post("/api/v1/check", data=body, content_type=kind).json["samples"]
    assert [row[axis] for axis in "Lab"] == [round(sample[axis], 2) for axis in "Lab"]


@pytest.mark.parametrize(
    "damage",
    [
        {"points": ["AAAA", "AAAA"]},
        {"points": None},
        {"path_mm": "1e999"},
        {"colour": [900, 0, 0]},
        {"warnings": [{"code": "text", "parameters": {}}]},
    ],
)
def test_a_damaged_reading_is_the_senders_fault(client, damage):
    (((row, reading),),) = read_into_wines(client, "spectra", example_files()[:1])
    assert sent_to(client, "spectra", "judge", [[[row, reading | damage]]]).status_code == 400


@pytest.mark.parametrize("tool", ["spectra", "score", "identify"])
@pytest.mark.parametrize(
    "path", ["open", "open_file", "add", "edit/remove", "undo", "judge", "export/csv"]
)
def test_nonsense_is_the_senders_fault(client, tool, path):
    for body in (b"[", b'{"wines": [[[null, ["a", [1]]]]]}'):
        assert client.post(f"/batch/{tool}/{path}", data=body).status_code == 400


def test_an_edit_of_rows_that_have_gone_is_refused(client):
    edit = {"batch": EMPTY.stored(), "ids": [3], "value": "Anna"}
    reply = client.post("/batch/score/edit/rename", json=edit)
    assert reply.json["errors"][0]["code"] == "batch.overtaken"


def test_no_export_is_made_by_another_model_than_the_grids(client):
    wines = read_into_wines(client, "spectra", example_files()[:1])
    reply = client.post("/batch/spectra/export/pdf", json={"wines": wines, "model": "earlier"})
    assert reply.json["errors"][0]["code"] == "batch.other_model"


def test_assays_are_not_judged_as_those_of_another_model(client):
    table = Upload("t.csv", b"name,flavanoids\nAnna,2.98\n")
    wines = read_into_wines(client, "identify", [Upload("day.zip", zipped([table]))])
    (row,) = csv.DictReader(io.StringIO(sent_to(client, "identify", "export/csv", wines).text))
    assert row["Cultivar"] == "Leaning to Barolo"
    (((_, (name, values, *_)),),) = wines
    (row,) = sent_to(client, "identify", "judge", [[[None, [name, values, "other"]]]]).json["wines"]
    assert row["refusal"].startswith("Anna: It was read for a model with other assays")


def test_only_an_admins_callback_may_be_large(client, setting):
    setting(VINOSCOPE_ADMIN_PASSWORD=cellar.PASSWORD)
    large = {"data": b" " * MOST_BYTES + b"{}", "content_type": "application/json"}
    refused = client.post("/_dash-update-component", **large)
    assert (refused.status_code, "1 MB" in refused.text) == (413, True)
    cellar.sign_in(client)
    assert client.post("/_dash-update-component", **large).status_code == 400
