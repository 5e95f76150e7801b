import io
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from data.spectra.examples import export
from data.spectra.simulated import simulated_spectrum
from data.uploads import Upload
from tests.pages.batch import cell, download, drag, drop, names, press, saved_rows, tick, type_into

PALE = simulated_spectrum(0.074, 0.012, 0.004)
ROSE = simulated_spectrum(0.22, 0.12, 0.01)
HOSTILE = "<img src=x onerror=alert(1)> %{x}"


def test_technician_drops_files_corrects_them_and_downloads_the_report(visit):
    page = visit("/spectra", expected_status=400)
    assert page.evaluate("window.dash_ag_grid") is None
    flat = "".join(f"{nm},0.7\n" for nm in range(380, 781, 5)).encode()
    files = [export(f"pale_rep{n}", PALE, 10, n) for n in (1, 2, 3)]
    files += [
        export("thin", ROSE, 1, 0),
        export("tank_1", PALE**1.01, 10, 1),
        export("tank_2", PALE**1.02, 10, 1),
    ]
    drop(page, *files, Upload("flat.csv", flat), Upload("notes.txt", b"Ask about Friday"))
    summary = page.locator("#spectra-summary")
    expect(summary).to_contain_text("3 of 4 wines are clear of rosé")
    expect(page.locator(".batch-refusals")).to_contain_text("notes.txt holds neither a scan")
    expect(cell(page, "thin", "verdict")).to_contain_text("Confirm the path")
    cell(page, "thin", "verdict").click()
    expect(page.locator("#spectra-wine")).to_contain_text("Both readings")

    type_into(page, "thin", "path", "one")
    expect(page.locator(".batch-failure")).to_contain_text("“one” is not a number")
    with page.expect_request(
        lambda r: r.url.endswith("judge") and r.post_data_json["wines"]
    ) as edit:
        type_into(page, "thin", "path", "1,0")
    assert [[row["name"] for row, _ in wine] for wine in edit.value.post_data_json["wines"]] == [
        ["thin"]
    ]
    expect(cell(page, "thin", "verdict")).to_have_text("Rosé")
    expect(page.locator("#spectra-wine .answer h2")).to_have_text("Looks like a rosé")

    press(page, "Transmittance, 0 to 1")
    expect(cell(page, "flat", "quantity")).to_have_text("transmittance from 0 to 1")
    cell(page, "flat", "quantity").click()
    expect(page.locator(".ag-cell-inline-editing [role=combobox]")).to_be_visible()
    findings = Axe().run(page).response["violations"]
    assert [each for each in findings if each["impact"] in ("serious", "critical")] == []
    page.keyboard.press("Escape")
    press(page, "Yes, average them")
    expect(summary).to_contain_text("2 of 4 wines")
    type_into(page, "tank", "name", HOSTILE)
    expect(cell(page, HOSTILE, "name")).to_contain_text("×2")
    expect(cell(page, "pale", "check").locator("a")).to_have_attribute(
        "href", re.compile(r"^/check\?L=98\.2")
    )

    tick(page, "pale", "thin")
    page.fill("#spectra-path", "2")
    press(page, "Set path")
    expect(cell(page, "pale", "path")).to_have_text("2 mm")
    ticked = saved_rows(page, "CSV of these")
    assert [(r["Sample"], r["Measuring path"]) for r in ticked] == [
        ("pale", "2 mm, as set"),
        ("thin", "2 mm, as set"),
    ]
    report = PdfReader(io.BytesIO(download(page, "Save PDF")))
    assert HOSTILE in report.pages[0].extract_text()

    page.get_by_text("Scans (7)").click()
    type_into(page, "pale_rep3", "group", "")
    expect(page.get_by_text("Wines (5)")).to_be_visible()
    page.get_by_role("link", name="Blanc de Noir Check").click()
    expect(page.locator("h1")).to_have_text("Blanc de Noir Check")
    page.go_back()
    expect(cell(page, "thin", "path")).to_have_text("2 mm")


def test_examples_say_that_they_are_simulated_and_fit_a_phone(visit):
    page = visit("/spectra", width=390, theme="dark")
    press(page, "Try it with example files")
    expect(page.locator("#spectra-summary")).to_contain_text("Simulated data, not real wines.")
    expect(page.locator("#spectra-wine .answer")).to_be_visible()
    expect(page.locator(".ag-row").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []

    page.route("**/spectra/read", lambda route: None)  # A server that takes its time.
    drop(page, export("own", PALE, 10, 0))
    press(page, "Cancel")
    expect(page.locator(".batch-failure")).to_have_text("Cancelled. Nothing was changed.")
    page.unroute("**/spectra/read")
    drop(page, export("own", PALE, 10, 0))
    expect(page.locator("#spectra-summary")).to_contain_text("The wine is clear of rosé")


def test_a_folder_dropped_again_adds_only_what_is_new_and_that_joins_its_wine(visit, tmp_path):
    def put(*numbers):
        for number in numbers:
            file = export(f"tank_rep{number}", PALE ** (1 + number / 50), 10, 0)
            (tmp_path / file.name).write_bytes(file.content)

    page = visit("/spectra")
    (tmp_path / ".DS_Store").write_bytes(b"clutter")
    put(1, 2, 3)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a folder")
    chooser.value.set_files(tmp_path)
    type_into(page, "tank", "name", "Cuvée 7")
    type_into(page, "Cuvée 7", "path", "5")
    expect(cell(page, "Cuvée 7", "path")).to_have_text("5 mm")
    page.get_by_text("Scans (3)").click()
    tick(page, "tank_rep2")
    press(page, "Remove")
    put(4)
    drag(page, tmp_path)
    expect(page.locator(".batch-said")).to_contain_text("contents were added before")
    expect(names(page)).to_have_text(["tank_rep1", "tank_rep3", "tank_rep4"])
    (wine,) = saved_rows(page)
    assert (wine["Sample"], wine["Scans"], wine["Measuring path"]) == (
        "Cuvée 7",
        "3",
        "5 mm, as set",
    )


def test_absorbances_are_estimated_or_left_without_a_verdict(visit):
    page = visit("/spectra")
    three = Upload("three.csv", b"Wine,A420,A520,A620\nplain,0.064,0.017,0.004\n")
    drop(page, three)
    expect(page.locator("#spectra-summary")).to_contain_text("Intensity and shade, but no verdict")
    expect(page.locator("#spectra-wine")).to_contain_text("do not fix a pale wine's")
    drop(page, Upload("four.csv", b"Wine,A450,A520,A570,A630\ntank,0.08,0.034,0.018,0.008\n"))
    type_into(page, "tank", "path", "20")
    expect(page.locator("#spectra-summary")).to_contain_text("The wine is clear of rosé")
    expect(cell(page, "tank", "L")).to_have_text("≈98.81")
    link = cell(page, "tank", "check").locator("a").get_attribute("href")
    expect(visit(link).locator("#check-verdict")).to_contain_text("≈98.81")
