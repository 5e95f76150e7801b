"""Using a batch as a person does."""

import csv
import io

from playwright.sync_api import expect


def settled(page):
    expect(page.locator(".batch")).to_have_attribute("aria-busy", "false", timeout=60_000)


def drop(page, *files):
    payloads = [{"name": f.name, "mimeType": "text/csv", "buffer": f.content} for f in files]
    page.locator(".batch-zone input").set_input_files(payloads)


def drag(page, path):
    """Drags a file or a folder from the desktop on to the zone."""
    page.locator(".batch-zone").scroll_into_view_if_needed()
    box, browser = page.locator(".batch-zone").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        at = {"x": box["x"] + 20, "y": box["y"] + 20}
        browser.send("Input.dispatchDragEvent", {"type": step, "data": data, **at})


def row(page, name):
    """A row's cells, which the grid keeps apart from its pinned name."""
    named = page.locator(".ag-row").filter(has=page.get_by_text(name, exact=True))
    return page.locator(f".ag-row[row-id='{named.first.get_attribute('row-id')}']")


def cell(page, name, column):
    return row(page, name).locator(f"[col-id='{column}']")


def names(page):
    return page.locator(".ag-row [col-id='name']")


def type_into(page, name, column, text):
    cell(page, name, column).click()
    page.locator(".ag-cell-inline-editing input").fill(text)
    page.keyboard.press("Enter")


def tick(page, *wines):
    for name in wines:
        row(page, name).get_by_role("checkbox").check()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def download(page, label):
    with page.expect_download() as started:
        page.locator(".batch").get_by_role("button", name=label, exact=True).first.click()
    return started.value.path().read_bytes()


def saved_rows(page, label="Save CSV"):
    return list(csv.DictReader(io.StringIO(download(page, label).decode("utf-8-sig"))))
