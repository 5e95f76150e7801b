"""Issuing a day's reports."""

import io
import zipfile

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.pages.batch import cell, download, drag, press, settled, tick, type_into
from tests.service.reports.test_client_reports import DAY, image, text, unzipped


def choose_logo(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a logo").click()
    chooser.value.set_files({"name": "logo.png", "mimeType": "image/png", "buffer": content})


def test_the_letterhead_is_set_once_and_each_client_gets_a_numbered_report(visit):
    page = visit("/spectra")
    settled(page)
    drag(page, DAY)
    press(page, "Yes, read the names")
    page.get_by_text("Report settings: add your letterhead").click()
    page.get_by_label("Lab's name").fill("Lab Süd")
    page.get_by_label("Next report number").fill("L-099")
    page.get_by_label("CSV with semicolons").check()
    choose_logo(page, image((300, 100)))
    expect(page.get_by_alt_text("Logo", exact=True)).to_be_visible()
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
    type_into(page, "Riesling", "name", "Cask 7")
    expect(cell(page, "Cask 7", "client")).to_have_text("ClientC")
    tick(page, "Spaetburgunder")
    press(page, "Remove")

    page.reload()
    settled(page)
    expect(page.locator(".tally .primary")).to_have_text("Save a PDF for each client")
    saved = download(page, "Save a PDF for each client")
    reports, archive = unzipped(saved), zipfile.ZipFile(io.BytesIO(saved))
    assert len(PdfReader(archive.open("L-099_ClientA.pdf")).pages[0].images) == 1
    assert all("Lab Süd" in each for each in reports.values())
    assert [whose for whose in reports if "Spaetburgunder" in reports[whose]] == ["ClientB"]
    assert "Cask 7: renamed from Riesling" in reports["ClientC"]
    tick(page, "Cask 7")
    chosen = text(download(page, "PDF of these"))
    assert f"Report L-{99 + len(reports)}" in chosen
    assert "Spaetburgunder" not in chosen
    assert ";96," in download(page, "Save CSV").decode()
