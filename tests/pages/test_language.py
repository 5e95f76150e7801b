"""Switching the language, in the middle of work."""

from playwright.sync_api import expect

from data.uploads import Upload
from tests.pages.batch import cell, download, drop, press
from tests.service.reports.test_client_reports import text


def test_a_switch_keeps_the_work_and_is_remembered_and_a_report_has_its_own_language(visit):
    page = visit("/spectra")
    drop(page, Upload("day.csv", b"name,L*,a*,b*\nTank 4,96.5,1.8,6.5\nTank 5,400,0,0"))
    expect(cell(page, "Tank 4", "L")).to_have_text("96.50")
    press(page, "Deutsch")
    expect(cell(page, "Tank 4", "L")).to_have_text("96,50")
    expect(page.locator(".batch-refusals")).to_contain_text("L* kann nicht über 105 liegen")
    assert "Prüfbericht Weinfarbe" in text(download(page, "PDF speichern"))
    page.get_by_text("Berichtseinstellungen").click()
    page.get_by_label("Sprache der Berichte").select_option("English")
    assert "Wine colour report" in text(download(page, "PDF speichern"))

    page.goto("/check?L=96.5&a=1.8&b=6.5")
    expect(page.locator("#check-verdict h2")).to_have_text("Grenzfall zum Rosé")
    expect(page.locator("#check-L")).to_have_value("96,5")
    press(page, "English")
    expect(page.locator("#check-verdict h2")).to_have_text("Borderline to rosé")
    assert "lang" not in page.url
