"""A sample's name stays text, on every page that shows it and in every file that it is saved to."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.servers import ROOT

NAMES = ["=1+1", "<b>x</b>", "Spätburgunder Δ Розе"]
IN_CSV = ["'=1+1", *NAMES[1:]]


def upload(page, example):
    header, first, *_ = (ROOT / "docs/examples" / example).read_text().splitlines()
    rows = [f"{name},{first.partition(',')[2]}" for name in NAMES]
    file = {"name": example, "mimeType": "text/csv", "buffer": "\n".join([header, *rows]).encode()}
    page.set_input_files("input[type=file]", file)
    for name in NAMES:
        expect(page.get_by_text(name, exact=True).locator("visible=true").first).to_be_attached()
    expect(page.locator("main b:not([role])")).to_have_count(0)


def saved(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


def first_column(content):
    return [row[0] for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))][1:]


@pytest.mark.parametrize(
    ("path", "example", "table"),
    [("/identify", "assays.csv", "#identify-batch"), ("/score", "red-wines.csv", "#score-batch")],
)
def test_names_stay_text_in_a_table_and_its_csv(visit, path, example, table):
    page = visit(path)
    upload(page, example)
    assert first_column(saved(page, page.locator(table).get_by_text("Save CSV"))) == IN_CSV


def test_names_stay_text_in_a_batch_and_its_reports(visit):
    page = visit("/spectra")
    upload(page, "labelled-colours.csv")
    text, book, pdf = (
        saved(page, page.locator("#spectra-summary").get_by_text(label))
        for label in ("Save CSV", "Save Excel", "Save PDF")
    )
    assert first_column(text) == IN_CSV
    cells = openpyxl.load_workbook(io.BytesIO(book)).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in NAMES]
    summary = PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
    assert [name for name in NAMES if name not in summary] == []
