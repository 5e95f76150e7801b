"""A winemaker's week on Blend, Fining and Lots."""

import io
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks import servers
from data.uploads import Upload
from tests import cellar
from tests.pages.batch import drag, drop, press, settled, tick

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture(scope="module")
def own_site():
    with servers.running(settings={"VINOSCOPE_ADMIN_PASSWORD": cellar.PASSWORD}) as server:
        yield server


def headline(page):
    return page.locator(".answer h2")


def type_row(page, at, **cells):
    for name, text in cells.items():
        page.locator(".sheet-row").nth(at).locator(f"input[name={name}]").fill(text)


def saved_pdf(page, control):
    with page.expect_download() as started:
        control.click()
    return [
        each.extract_text()
        for each in PdfReader(io.BytesIO(started.value.path().read_bytes())).pages
    ]


def test_typed_tanks_give_the_routes_blend_outlast_a_reload_and_can_be_adjusted(visit, client):
    page = visit("/blend?L=98.1&a=0.6&b=5.2", width=390)
    expect(page.locator(".sheet-row .field-message")).to_have_text("Volume is missing.")
    type_row(page, 0, name="Pale", volume="20 hL")
    press(page, "Add a tank")
    type_row(page, 1, name="Pink", volume="1200", L="95,1", a="4,6", b="6,2")
    samples = [
        {"name": "Pale", "volume": 2000, "L": 98.1, "a": 0.6, "b": 5.2},
        {"name": "Pink", "volume": 1200, "L": 95.1, "a": 4.6, "b": 6.2},
    ]
    litres = client.post("/api/v1/blend", json={"samples": samples}).json["litres"]
    expect(headline(page)).to_have_text(f"{litres:,} L stay clear of rosé")
    page.reload()
    (order,) = saved_pdf(page, page.get_by_role("button", name="Save the order"))
    assert re.search(rf"Pink\s+{litres - 2000}\s.*bench trial.*SO₂", order, re.DOTALL)
    page.locator(".sheet-row select").nth(1).select_option("in")
    expect(headline(page)).to_contain_text("No blend is clear")
    press(page, "Adjust by hand")
    expect(headline(page)).to_have_text("3,200 L: Borderline to rosé")
    page.locator(".sheet-row [type=range]").nth(1).fill("50")
    expect(headline(page)).to_have_text("2,050 L: Blanc de noir")
    expect(page.locator(".sheet-echo")).to_have_text("2,050 L: Blanc de noir")
    press(page, "Start again")
    expect(headline(page)).to_have_text("No blend yet")
    press(page, "Undo")
    expect(headline(page)).to_have_text("2,050 L: Blanc de noir")


def test_a_dropped_trial_replaces_the_example_and_counts_once(visit):
    page = visit("/fining?litres=2400")
    press(page, "Try an example")
    expect(page.locator("#fining-answer")).to_contain_text("imulated")
    for _ in range(2):
        with page.expect_response("**/fining/add"):
            drag(page, CASES / "fining")
    expect(headline(page)).to_have_text(
        [
            re.compile(r"Tank11, Kohle: \d\d\sg/hL, or 1,\d{3}\sg"),
            "Tank11, PVPP: no dose was enough",
        ]
    )
    expect(page.locator(".sheet-row")).to_have_count(10)
    expect(page.locator("#fining-answer")).not_to_contain_text("imulated")


@pytest.mark.parametrize(
    ("tool", "answer"),
    [("blend", "2,460 L stay clear of rosé"), ("fining", "T5, PVPP: 68 g/hL")],
)
def test_a_worksheet_of_format_1_opens_whole(visit, tool, answer):
    frozen = (CASES.parent / f"fixtures/worksheet-format-1/{tool}.json").read_text()
    page = visit(f"/{tool}")
    expect(page.locator(".sheet-row")).to_have_count(1)
    page.evaluate(f"saved => localStorage.setItem('vinoscope-worksheet-{tool}', saved)", frozen)
    page.reload()
    expect(headline(page)).to_have_text(answer)
    for at, row in enumerate(json.loads(frozen)["rows"]):
        for name, text in filter(all, row["cells"].items()):
            expect(page.locator(".sheet-row").nth(at).locator(f"[name={name}]")).to_have_value(text)


def test_a_linked_wine_begins_its_own_trial_and_its_volume_outlasts_a_reload(visit):
    page = visit("/fining?L=95.4&a=4.8&b=5.6&litres=1000")
    expect(headline(page)).to_have_text("This wine: no dose tried yet")
    press(page, "Add a dose")
    type_row(page, 1, agent="PVPP", dose="40", L="98,2", a="0,6", b="4,6")
    page.reload()
    expect(headline(page)).to_have_text("PVPP: 38 g/hL, or 380 g for 1,000 L")
    page.goto("/fining?L=92&a=9&b=5.6")
    expect(headline(page)).to_have_text("This wine: no dose tried yet")
    press(page, "Undo")
    expect(headline(page)).to_have_text("PVPP: 38 g/hL")


