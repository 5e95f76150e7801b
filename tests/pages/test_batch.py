"""What holds for the batch of every page."""

import gzip
import json
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks import servers
from data.chemistry import KEYS
from data.limits import UPLOAD_BYTES
from data.uploads import Upload
from tests import cellar
from tests.pages.batch import (
    cell,
    download,
    drop,
    names,
    press,
    saved_rows,
    settled,
    tick,
    type_into,
)
from tests.pages.stored import restore

SAVED = Path(__file__).parent.parent / "fixtures/batch-format-1"
TABLES = {
    "/spectra": ("L*,a*,b*", "98.2,0.1,4.6", "981,0,5"),
    "/score": (
        ",".join(KEYS),
        "7.4,.5,.2,2,.08,11,34,.997,3.4,.6,10",
        "7.4,.5,.2,2,.08,11,34,.997,341,.6,10",
    ),
    "/identify": ("flavanoids,proline", "2.98,1120", "2.98,high"),
}

on_every_page = pytest.mark.parametrize("path", TABLES)


def table(path, good, bad=(), name="day.csv"):
    header, sound, faulty = TABLES[path]
    rows = [f"{each},{faulty if each in bad else sound}" for each in dict.fromkeys([*good, *bad])]
    return Upload(name, "\n".join([f"name,{header}", *rows]).encode())


def begin(visit, path, *good, bad=(), **options):
    page = visit(path, **options)
    drop(page, table(path, good, bad))
    expect(names(page).first).to_have_text(good[0])
    settled(page)
    return page


def first_column(rows):
    return [next(iter(row.values())) for row in rows]


def put_saved(page, path, saved):
    settled(page)
    record = {part: value for part, value in saved.items() if part != "readings"}
    readings = [[[path[1:], int(first)], own] for first, own in saved["readings"].items()]
    restore(page, [[[path[1:]], record], *readings])


@on_every_page
def test_a_batch_and_its_undo_outlast_a_reload_and_another_page(visit, site, path):
    page = begin(visit, path, "Anna", "Berta", "Clara", bad=["Zita"])
    type_into(page, "Anna", "name", "Agnes")
    tick(page, "Berta")
    press(page, "Remove")
    expect(names(page)).to_have_text(["Agnes", "Clara"])
    page.get_by_role("link", name="Blanc de Noir Check").click()
    expect(page.locator("h1")).to_have_text("Blanc de Noir Check")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(names(page)).to_have_text(["Agnes", "Clara"])
        expect(page.locator(".batch-refusals")).to_contain_text("Zita")
    page.get_by_label("Find").fill("Clara")
    press(page, "Start again")
    expect(page.locator(".batch-refusals")).to_be_hidden()
    page.reload()
    for wines in (["Agnes", "Clara"], ["Agnes", "Berta", "Clara"], ["Anna", "Berta", "Clara"]):
        press(page, "Undo")
        expect(names(page)).to_have_text(wines)
    assert "Clara" not in site.log.read_text()


@on_every_page
def test_all_30_refusals_of_500_are_named_on_the_page_and_in_the_export(visit, path):
    wines = [f"Tank {number}x" for number in range(500)]
    page = begin(visit, path, *wines, bad=wines[7::16][:30])
    expect(page.locator(".batch-refusals li")).to_contain_text(wines[7::16][:30])
    rows = saved_rows(page)
    assert first_column(rows)[470:] == wines[7::16][:30]
    assert sorted(first_column(rows)) == sorted(wines)
    for row, listed in zip(
        rows[470:], page.locator(".batch-refusals li").all_inner_texts(), strict=True
    ):
        assert any(len(text) > 20 and text in listed for text in row.values())


def test_scoring_the_changed_wine_keeps_the_batch_and_its_refusals(visit):
    page = begin(visit, "/score", "Anna", bad=["Zita"])
    cell(page, "Anna", "open").get_by_role("button").click()
    expect(page.locator("#score-alcohol")).to_have_value("10")
    page.get_by_role("link", name="Score the changed wine").click()
    expect(page.locator("#score-alcohol")).not_to_have_value("10")
    settled(page)
    expect(page.locator(".batch-refusals")).to_contain_text("Zita")
    type_into(page, "Anna", "name", "Agnes")
    expect(names(page)).to_have_text(["Agnes"])


def test_actions_touch_only_the_rows_shown_as_ticked(visit):
    wines = ["Client A one", "Client B one", "Client B two", "Client C b"]
    page = begin(visit, "/spectra", *wines)
    for phrase, found in (("client a", wines[:1]), ("Client B", wines[1:3])):
        page.get_by_label("Find").fill(phrase)
        expect(names(page)).to_have_text(found)
        page.locator(".ag-header").get_by_role("checkbox").check()
        assert first_column(saved_rows(page, "CSV of these")) == found
    type_into(page, "Client B one", "name", "Client B first")
    assert first_column(saved_rows(page, "CSV of these")) == ["Client B first", "Client B two"]
    page.get_by_label("Find").fill("two")
    expect(page.locator(".batch-ticks")).to_have_text("1 ticked")
    press(page, "Remove")
    expect(names(page)).to_have_count(0)
    assert first_column(saved_rows(page)) == ["Client A one", "Client B first", "Client C b"]
    press(page, "Start again")
    drop(page, table("/spectra", ["Other"]))
    expect(names(page)).to_have_text(["Other"])
    expect(page.locator(".batch-ticked")).to_be_hidden()


