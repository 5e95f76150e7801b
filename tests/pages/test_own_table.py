"""A class's own table, in a browser."""

import json
import re

from playwright.sync_api import expect

from benchmarks.servers import ROOT
from tests.own_tables import as_file, simulated

MARKUP = "<img src=x>"
_RESTORE = """(held) => new Promise((done) => {
    indexedDB.open("vinoscope-own-table").onsuccess = ({ target }) => {
        const change = target.result.transaction("tables", "readwrite");
        change.objectStore("tables").put({ ...held, bytes: new Blob([held.bytes]) }, "held");
        change.oncomplete = done;
    };
})"""


def test_one_drop_serves_three_pages_with_no_word_of_wine_and_stays_in_the_browser(visit):
    page, file = visit("/convergence"), as_file(simulated({MARKUP: 15, "b": 15}))
    dropped = {"name": file.name, "mimeType": "text/csv", "buffer": file.content}
    page.locator(".page > input").set_input_files(dropped)
    for path, result in {
        "/convergence": "#convergence-tables",
        "/weights": "#weights-figures",
        "/sparsity": "#sparsity-comparison",
    }.items():
        if path not in page.url:
            page.locator(f".navigation a[href='{path}']").click()
        expect(page.locator(result)).to_contain_text(MARKUP)
        words = page.locator(".page").text_content().replace("Back to the wines", "")
        assert re.findall(r"(?i)wine|assay|cultivar|1,730", words) == []
    page.route("**/own-table", lambda route: route.abort())  # A reload needs no second study.
    page.reload()
    expect(page.locator("#sparsity-comparison")).to_contain_text(MARKUP)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Notebook").click()
    assert MARKUP in saved.value.path().read_text()
    expect(visit(page.url).locator("#own-table")).to_contain_text("does not travel")
    page.get_by_role("button", name="Back to the wines").click()
    expect(page.locator("#sparsity-comparison")).to_contain_text("Barolo")


def test_a_table_kept_in_format_1_opens_under_its_label_and_takes_another(visit):
    page = visit("/weights")
    expect(page.locator(".page > input")).to_be_attached()
    held = (ROOT / "tests/fixtures/own-table-format-1/held.json").read_text()
    page.evaluate(_RESTORE, json.loads(held))
    page.reload()
    expect(page.locator("#own-table-account")).to_contain_text("8 of “red”, 8 of “green”")
    page.get_by_label("Label column").select_option(label="Kind")
    expect(page.locator("#weights-figures")).to_contain_text("apple")


def test_a_table_follows_a_user_who_goes_on_while_it_is_studied(visit):
    page, file = visit("/convergence"), as_file(simulated({"apple": 15, "pear": 15}))
    page.route("**/own-table", lambda _: None, times=1)
    dropped = {"name": file.name, "mimeType": "text/csv", "buffer": file.content}
    with page.expect_request("**/own-table"):
        page.locator(".page > input").set_input_files(dropped)
    page.locator(".navigation a[href='/weights']").click()
    expect(page.locator("#weights-figures")).to_contain_text("apple")


def test_back_and_forward_move_between_two_dropped_tables(visit):
    page = visit("/weights")
    figures = page.locator("#weights-figures")
    for fruit in ("apple", "plum"):
        file = as_file(simulated({fruit: 8, "pear": 8}, columns=2))
        dropped = {"name": file.name, "mimeType": "text/csv", "buffer": file.content}
        page.locator(".page > input").set_input_files(dropped)
        expect(figures).to_contain_text(fruit)
    page.go_back()
    expect(figures).to_contain_text("apple")
    page.go_forward()
    expect(figures).to_contain_text("plum")


def go_to(page, path):
    page.locator(f".navigation a[href='{path}']").click()
    expect(page.locator(".navigation [aria-current]")).to_have_attribute("href", path)


def test_a_page_is_as_it_was_left_on_the_wines_and_on_a_table(visit):
    page = visit("/sparsity?price_list=5_10_20_5_20_15_25_15_35_10_15_5_35&target=95")
    advice = page.locator("#sparsity-advice")
    expect(advice).to_contain_text("Take 3 measurements, for $40")
    go_to(page, "/weights")
    expect(page.locator("#weights-figures")).to_contain_text("Barolo")
    go_to(page, "/sparsity")
    expect(advice).to_contain_text("Take 3 measurements, for $40")
    assert page.evaluate("localStorage['vinoscope-prices']") is None

    file = as_file(simulated({"first": 15, "second": 15}))
    dropped = {"name": file.name, "mimeType": "text/csv", "buffer": file.content}
    page.locator(".page > input").set_input_files(dropped)
    expect(page.locator("#sparsity-comparison")).to_contain_text("second")
    prices = page.locator("details", has=page.get_by_label("Currency"))
    prices.locator("summary").click()
    prices.locator("input").first.fill("77")
    page.get_by_label("Currency").select_option("EUR")
    expect(page).to_have_url(re.compile("(?=.*price_list=77_)(?=.*currency=EUR)"))
    go_to(page, "/weights")
    expect(page.locator("#weights-figures")).to_contain_text("second")
    go_to(page, "/sparsity")
    expect(page.locator("#sparsity-comparison")).to_contain_text("second")
    expect(prices.locator("input").first).to_have_value("77")
    expect(advice).to_contain_text("€")
    expect(page).to_have_url(re.compile("(?=.*target=95)(?=.*price_list=77_)"))
