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


def test_page_api_and_command_read_names_alike(client, command, tmp_path):
    pattern, (one, *_) = "{id}_{client}_{name}", example_files()
    stems = [
        "1_A_R_rep1",
        "1_A_R_rep2",
        "2_A_R_rep1",
        "3_B_R_rep1",
        "4_B_Rosé_1mm",
        "5_B_x",
        "Spare",
    ]
    files = [Upload(f"{stem}.csv", one.content + b"\n" * at) for at, stem in enumerate(stems)]
    files[5] = Upload(files[5].name, b"Client: Ott\n" + one.content)
    files.append(Upload("6_C_empty.csv", b"nothing"))
    for file in files:
        (tmp_path / file.name).write_bytes(file.content)
    wines = read_into_wines(client, "spectra", files, facts={"pattern": pattern})
    *page, refused = sent_to(client, "spectra", "judge", wines).json["wines"]
    body, kind = form(files)
    api = client.post(f"/api/v1/check?pattern={pattern}", data=body, content_type=kind).json
    printed = json.loads(command("check", str(tmp_path), "--pattern", pattern, "--json").stdout)
    expected = ["1 A R", "2 A R (2)", "3 B R", "4 B Rosé", "5 Ott x", "Spare"]
    for samples in (page, api["samples"], printed["samples"]):
        parts = ([each["sample_number"], each["client"], each["name"]] for each in samples)
        assert [" ".join(filter(None, each)) for each in parts] == expected
    assert refused["client"] == "C"


def test_a_refused_row_keeps_the_client_of_its_column(client):
    table = Upload("t.csv", b"name,Kunde,L*,a*,b*\nAnna,Ott,98,0,4\nZita,Keller,981,0,4\n")
    saved = sent_to(client, "spectra", "export/csv", read_into_wines(client, "spectra", [table]))
    assert [row["Client"] for row in csv.DictReader(io.StringIO(saved.text))] == ["Ott", "Keller"]


def test_a_wine_of_more_scans_than_a_callback_takes_is_shown(client):
    ((scan,),) = read_into_wines(client, "spectra", example_files()[:1])
    count = 1 + MOST_BYTES // len(json.dumps(scan))
    reply = client.post("/batch/spectra/wine", json={"wines": [[scan] * count]})
    assert f"{count:,} scans, within" in reply.text


def test_only_an_admins_callback_may_be_large(client, setting):
    setting(VINOSCOPE_ADMIN_PASSWORD=cellar.PASSWORD)
    large = {"data": b" " * MOST_BYTES + b"{}", "content_type": "application/json"}
    refused = client.post("/_dash-update-component", **large)
    assert (refused.status_code, "1 MB" in refused.text) == (413, True)
    cellar.sign_in(client)
    assert client.post("/_dash-update-component", **large).status_code == 400