def test_a_corrected_table_waits_until_it_is_to_replace_the_first(visit):
    page = begin(visit, "/score", "Anna", bad=["Zita"])
    drop(page, table("/score", ["Anna", "Zita"]))
    expect(page.locator("#score-summary")).to_contain_text("day.csv is already in the batch")
    expect(names(page)).to_have_text(["Anna"])
    press(page, "Replace the earlier")
    expect(names(page)).to_have_text(["Anna", "Zita"])
    expect(page.locator(".batch-refusals")).to_be_hidden()


@pytest.mark.parametrize("first", ["grid", "report"])
def test_after_an_activation_grid_and_report_show_the_current_model(visit, home, command, first):
    version = cellar.add_version()
    with servers.running(settings={"VINOSCOPE_HOME": str(home)}) as server:
        page = begin(visit, "/spectra", "Anna", server=server)
        expect(page.locator("#spectra-summary")).to_contain_text("Model pretrained")
        assert command("model", "activate", "blanc-de-noir", version).returncode == 0
        cellar.eventually(lambda: version in page.request.get("/healthz").json()["models"].values())
        if first == "grid":
            cell(page, "Anna", "verdict").click()
        else:
            assert saved_rows(page)[0]["Model"] == version
        expect(page.locator(".batch-said")).to_contain_text("the batch was judged again")
        expect(page.locator("#spectra-summary")).to_contain_text(f"Model {version}.")
        (row,) = saved_rows(page)
        assert row["Model"] == version
        expect(cell(page, "Anna", "verdict")).to_contain_text(row["Verdict"])


@on_every_page
def test_the_same_file_works_after_a_network_cut_and_after_cancel(visit, path):
    page, file = begin(visit, path, "Anna", offline=True), table(path, ["Berta"], name="b.csv")
    expect(page.locator(".batch .tally")).to_be_visible()
    page.context.set_offline(True)
    drop(page, file)
    expect(page.locator(".batch-failure")).to_contain_text("The server did not answer")
    page.context.set_offline(False)
    page.route("**/judge", lambda route: None)  # A server that takes its time.
    drop(page, file)
    press(page, "Cancel")
    expect(page.locator(".batch-failure")).to_have_text("Cancelled. Nothing was changed.")
    expect(names(page)).to_have_text(["Anna"])
    page.unroute("**/judge")
    drop(page, file)
    expect(names(page)).to_have_text(["Anna", "Berta"])


@pytest.mark.parametrize("status", [413, 503])
def test_a_refusal_shows_the_servers_message_and_loses_nothing(visit, status):
    page = begin(visit, "/identify", "Anna", expected_status=status)
    refusal = {"errors": [{"message": "Not now."}]}
    page.route("**/judge", lambda route: route.fulfill(status=status, json=refusal))
    for attempt in (lambda: type_into(page, "Anna", "name", "Agnes"), page.reload):
        attempt()
        expect(page.locator(".batch-failure")).to_have_text("Not now.")
    page.unroute("**/judge")
    press(page, "Judge it")
    expect(names(page)).to_have_text(["Anna"])


def test_a_file_over_the_limit_is_refused_in_the_browser(visit):
    page = visit("/identify")
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": bytes(UPLOAD_BYTES + 1)}
    page.set_input_files(".batch-zone input", file)
    expect(page.locator(".batch-failure")).to_contain_text("large.csv is over the limit of 20 MB")


