"""Files through the command line, the API and the page's own routes, and the reports on them."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from data.lab import Lab
from data.spectra.examples import example_files, export
from data.spectra.simulated import simulated_spectrum
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from service import registry
from service.tools.check import check, read_colours, typed_colour
from tests.batch import read_into_wines, sent_to

TESTS = Path(__file__).parents[2]
PALE = simulated_spectrum(0.074, 0.012, 0.004)
FLAT = Upload("flat.csv", "".join(f"{nm},0.7\n" for nm in range(380, 781, 5)).encode())
NAMES = ["=SUM(A1)", "{=A1}", "<b>Δλ & rosé</b>"]
TABLE = Upload("t.csv", ("name,L,a,b\n" + "".join(f"{n},98.2,0.1,4.6\n" for n in NAMES)).encode())


@pytest.fixture
def day(tmp_path):
    for file in [*example_files(), FLAT]:
        (tmp_path / file.name).write_bytes(file.content)
    return tmp_path


def check_files(files):
    return check(read_colours(files))


def render(checked, form):
    return b"".join(checked.export(form))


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


def test_pdf_can_have_a_page_a_wine(command, day, tmp_path_factory):
    out = tmp_path_factory.mktemp("out") / "report.pdf"
    run = command("check", day, day / "absent.csv", "--report", out, "--wine-pages")
    assert "1 mm, from the name" in run.stdout
    pages = [page.extract_text() for page in PdfReader(out).pages]
    wines = [page for page in pages if page.startswith("WINE ")]
    summary, method = "".join(pages[: pages.index(wines[0])]), pages[-1]
    assert len(wines) == 13
    for text in ("9 of 13 wines", "not real wines", "flat.csv", "absent.csv cannot be read"):
        assert text in summary
    assert all("Path length" in page and "not a real wine" in page for page in wines)
    assert registry.active(BLANC_DE_NOIR).version in method


def test_names_stay_text_in_every_report(client):
    report = check_files([TABLE])
    rows = list(csv.reader(io.StringIO(render(report, "csv").decode("utf-8-sig"))))
    assert rows[1][:4] == ["'=SUM(A1)", "Blanc de noir", "yes", "98.2"]
    book = openpyxl.load_workbook(io.BytesIO(post(client, [TABLE], report="xlsx").data))
    assert [(c.value, c.data_type) for c in book["Wines"]["A"][1:]] == [(n, "s") for n in NAMES]
    assert NAMES[2] in PdfReader(io.BytesIO(render(report, "pdf"))).pages[0].extract_text()


def test_long_name_is_printed_whole_on_its_page():
    name = "Weingut_Mueller_Spaetburgunder_Blanc_de_Noir_Fass_12_Vorlauf_2026"
    pdf = render(check_files([export(name, PALE, 10, 0)]), "pdf")
    assert name in PdfReader(io.BytesIO(pdf)).pages[0].extract_text().replace("\n", "")


def test_one_wine_fits_one_page():
    pdf = render(check(typed_colour(Lab(98.2, 0.1, 4.6))), "pdf")
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert "Looks like a blanc de noir" in page.extract_text()


@pytest.mark.parametrize("tank", ["Tank06", "Tank07"])
def test_haze_does_not_hide_a_pink(client, tank):
    files = map(Upload.from_path, sorted((TESTS / "fixtures/haze").glob(f"{tank}*")))
    clean, hazy = post(client, files).json["samples"]
    assert hazy["L"] < clean["L"] - 1
    assert hazy["probabilities"]["rose"] == pytest.approx(clean["probabilities"]["rose"], abs=0.05)
    assert clean["label"] == hazy["label"] == "Borderline to rosé"


@pytest.mark.parametrize(
    ("colour", "label", "given"),
    [
        ((98.5, -0.4, 5), "White or blanc de noir", "margin"),
        ((96.5, 1.8, 6.5), "Borderline to rosé", "advice"),
        ((20, 50, 30), "Red", None),
        ((70, 0, 8), "Out of range", None),
    ],
)
def test_verdict_margin_and_advice_are_the_same_everywhere(client, command, colour, label, given):
    table = Upload("t.csv", "L,a,b\n{},{},{}\n".format(*colour).encode())
    typed = {"samples": [dict(zip("Lab", colour, strict=True))]}
    (sample,) = client.post("/api/v1/check", json=typed).json["samples"]
    (filed,) = post(client, [table]).json["samples"]
    (row,) = sent_to(client, "spectra", "judge", read_into_wines(client, "spectra", [table])).json[
        "wines"
    ]
    (saved,) = csv.DictReader(io.StringIO(post(client, [table], report="csv").text))
    assert sample["label"] == filed["label"] == row["verdict"] == saved["Verdict"] == label
    assert [key for key in ("margin", "advice") if sample[key]] == [given] * bool(given)
    assert (sample["margin"], sample["advice"]) == (filed["margin"], filed["advice"])
    number = sample["advice"]["a"] if sample["advice"] else sample["margin"]
    assert saved["Margin (ΔE*ab)"] + saved["Aim for a*"] == str(number or "")
    pdf = PdfReader(io.BytesIO(post(client, [table], report="pdf").data)).pages[0].extract_text()
    for text in (pdf, command("check", "--lab", *colour).stdout):
        assert label in text
        assert number is None or f"{number:.2f}" in text


@pytest.mark.parametrize("name", ["unsimulated-tank.csv", "simulated.csv"])
@pytest.mark.parametrize("title", ["", "Simulated ageing\n", "Simulated: no\n"])
def test_no_name_makes_a_real_wine_simulated(name, title):
    real = title.encode() + (TESTS / "fixtures/haze/Tank06_plus000mAU.csv").read_bytes()
    report = check_files([Upload(name, real), Upload(name, title.encode() + TABLE.content)])
    assert [wine.simulated for wine in report.wines] == [False] * 4
    assert b"not real" not in render(report, "csv")


def test_examples_stay_simulated_under_any_name_and_in_a_report_that_is_read_again(client):
    examples = TESTS.parent / "docs/examples"
    paths = [*examples.glob("spectra/*"), examples / "labelled-colours.csv"]
    files = [*example_files()[::3], *map(Upload.from_path, paths)]
    renamed = [Upload(f"tank{at}_10mm.csv", file.content) for at, file in enumerate(files)]
    assert {sample["simulated"] for sample in post(client, renamed).json["samples"]} == {True}
    wines = read_into_wines(client, "spectra", [renamed[0], TABLE])[:2]
    edited = [[[row | {"name": f"Tank {at}"}, read]] for at, ((row, read),) in enumerate(wines)]
    rows = sent_to(client, "spectra", "judge", edited).json["wines"]
    assert ["simulated" in row["marks"] for row in rows] == [True, False]
    pdf = PdfReader(io.BytesIO(sent_to(client, "spectra", "export/pdf", edited).data))
    assert "not real wines: 1 of these 2" in pdf.pages[0].extract_text()
    for form in ("csv", "xlsx"):
        saved = Upload(f"day.{form}", sent_to(client, "spectra", f"export/{form}", edited).data)
        assert [wine.simulated for wine in check_files([saved]).wines] == [True, False]
