"""A report for each client, through the command, the API and the page's own route."""

import io
import json
import re
import zipfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from data.messages import Message
from data.spectra.examples import export
from data.spectra.simulated import simulated_spectrum
from data.uploads import Upload
from service.reports.clients import Discretion, file_name
from service.reports.numbering import counted_on
from tests.batch import read_into_wines, sent_to

DAY = Path(__file__).parents[2] / "cases/lab-day"
PATTERN = "{id}_{client}_{name}"
OWN = {
    "ClientA": ["27-0001", "BdN", "27-0002"],
    "ClientB": ["27-0003", "Dornfelder", "27-0004", "Spaetburgunder", "27-0007"],
    "ClientC": ["27-0005", "Riesling", "27-0006", "Rotwein"],
}
BROKEN = [Upload("27-0007_ClientB_Secco.csv", b"cut off"), Upload("notes.txt", b"Call Ott")]
PALE = simulated_spectrum(0.074, 0.012, 0.004)


def day_files():
    return [*map(Upload.from_path, sorted(DAY.iterdir())), *BROKEN]


def table(*rows, name="t.csv", header="name,client,L,a,b"):
    return Upload(name, "\n".join([header, *rows]).encode())


def post(client, files, **options):
    parts = [(io.BytesIO(file.content), file.name) for file in files]
    return client.post("/api/v1/check", data={"files": parts, **options})


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def text(pdf):
    return " ".join(pages(pdf))


