"""Several clients' files in one batch."""

import io
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from openpyxl import load_workbook
from playwright.sync_api import expect

from data.spectra.examples import export, zipped
from data.uploads import Upload
from tests.pages.batch import (
    cell,
    download,
    drag,
    drop,
    names,
    press,
    saved_rows,
    settled,
    tick,
    type_into,
)
from tests.pages.test_spectra import PALE
from tests.service.reports.test_client_reports import unzipped

DAY = Path(__file__).parent.parent / "cases/lab-day"


def is_whole(page, name, column):
    grid, box = page.locator(".batch-grid").bounding_box(), cell(page, name, column).bounding_box()
    return box["x"] + box["width"] <= grid["x"] + grid["width"]


def case(page, text):
    return page.locator(".cases li").filter(has_text=text)


def test_a_days_files_get_their_clients_and_no_sample_counts_twice(visit):
    page = visit("/spectra")
    settled(page)
    drag(page, DAY)
    drop(page, Upload("27-0007_ClientB_Secco.csv", b"cut off"), Upload("notes.txt", b"Call Ott"))
    press(page, "Yes, read the names")
    expect(cell(page, "Dornfelder", "client")).to_have_text("ClientB")
    expect(page.locator("#spectra-offer")).to_be_empty()
    assert all(is_whole(page, "BdN", each) for each in ("client", "verdict", "margin", "b"))
    refused = page.locator(".batch-refusals input")
    expect(refused.first).to_have_value("ClientB")
    refused.last.fill("ClientC")
    page.keyboard.press("Enter")
    type_into(page, "Blank", "client", "Lab")
    expect(cell(page, "Blank", "client")).to_have_text("Lab")

    page.get_by_label("Find").fill("Client B")
    expect(names(page)).to_have_text(["Dornfelder", "Spaetburgunder"])
    tick(page, "Dornfelder", "Spaetburgunder")
    page.select_option("#spectra-detail", label="Date")
    page.fill("#spectra-value", "4.1.2027")
    press(page, "Apply")
    page.get_by_text("Clients and sample numbers from file names").click()
    page.get_by_label("Pattern of the file names").fill("{id}_{name}")
    expect(page.locator("#spectra-preview")).to_contain_text("7 of 10 files. It is not in use yet")
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
    page.get_by_label("Find").fill("")

    own = Upload("x (1).csv", (DAY / "27-0001_ClientA_BdN.csv").read_bytes())
    thin = Upload(
        "27-0005_ClientC_Riesling_2mm.csv", (DAY / "27-0005_ClientC_Riesling.csv").read_bytes()
    )
    again = export("27-0001_ClientA_BdN neu", PALE, 10, 0)
    tanks = [
        export(f"{t}_{n}", PALE ** (1 + len(t) / 50), 10, n) for t in ("t", "cask") for n in (1, 2)
    ]
    drop(page, own, thin, again, *tanks, Upload("tanks.zip", zipped(tanks)))
    for text, answer in (
        ("another cuvette", "Replace the earlier"),
        ("BdN neu", "Replace the earlier"),
        ("t_1, t_2", "Yes, average them"),
        ("cask_1, cask_2", "No, keep them apart"),
    ):
        case(page, text).get_by_role("button", name=answer).click()
        expect(case(page, text)).to_have_count(0)
    rows = [each for each in saved_rows(page) if each["Role"] not in ("Blank", "Control")]
    assert [
        (r["Sample number"], r["Client"], r["Date"]) for r in rows if "ClientB" in r["Client"]
    ] == [
        ("27-0003", "ClientB", "4.1.2027"),
        ("27-0004", "ClientB", "4.1.2027"),
        ("27-0007", "ClientB", ""),
    ]
    assert [r["Sample"] for r in rows[4:-2]] == ["Riesling", "BdN neu", "t", "cask_1", "cask_2"]
    assert (rows[4]["Measuring path"][:4], rows[-1]["Client"]) == ("2 mm", "ClientC")

    press(page, "New batch")
    drop(page, export("27-0100_Ott_Rosé", PALE, 10, 0))
    expect(cell(page, "Rosé", "client")).to_have_text("Ott")
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator(".ag-pinned-left-cols-container [col-id=name]")).to_have_count(0)
    assert is_whole(page, "Rosé", "verdict")
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")


def test_a_cell_stays_open_while_the_edit_before_it_comes_back(visit):
    page = visit("/spectra")
    settled(page)
    drop(page, export("Tank", PALE, 10, 0), export("Cask", PALE**1.1, 10, 0))
    slow = []
    page.route("**/edit/client", lambda route: slow.append(route), times=1)
    with page.expect_request("**/edit/client"):
        type_into(page, "Tank", "client", "Ott")
    cell(page, "Cask", "client").click()
    page.locator(".ag-cell-inline-editing input").press_sequentially("Kel")
    slow[0].continue_()
    expect(cell(page, "Tank", "client")).to_have_text("Ott")
    settled(page)
    page.keyboard.type("ler\n")
    expect(cell(page, "Cask", "client")).to_have_text("Keller")


def of_two_clients(visit, *more, **options):
    page = visit("/spectra", **options)
    settled(page)
    rows = ["name,client,L,a,b", "Tank,Ott,98,0,4", "tank,Keller,97,0,6", *more]
    drop(page, Upload("day.csv", "\n".join(rows).encode()))
    return page


def test_every_report_says_that_the_control_was_removed_and_names_no_removed_target(visit):
    page = of_two_clients(visit, "QC,,96,1,5", "Secret,Keller,98,0,5")
    tick(page, "Secret")
    press(page, "Use as target")
    expect(page.locator("#spectra-summary")).to_contain_text("The target is Secret")
    tick(page, "Secret", "QC")
    press(page, "Remove")
    expect(names(page)).to_have_count(2)
    reports = unzipped(download(page, "Save a PDF for each client"))
    assert {whose: "control was removed" in text for whose, text in reports.items()} == {
        "Ott": True,
        "Keller": True,
    }
    tick(page, "Tank")
    book = load_workbook(io.BytesIO(download(page, "Excel of these")))
    cells = str([list(sheet.values) for sheet in book])
    assert ("control was removed" in cells, "Secret" in cells) == (True, False)


def test_two_clients_wines_of_one_name_do_not_become_one_tank(visit):
    page = of_two_clients(visit, expected_status=400)
    tick(page, "Tank", "tank")
    press(page, "Blend")
    expect(page.locator(".batch-failure")).to_contain_text("Several clients have a wine called")