@pytest.mark.parametrize("width", [390, 1440])
def test_a_tables_result_is_in_sight_and_under_no_other_wines_verdict(visit, width):
    page = visit("/identify?flavanoids=0.6&proline=500", width=width)
    expect(page.locator("#identify-verdict h2")).to_contain_text("Barbera")
    drop(page, table("/identify", ["Anna", "Berta"]))
    expect(page.locator("#identify-summary h2")).to_be_in_viewport(ratio=1)
    expect(page.locator("#identify-verdict")).not_to_be_in_viewport()
    expect(names(page)).to_have_text(["Anna", "Berta"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []


def test_a_small_edit_of_a_long_table_sends_little_and_all_of_it_is_exported(visit):
    page, sizes = begin(visit, "/identify", *(f"Tank {n}" for n in range(12_000))), []
    page.on("request", lambda request: sizes.append(len(request.post_data or "")))
    type_into(page, "Tank 1", "name", "Anna")
    expect(names(page).nth(1)).to_have_text("Anna")
    assert 0 < sum(sizes) < 5000
    assert first_column(saved_rows(page)) == [
        "Tank 0",
        "Anna",
        *(f"Tank {n}" for n in range(2, 12_000)),
    ]


def test_two_tabs_keep_each_others_changes(browser, site):
    with browser.new_context(base_url=site.url) as context:
        one, two = context.new_page(), context.new_page()
        for page in (one, two):
            page.goto("/identify")
            settled(page)
        drop(one, table("/identify", ["Anna", "Berta"]))
        expect(two.locator(".batch-said")).to_contain_text("changed in another tab")
        held = []
        one.route("**/rename", lambda route: held.append(route))
        type_into(one, "Anna", "name", "Agnes")
        type_into(two, "Berta", "name", "Britta")
        expect(names(two)).to_have_text(["Anna", "Britta"])
        held[0].continue_()
        expect(names(one)).to_have_text(["Anna", "Britta"])
        expect(one.locator(".batch-failure")).to_contain_text("that was not done")


def test_a_failed_autosave_says_so_until_one_succeeds(visit):
    page = begin(visit, "/identify", "Anna")
    page.evaluate(
        """() => { window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("Full"); }; }"""
    )
    drop(page, table("/identify", ["Berta"], name="b.csv"))
    expect(page.get_by_text("could not save the batch")).to_be_visible()
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    type_into(page, "Anna", "name", "Agnes")
    expect(page.get_by_text("could not save the batch")).to_be_hidden()
    page.reload()
    expect(names(page)).to_have_text(["Agnes", "Berta"])


@on_every_page
def test_a_batch_of_format_1_opens_whole(visit, path):
    fixture = json.loads((SAVED / f"{path[1:]}.json").read_text("utf-8"))
    page = visit(path)
    put_saved(page, path, fixture["saved"])
    expect(names(page)).to_contain_text(fixture["wines"])
    expect(page.locator(".batch-refusals li")).to_contain_text(fixture["refusals"])
    press(page, "Undo")
    expect(names(page)).to_contain_text(fixture["after_undo"])
    press(page, "New batch")
    page.reload()
    page.get_by_text("Batches (1)").click()
    page.locator(".batch-list .opener").click()
    expect(names(page)).to_contain_text(fixture["after_undo"])


@pytest.mark.parametrize("damage", [{"batch": {"format": 99}}, {"readings": {}}])
def test_a_saved_batch_that_cannot_be_read_is_reported_and_kept(visit, damage):
    saved = json.loads((SAVED / "identify.json").read_text("utf-8"))["saved"] | damage
    page = visit("/identify", expected_status=400)
    put_saved(page, "/identify", saved)
    expect(page.get_by_text("It has been left as it is")).to_be_visible()
    drop(page, table("/identify", ["Anna"]))
    settled(page)
    written = json.loads(gzip.decompress(download(page, "Save the batch")))
    assert all(written[part] == saved[part] for part in ("batch", "history", "readings"))
    press(page, "New batch")
    drop(page, table("/identify", ["Anna"]))
    expect(names(page)).to_have_text(["Anna"])
    expect(page.get_by_text("Batches (2)")).to_be_visible()


def test_a_report_names_a_file_that_still_waits(visit):
    page = begin(visit, "/score", "Anna")
    drop(page, table("/score", ["Zita"]))
    expect(page.locator("#score-summary")).to_contain_text("day.csv is already in the batch")
    saved = download(page, "Save CSV").decode()
    assert saved.count("does not count until you choose") == 1
    assert "Zita" not in saved


def test_the_summary_names_wines_that_are_there_twice_or_past_a_limit(visit):
    page = begin(visit, "/score", "Anna", "Berta")
    again = table("/score", ["Anna", "Zita"], name="day (1).csv")
    drop(page, Upload(again.name, b",400,".join(again.content.rsplit(b",34,", 1))))
    expect(page.locator("#score-summary")).to_contain_text("repeats names or sample numbers of day")
    press(page, "Replace the earlier")
    expect(names(page)).to_have_text(["Berta", "Anna", "Zita"])
    press(page, "Undo")
    press(page, "Keep both")
    expect(page.locator("#score-summary")).to_contain_text("the same name: Anna.")
    expect(page.locator("#score-summary")).to_contain_text("Past an EU limit: Zita.")
    expect(cell(page, "Zita", "open").get_by_role("img", name="Past an EU limit")).to_be_visible()
    expect(page.locator("#score-summary")).to_contain_text("its score or grade: Zita.")
    expect(cell(page, "Zita", "open").get_by_role("img", name="Outside the data")).to_be_visible()
    expect(page.locator(".score-caution")).to_have_count(1)


def test_a_tick_outlasts_rows_that_arrive_in_the_same_moment(visit):
    page = begin(visit, "/identify", "Anna", "Berta", "Clara")
    tick(page, "Anna")
    # The pause lets the grid's late events pass.
    page.locator(".batch-grid > div").evaluate("""async ({ id }) => {
        const grid = dash_ag_grid.getApi(id);
        grid.setGridOption("rowData", grid.getGridOption("rowData").map((row) => ({ ...row })));
        grid.getDisplayedRowAtIndex(1).setSelected(true);
        await new Promise((resume) => setTimeout(resume, 300));
    }""")
    press(page, "Remove")
    expect(names(page)).to_have_text(["Clara"])