def unzipped(content):
    """Each report's text, by the client in its file's name."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name.partition("_")[2][:-4]: text(archive.read(name)) for name in archive.namelist()}


def image(size, form="PNG"):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), form)
    return file.getvalue()


def test_each_client_gets_their_own_and_nobody_elses_from_command_and_api(
    command, client, tmp_path
):
    (folder := tmp_path / "day").mkdir()
    for file in day_files():
        (folder / file.name).write_bytes(file.content)
    (tmp_path / "logo.jpg").write_bytes(image((900, 300), "JPEG"))
    (lab := tmp_path / "lab.toml").write_text(
        'lab_name = "Lab Süd"\nlab_address = "1 Road\\nTown"\nlogo = "logo.jpg"', "utf-8-sig"
    )
    out = tmp_path / "day.zip"
    command("check", folder, "--pattern", PATTERN, "--letterhead", lab, "--report", out)
    reports = unzipped(out.read_bytes())
    assert list(reports) == [*OWN, "No-client"]
    for whose, report in reports.items():
        for other, words in (OWN | {"No-client": ["notes.txt"]}).items():
            assert {word in report for word in words} == {whose == other}
        assert [each for each in OWN if each in report] == [whose] * (whose in OWN)
        assert all(each in report for each in ("Lab Süd 1 Road Town", "signature", "Page 1 of"))
        assert whose not in OWN or not re.search("Blank|Kontrolle|SVM|ccredit", report)
    archive = zipfile.ZipFile(out)
    assert len({name.partition("_")[0] for name in archive.namelist()}) == 4
    (logo,) = PdfReader(archive.open(archive.namelist()[0])).pages[0].images
    assert logo.image.size == (660, 220)
    options = {"lab_name": "Lab Süd", "lab_address": "1 Road\nTown", "pattern": PATTERN}
    logo = (io.BytesIO(image((9, 9))), "logo.png")
    assert unzipped(post(client, day_files(), report="zip", logo=logo, **options).data) == reports


def test_the_commands_table_says_whose_each_wine_is(command):
    lines = command("check", DAY, "--pattern", PATTERN).stdout.splitlines()
    assert lines[2].startswith("BdN")
    assert lines[2].split()[-2:] == ["27-0001", "ClientA"]


def test_eight_wines_take_two_numbered_pages(client):
    first, second = pages(post(client, day_files()[:8], report="pdf").data)
    assert ("Page 1 of 2" in first, "Page 2 of 2" in second) == (True, True)
    assert all(each in second for each in ("Method", "Model", "Place and date"))


def test_a_shared_table_names_neither_its_file_nor_its_other_columns(client):
    rows = ["Cask,Ott,98,0,4,4.1.2027,", ",OTT,98,x,4,,", "Vat,Berg,,,y,,"]
    shared = table(*rows, name="O+B.csv", header="name,client,L,a,b,date,owed by B")
    reports = unzipped(post(client, [shared], report="zip", report_number="9/2027").data)
    assert all(each in reports["Ott"] for each in ("Row 3", "Cask", "2027-01-04", "Report 9/2027"))
    assert all(each in reports["Berg"] for each in ("Vat", "Not judged", "Report 10/2027"))
    assert not re.search(r"O\+B|owed by|Berg|Vat", reports["Ott"])
    unaddressed = table("Cask,98,0,4,", header="name,L,a,b,owed by B")
    assert "owed by B" in text(post(client, [unaddressed], report="pdf").data)


def test_a_clients_method_is_that_of_their_own_wines(client):
    files = [table("Cask,Ott,98,0,4"), day_files()[0]]
    reports = unzipped(post(client, files, report="zip", pattern=PATTERN).data)
    assert ["Beer-Lambert" in reports[each] for each in ("Ott", "ClientA")] == [False, True]


def test_any_message_loses_the_names_of_others():
    discretion = Discretion(["Their tank"], ["ott", "client b", "bergmann"], ["otto berg"])
    names = ["Their tank", "4_ClientB_x.csv", "Otto-Berg 3", "Bergmann 1", "Tank 4"]
    said = discretion.message(Message("text", text=Message("text", text=names)))
    assert str(said) == "{0}, {0}, Otto-Berg 3, {0}, Tank 4".format("(name withheld)")


def test_the_batch_says_what_was_removed_or_corrected_to_the_client_concerned(client):
    names = ["a_10mm", "b", "Ott_c", "gone", "anyones"]
    files = [export(name, PALE ** (1 + at / 9), 10, at) for at, name in enumerate(names)]
    (a, b, c, gone, anyones), readings = zip(
        *(wine[0] for wine in read_into_wines(client, "spectra", files)), strict=True
    )
    a |= {"name": "Cask", "read_as": "a_10mm", "facts": {"client": "Ott", "path_mm": 5}}
    b |= {"name": "B 2026", "read_as": "b", "facts": {"client": "Ott", "path_mm": 10}}
    c |= {"name": "Vat", "read_as": "Ott_c", "stated": {"client": "Ott"}}
    c["facts"], gone["facts"] = {"client": "Berg"}, {"client": "Berg"}
    body = {
        "wines": [[[row, reading]] for row, reading in zip((a, b, c), readings, strict=False)],
        "model": sent_to(client, "spectra", "judge", []).json["model"],
        "removed": [[anyones, a], [anyones, a], [gone, None], [anyones, None]],
        "report": {"report_number": "L-099", "wine_pages": "yes"},
    }
    reply = client.post("/batch/spectra/export/zip", json=body)
    ott, berg = unzipped(reply.data).values()
    for said in (
        "Cask: the path length was corrected from 10 mm to 5 mm.",
        "Cask: renamed from a_10mm.",
        "Cask: a scan was removed, and is not in the result. (2 times)",
        "B 2026: its file states no path length, and 10 mm was set.",
    ):
        assert said in ott
    assert all(each in berg for each in ("Vat: its client was corrected", "gone: a scan", "L-100"))
    assert not re.search("gone|anyones|Vat|renamed from b", ott)
    assert not re.search("Ott|anyones|Cask", berg)
    assert json.loads(reply.headers["Vinoscope-Issued"])["nextNumber"] == "L-101"


@pytest.mark.parametrize(
    ("first", "third"),
    [("A-0099", "A-0101"), ("2027-9", "2027-11"), ("14/27", "16/27"), ("Jan", "Jan-3")],
)
def test_a_typed_number_counts_on(first, third):
    assert [counted_on(first, steps, date(2027, 1, 4)) for steps in (0, 2)] == [first, third]


@given(st.text(max_size=30), st.text(max_size=300) | st.sampled_from(["../../x", "C:\\CON", "."]))
def test_any_client_makes_a_plain_file_name(number, client):
    name = file_name(number, client)
    assert len(name.encode()) < 255
    assert not re.search(r'[\x00-\x20./\\:*?"<>|\u202e]', name.removesuffix(".pdf"))


def test_clients_whose_names_make_one_file_name_keep_their_own_files(client):
    rows = [f"Cask,{each},98,0,4" for each in ("a/b", "a:b", "../a b")]
    archive = zipfile.ZipFile(io.BytesIO(post(client, [table(*rows)], report="zip").data))
    assert len(set(archive.namelist())) == 3


def test_names_are_printed_whole_or_reported_as_unprintable(command, tmp_path):
    long = "W" * 60 + " Spätburgunder Blanc de Noir Fass 12 Vorlauf"
    names = [long, "Розе Οίνος", "白葡萄酒 é", "ไว", "יין"]
    (file := tmp_path / "t.csv").write_bytes(table(*(f"{n},,98,0,4" for n in names)).content)
    run = command("check", file, "--report", tmp_path / "out.pdf")
    report = text((tmp_path / "out.pdf").read_bytes())
    assert "cannot print some letters of ไว, יין" in run.stderr
    assert long.replace(" ", "") in report.replace(" ", "")
    for each in (names[1], "白葡萄酒", "[U+0E44 U+0E27]", "[U+05D9 U+05D9 U+05DF]"):
        assert each in report
    assert all(each in report for each in ("Unicode numbers", "font of the PDF viewer's"))


def test_a_wine_out_of_range_gets_no_plane(client):
    reply = post(client, [table("Pale,,98,0,4", "Red,,20,50,30")], report="pdf", wine_pages="yes")
    own = [page for page in pages(reply.data) if page.startswith("WINE")]
    assert ["b* against a*" in page for page in own] == [True, False]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"logo": b"<svg/>"}, "letterhead.no_image"),
        ({"logo": image((400, 400))[:-200]}, "letterhead.no_image"),
        ({"logo": image((9, 9), "GIF")}, "letterhead.no_image"),
        ({"logo": "logo.png"}, "letterhead.no_image"),
        ({"logo": image((3001, 2))}, "letterhead.large_logo"),
        ({"logo": image((9, 9)) + bytes(2_000_000)}, "letterhead.large_logo"),
        ({"lab_name": "x" * 121}, "letterhead.too_long"),
        ({"lab_address": "x\n" * 7}, "letterhead.too_many_lines"),
        ({"report_number": "1" * 31}, "report.bad_number"),
        ({"wine_pages": "maybe"}, "api.bad_option"),
    ],
)
def test_bad_settings_are_refused(client, options, code):
    sent = {k: (io.BytesIO(v), "logo") if isinstance(v, bytes) else v for k, v in options.items()}
    reply = post(client, [table("Cask,,98,0,4")], report="pdf", **sent)
    assert (reply.status_code, reply.json["errors"][0]["code"]) == (400, code)


@pytest.mark.parametrize("content", ['name = "x"', "lab_name = x", 'logo = "absent.png"'])
def test_a_bad_letterhead_is_a_wrong_call(command, tmp_path, content):
    (lab := tmp_path / "lab.toml").write_text(content)
    run = command("check", "--lab", 98, 0, 4, "--letterhead", lab, "--report", tmp_path / "a.pdf")
    assert (run.returncode, (tmp_path / "a.pdf").exists()) == (2, False)


def test_a_blank_a_control_and_a_target_are_stated_but_named_to_no_other_client(command, tmp_path):
    held = ["--blank", DAY / "Blank.csv", "--target", "Riesling", "--wine-pages"]
    command("check", DAY, "--pattern", PATTERN, *held, "--report", out := tmp_path / "day.zip")
    reports = unzipped(out.read_bytes())
    assert list(reports) == list(OWN)
    assert ["Riesling" in each for each in reports.values()] == [False, False, True]
    assert ["clear of rosé when" in each for each in reports.values()] == [True, False, True]
    assert ["Diluting" in each for each in reports.values()] == [False, False, True]
    for report in reports.values():
        assert all(each in report for each in ("blank was subtracted", "A control", "The target"))
        assert not re.search(r"Blank\.csv|Kontrolle", report)


def test_a_control_alone_still_gets_a_report(client):
    control = Upload.from_path(DAY / "QC-Kontrolle.csv")
    (report,) = unzipped(post(client, [control], report="zip").data).values()
    assert "A control was measured" in report
