"""A browser's several batches, and a batch as a file."""

import gzip
import json
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from data.spectra.examples import export, zipped
from data.uploads import Upload
from tests.pages.batch import download, drop, names, press, saved_rows, settled, tick, type_into
from tests.pages.stored import restore
from tests.pages.test_batch import begin, table
from tests.pages.test_spectra import PALE
from tests.service.reports.test_client_reports import text

FROZEN = Path(__file__).parent.parent / "fixtures/batch-format-2"


def name_batch(page, name):
    page.get_by_label("Name of the batch").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".batch-list ul")).to_contain_text(name)


def in_list(page, label):
    page.locator(".batch-list").evaluate("(list) => { list.open = true; }")
    page.locator(".batch-list").get_by_role("button", name=label).first.click()


def test_batches_are_named_switched_deleted_and_found_again_in_any_tab(visit):
    page = begin(visit, "/spectra", "Anna", "Berta")
    assert page.get_by_label("Name of the batch").input_value().startswith("Batch of ")
    name_batch(page, "Monday <b>")
    tick(page, "Anna")
    press(page, "New batch")
    drop(page, table("/spectra", ["Clara", "Dora"]))
    expect(names(page)).to_have_text(["Clara", "Dora"])
    expect(page.locator(".batch-ticked")).to_be_hidden()
    name_batch(page, "Tuesday")

    other = page.context.new_page()
    other.goto("/spectra")
    expect(names(other)).to_have_text(["Clara", "Dora"])
    in_list(other, "Monday <b>")
    type_into(other, "Anna", "name", "Agnes")
    type_into(page, "Dora", "name", "Doris")
    for tab, wines in ((page, ["Clara", "Doris"]), (other, ["Agnes", "Berta"])):
        expect(names(tab)).to_have_text(wines)
        tab.reload()
        expect(names(tab)).to_have_text(wines)

    in_list(page, "Delete Monday <b>")
    expect(names(other)).to_have_count(0)
    other.close()
    in_list(page, "Delete Tuesday")
    expect(page.get_by_text("Batches (0)")).to_be_visible()
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
    in_list(page, "Restore Monday <b>")
    expect(names(page)).to_have_text(["Agnes", "Berta"])
    page.reload()
    expect(page.get_by_text("Batches (1)")).to_be_visible()
    press(page, "Undo")
    expect(names(page)).to_have_text(["Anna", "Berta"])


def test_a_saved_batch_opens_elsewhere_and_a_bad_file_changes_nothing(visit):
    page = begin(visit, "/identify", "Secret")
    press(page, "Start again")
    tables = [
        table("/identify", ["Anna", "Berta"], ["Zita"]),
        table("/identify", ["Clara"], name="b.csv"),
    ]
    drop(page, Upload("day.zip", zipped(tables)))
    type_into(page, "Anna", "name", "Agnès")
    name_batch(page, "Monday")
    rows, file = saved_rows(page), download(page, "Save the batch")
    saved = json.loads(gzip.decompress(file))
    assert "Secret" not in str(saved)
    assert len(saved["originals"]) == 1

    def altered(**parts):
        return gzip.compress(json.dumps(saved | parts).encode())

    page = begin(visit, "/identify", "Own", expected_status=400)
    flipped = file[:200] + bytes([file[200] ^ 1]) + file[201:]
    wrong_rows = {first: [["a", "b"]] * len(own) for first, own in saved["readings"].items()}
    for at, (content, cause) in enumerate(
        [
            *((each, "is damaged") for each in (file[:-9], flipped, b"", gzip.compress(b"null"))),
            *((altered(readings=each), "is damaged") for each in ({}, None, wrong_rows)),
            (altered(format=99), "was saved by a later version"),
            (altered(tool="score"), "is a batch of the page “Score a wine”"),
        ]
    ):
        drop(page, Upload(f"{at}.vinoscope", content))
        expect(page.locator(".batch-failure")).to_contain_text(f"{at}.vinoscope {cause}")
    expect(names(page)).to_have_text(["Own"])
    with page.expect_file_chooser() as chooser:
        in_list(page, "Open a saved batch")
    chooser.value.set_files({"name": "Monday", "mimeType": "text/plain", "buffer": file})
    expect(page.get_by_label("Name of the batch")).to_have_value("Monday")
    expect(page.get_by_text("Batches (2)")).to_be_visible()
    settled(page)
    assert saved_rows(page) == rows
    page.locator(".batch-sheets select").last.select_option(label="Ignored")
    expect(page.locator(".batch-said")).to_contain_text("Read again")
    expect(names(page)).to_have_text(["Agnès", "Berta", "Zita", "Clara"])


@pytest.mark.parametrize("tool", ["spectra", "score", "identify"])
def test_a_batch_of_format_2_opens_whole_from_the_browser_and_from_its_file(visit, tool):
    fixture = json.loads((FROZEN / f"{tool}.json").read_text("utf-8"))

    def assert_whole():
        expect(page.get_by_label("Name of the batch")).to_have_value(fixture["name"])
        rows = zip(saved_rows(page), fixture["rows"], strict=True)
        assert [{key: row[key] for key in kept} for row, kept in rows] == fixture["rows"]

    page = visit(f"/{tool}")
    settled(page)
    restore(page, fixture["stored"])
    assert_whole()
    press(page, "Undo")
    expect(names(page)).to_have_count(fixture["wines_after_undo"])
    drop(page, Upload("a.vinoscope", (FROZEN / f"{tool}.vinoscope").read_bytes()))
    expect(page.get_by_text("Batches (2)")).to_be_visible()
    assert_whole()
    press(page, "Forget my corrections")
    expect(page.locator(f"#{tool}-summary")).to_contain_text("not used: Klient")


def test_what_a_browser_remembered_beside_format_2_serves_a_new_batch(visit):
    page = visit("/spectra")
    remembered = json.loads((FROZEN / "remembered.json").read_text("utf-8"))
    page.evaluate("(kept) => { Object.assign(localStorage, kept); }", remembered)
    page.reload()
    settled(page)
    drop(page, export("7_Ott_Vat", PALE, 10, 0), export("QC", PALE**1.2, 10, 0))
    expect(names(page)).to_have_text(["Vat", "QC"])
    report = text(download(page, "Save PDF"))
    for said in ("Labor Süd 1 Road Town", "the head", "L-099", "last batch", "tolerance of 3"):
        assert said in report
    assert download(page, "Save CSV").decode("utf-8-sig").startswith("Sample;Verdict;")
    assert page.locator("[name=wine_pages]").is_checked()
    assert page.locator("img.has-logo").evaluate("(logo) => logo.naturalWidth") > 0
