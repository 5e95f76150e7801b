"""Files through the command line, the API and the page's own routes, and the reports on them."""

import csv
import io
import json

import openpyxl
import pytest
from pypdf import PdfReader

from data.lab import Lab
from data.spectra.examples import example_files, export, zipped
from data.spectra.simulated import simulated_spectrum
from data.uploads import Upload
from models.blanc_de_noir import BLANC_DE_NOIR
from service import registry
from service.check import check_files
from service.reports import one_wine_pdf, render

PALE = simulated_spectrum(0.074, 0.012, 0.004)
FLAT = Upload("flat.csv", "".join(f"{nm},0.7\n" for nm in range(380, 781, 5)).encode())
NAMES = ["=SUM(A1)", "{=A1}", "<b>Δλ & rosé</b>"]
TABLE = Upload("t.csv", ("name,L,a,b\n" + "".join(f"{n},98.2,0.1,4.6\n" for n in NAMES)).encode())


@pytest.fixture
def day(tmp_path):
    for file in [*example_files(), FLAT]:
        (tmp_path / file.name).write_bytes(file.content)
    return tmp_path


def post(client, files, path="/api/v1/check", **options):
    parts = [(io.BytesIO(file.content), file.name) for file in files]
    return client.post(path, data={"files": parts, **options})


def test_command_and_api_give_the_same_json_and_refuse_only_the_unclear_file(command, client, day):
    run = command("check", *sorted(day.iterdir()), "--replicates", "suffix", "--json")
    reply = json.loads(run.stdout)
    files = map(Upload.from_path, sorted(day.iterdir()))
    assert reply == post(client, files, replicates="suffix").json
    assert (run.returncode, len(reply["samples"])) == (1, 11)
    assert ["--quantity" in error["message"] for error in reply["errors"]] == [True]
    doubted = next(sample for sample in reply["samples"] if sample["if_1mm"])
    assert (doubted["verdict"], doubted["if_1mm"]["verdict"]) == ("borderline", "rose")


def test_options_serve_only_files_that_state_nothing(client):
    files = [export("a", PALE, 1, 0), export("b_10mm", PALE, 10, 0), FLAT]
    a, b, flat = post(client, files, path_mm="1,0", quantity="fraction").json["samples"]
    assert (a["path"], b["path"]) == ("1 mm, as set", "10 mm, from the name")
    assert a["L"] == pytest.approx(b["L"], abs=0.01)
    assert b["warnings"][0] == "Read at 10 mm, from the name, not 1 mm."
    assert flat["replicates"][0]["quantity"] == "fraction"


@pytest.mark.parametrize("option", [{"path_mm": "0"}, {"quantity": "raw"}, {"report": "doc"}])
def test_bad_option_is_refused(client, option):
    assert post(client, [FLAT], **option).status_code == 400


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["flat.csv", "--lab", 98, 0, 4],
        ["flat.csv", "--path-mm", "-1"],
        ["flat.csv", "--report", "out.doc"],
        [".", "--report", "flat.csv"],
    ],
)
def test_wrong_call_exits_with_2_and_overwrites_nothing(command, day, monkeypatch, arguments):
    monkeypatch.chdir(day)
    assert command("check", *arguments).returncode == 2
    assert (day / "flat.csv").read_bytes() == FLAT.content


def test_pdf_has_a_summary_a_page_a_wine_and_the_method(command, day, tmp_path_factory):
    out = tmp_path_factory.mktemp("out") / "report.pdf"
    run = command("check", day, day / "absent.csv", "--report", out)
    assert "1 mm, from the name" in run.stdout
    summary, *wines, method = (page.extract_text() for page in PdfReader(out).pages)
    assert len(wines) == 13
    for text in ("9 of 13 wines", "not real wines", "flat.csv", "absent.csv cannot be read"):
        assert text in summary
    assert all("Path length" in page and "not real wines" in page for page in wines)
    assert registry.active(BLANC_DE_NOIR).version in method


def test_names_stay_text_in_every_report(client):
    report = check_files([TABLE])
    rows = list(csv.reader(io.StringIO(render(report, "csv").decode("utf-8-sig"))))
    assert rows[1][:4] == ["'=SUM(A1)", "Blanc de noir", "yes", "98.2"]
    book = openpyxl.load_workbook(io.BytesIO(post(client, [TABLE], report="xlsx").data))
    assert [(c.value, c.data_type) for c in book["Wines"]["A"][1:]] == [(n, "s") for n in NAMES]
    assert NAMES[2] in PdfReader(io.BytesIO(render(report, "pdf"))).pages[3].extract_text()


def test_long_name_is_printed_whole_on_its_page():
    name = "Weingut_Mueller_Spaetburgunder_Blanc_de_Noir_Fass_12_Vorlauf_2026"
    pdf = render(check_files([export(name, PALE, 10, 0)]), "pdf")
    assert name in PdfReader(io.BytesIO(pdf)).pages[0].extract_text().replace("\n", "")


def test_one_wine_fits_one_page():
    pdf = one_wine_pdf(registry.active(BLANC_DE_NOIR), Lab(98.2, 0.1, 4.6))
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert "Looks like a blanc de noir" in page.extract_text()


def test_scans_come_back_from_the_browser_with_the_colour_that_the_api_gives(client):
    files = [Upload("day.zip", zipped(example_files()[:3]))]
    scans = post(client, files, "/spectra/read").json["scans"]
    (row,) = client.post("/spectra/judge", json={"wines": [scans]}).json["wines"]
    (sample,) = post(client, files).json["samples"]
    assert [row[f"{axis}*"] for axis in "Lab"] == [round(sample[axis], 2) for axis in "Lab"]
    for damage in (
        {"points": "AAAA"},
        {"points": None},
        {"path_mm": "1e999"},
        {"name": " "},
        {"colour": [900, 0, 0]},
    ):
        assert (
            client.post("/spectra/judge", json={"wines": [[scans[0] | damage]]}).status_code == 400
        )
    assert client.post("/spectra/report/pdf", data=b"[").status_code == 400
