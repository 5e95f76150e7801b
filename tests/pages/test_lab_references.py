"""The cuvette, blank, control, dilution and target of a day, and what the next day remembers."""

import io

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from data.spectra.examples import export
from data.uploads import Upload
from tests.pages.batch import (
    cell,
    download,
    drag,
    drop,
    press,
    saved_rows,
    settled,
    tick,
)
from tests.service.tools.test_check_day import DAY, SALMON

RED = "27-0006_ClientC_Rotwein_1zu10"


def test_a_day_is_corrected_and_checked_and_the_next_starts_from_its_answers(visit):
    page = visit("/spectra")
    settled(page)
    drag(page, DAY)
    summary, wine = page.locator("#spectra-summary"), page.locator("#spectra-wine")
    expect(summary.locator("h2")).to_have_text("1 of 3 pale or pink wines is clear of rosé")
    expect(page.get_by_text("Wines (6)")).to_be_visible()
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
    page.get_by_label("Other cuvette").fill("1 cm")
    press(page, "Use it")
    expect(summary).to_contain_text("no path are read at 10 mm")
    for key, text in {"L": "97,5", "a": "1.6", "b": "4.6", "most": "0.5"}.items():
        page.fill(f"#spectra-control-{key}", text)
    press(page, "Check the control")
    expect(summary.locator("h2")).to_contain_text("Control failed")
    tick(page, RED)
    pages = PdfReader(io.BytesIO(download(page, "PDF of these"))).pages
    assert "Control failed" in pages[0].extract_text()
    press(page, "Subtract it")
    expect(summary).to_contain_text("The blank is subtracted. The control passed.")
    press(page, "Use as target")
    expect(cell(page, "27-0003_ClientB_Dornfelder_1mm", "to_target")).to_have_text("0.03")
    cell(page, RED, "verdict").click()
    expect(wine.locator("h2")).to_have_text("Red in colour")
    expect(wine).to_contain_text("8.270")
    (row,) = saved_rows(page, "CSV of these")
    assert (row["Intensity"], row["Blank subtracted"]) == ("8.27", "yes")
    page.select_option("#spectra-detail", label="Dilution")
    page.fill("#spectra-value", "1+4")
    press(page, "Apply")
    expect(wine).to_contain_text("4.135")

    press(page, "New batch")
    drop(page, export("tank", SALMON, 1, 0), Upload.from_path(DAY / "QC-Kontrolle.csv"))
    expect(summary).to_contain_text("read at 10 mm, as in your last batch")
    expect(cell(page, "tank", "verdict")).to_contain_text("Confirm the path")
    expect(cell(page, "QC-Kontrolle", "verdict")).to_contain_text("Control failed")
    press(page, "Only this wine 1 mm")
    expect(cell(page, "tank", "verdict")).to_contain_text("Deep salmon")
