"""A real server and a real browser."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks import servers

expect.set_options(timeout=20_000)

# Remembers each figure that Plotly finds fault with, since plain dictionaries are not validated.
_FAULTY_FIGURES = """() => [...document.querySelectorAll(".js-plotly-plot")].flatMap((graph) =>
    (Plotly.validate(graph.data, graph.layout) ?? [])
        .filter(({code, msg}) => ["schema", "value"].includes(code) && !msg.endsWith("(undefined)"))
        .map(({msg}) => msg))"""


@pytest.fixture(scope="session")
def browser():
    if servers.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with servers.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site():
    """The app as installed: pretrained models and no reference table."""
    with servers.running() as server:
        yield server


@pytest.fixture
def visit(browser, site):
    """Opens an address. The test fails on a console error, an outside request or a bad figure."""
    pages, faults = [], []

    def open_page(
        path, *, server=site, width=1440, theme="light", expected_status=None, offline=False
    ):
        expected = "ERR_INTERNET_DISCONNECTED" if offline else f"status of {expected_status}"

        def note_error(message):
            if message.type == "error" and expected not in message.text:
                faults.append(message.text)

        def note_request(request):
            if not request.url.startswith((server.url, "blob:", "data:")):
                faults.append(f"outside request: {request.url}")

        page = browser.new_page(
            base_url=server.url, viewport={"width": width, "height": 900}, color_scheme=theme
        )
        pages.append(page)
        page.on("console", note_error)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_request)
        page.goto(path)
        expect(page.locator("h1")).to_be_visible()
        return page

    yield open_page
    for page in pages:
        faults += page.evaluate(_FAULTY_FIGURES)
        page.close()
    assert faults == []