def test_from_a_visitors_view_to_a_season_of_lots_and_a_recorded_blend(visit, own_site):
    page = visit("/cellar", server=own_site)
    expect(page.get_by_text("This cellar is simulated.")).to_be_visible()
    page.get_by_text("Sign in, to keep").click()
    page.locator("#admin-password").fill(cellar.PASSWORD)
    press(page, "Sign in")
    expect(headline(page)).to_have_text("No lots yet")
    drag(page, CASES / "season")
    press(page, "Add them to the lots")
    press(page, "Store the measurements")
    expect(headline(page)).to_have_text("8 lots of 12 are not clear of rosé")
    page.get_by_role("link", name="Tank08").click()
    press(page, "Correct")
    page.locator("[name=litres]").fill("900")
    press(page, "Save")
    expect(page.locator(".answer")).to_contain_text("900 L")
    press(page, "Add an event")
    page.set_viewport_size({"width": 390, "height": 800})
    fits = "day => day.offsetWidth <= day.parentElement.offsetWidth"
    assert page.locator(".lots-form input[type=date]").evaluate(fits)
    page.locator("[name=note]").fill("<b>40 mg/L</b>")
    press(page, "Save")
    page.locator(".admin-entry", has_text="<b>40 mg/L</b>").get_by_text("Delete").click()
    expect(page.get_by_text("Deleted measurements and events")).to_be_visible()
    press(page, "Undo")
    expect(page.locator("#cellar-said")).to_contain_text("It is back.")
    assert "<b>40 mg/L</b>" in "".join(saved_pdf(page, page.get_by_role("link", name="Save PDF")))
    page.get_by_text("All lots").click()
    press(page, "Blend the ticked, or all")
    expect(headline(page)).to_contain_text("L stay clear of rosé")
    litres = headline(page).inner_text().split()[0]
    page.get_by_text("Record it in Lots").click()
    page.locator(".lots-form [name=name]").fill("Cuvée")
    press(page, "Save")
    expect(page.locator(".answer")).to_contain_text(
        re.compile(f"Cuvée: .*{litres} L.*Expected of a blend")
    )
    page.go_back()
    tank = page.get_by_role("group", name="Tank01")
    expect(tank.locator("[name=volume]")).to_have_value("0")
    page.goto("/check?L=97.9&a=0.8&b=4.5")
    page.get_by_text("Add to a lot").click()
    page.get_by_role("button", name=re.compile("^Cuvée")).click()
    expect(page.locator(".answer")).to_contain_text("a*\u00a00.80")
    expect(page.locator(".answer")).not_to_contain_text("Expected of a blend")
    page.goto("/admin")
    press(page, "Sign out")
    expect(page.locator("#admin-password")).to_be_visible()
    assert "Tank08" not in page.evaluate("localStorage['vinoscope-worksheet-blend']")


def test_a_misread_column_is_corrected_and_remembered(visit, tmp_path):
    (table := tmp_path / "tanks.csv").write_text("Tank;Drin;L*;Rot;b*\nPale;20;98,1;0,1;4,6\n")
    page = visit("/blend")
    drag(page, table)
    expect(page.locator(".intake-said")).to_contain_text("tanks.csv has no column for a*")
    page.get_by_label("Rot").select_option("a")
    expect(page.locator(".sheet-row [name=name]")).to_have_value("Pale")
    page.get_by_label("Drin").select_option("volume (hL)")
    expect(headline(page)).to_have_text("2,000 L stay clear of rosé")
    press(page, "Start again")
    expect(headline(page)).to_have_text("No blend yet")
    drag(page, table)
    expect(headline(page)).to_have_text("2,000 L stay clear of rosé")


def test_ticked_wines_of_a_batch_become_tanks(visit):
    page = visit("/spectra")
    settled(page)
    drop(page, *(Upload.from_path(CASES / f"season/2027-01-02/Tank0{n}.csv") for n in (1, 5, 9)))
    tick(page, "Tank01", "Tank09")
    press(page, "Blend")
    expect(page.locator(".sheet-row")).to_have_count(2)
    for at in range(2):
        type_row(page, at, volume="1000")
    expect(page.locator("#blend-answer")).to_contain_text(
        re.compile(r"all of Tank01; \d+ L of Tank09")
    )


def test_a_visitors_ticked_wines_wait_at_an_open_sign_in(visit, own_site):
    page = visit("/spectra", server=own_site)
    settled(page)
    drop(page, Upload("Newcomer.csv", (CASES / "season/2027-01-02/Tank01.csv").read_bytes()))
    tick(page, "Newcomer")
    press(page, "Add to lots")
    expect(page.get_by_text("Your measurements are waiting")).to_be_visible()
    page.get_by_label("Your name").fill("Tester")
    page.get_by_label("Password").fill(cellar.PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#cellar-editor")).to_contain_text("Newcomer")
