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


def pytest_itemcollected(item):
    """Of the tests in a browser, `make test` keeps those that hold for all pages and tools."""
    is_general = item.path.name in ("test_every_page.py", "test_same_everywhere.py")
    if "browser" in item.fixturenames and not is_general:
        item.add_marker("walk")


@pytest.fixture(scope="session")
def browser():
    if servers.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with servers.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def installed():
    """The app as installed: pretrained models and no reference table."""
    with servers.running() as server:
        yield server


@pytest.fixture(scope="session")
def site(installed):
    """The server to visit. A module may bring its own."""
    return installed


@pytest.fixture(scope="session")
def profile(browser, installed, tmp_path_factory):
    """A browser that keeps the site's scripts compiled, which halves the time of a visit."""
    with browser.browser_type.launch_persistent_context(
        tmp_path_factory.mktemp("profile"), base_url=installed.url, **servers.LAUNCH
    ) as context:
        yield context


def forget_visitor(profile, site):
    profile.clear_cookies()
    profile.clear_permissions()
    profile.set_offline(False)
    blank, *others = profile.pages
    for page in others:
        page.close()
    stored = {"origin": site.url, "storageTypes": "local_storage,indexeddb"}
    profile.new_cdp_session(blank).send("Storage.clearDataForOrigin", stored)


@pytest.fixture
def visit(browser, profile, installed, site):
    """Opens an address as a new visitor.

    The test fails on a console error, an outside request or a bad figure.
    """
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

        is_free = server is installed and len(profile.pages) == 1
        page = profile.new_page() if is_free else browser.new_page(base_url=server.url)
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=theme)
        pages.append(page)
        page.on("console", note_error)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        page.goto(path)
        expect(page.locator("h1")).to_be_visible()
        return page

    yield open_page
    for page in pages:
        faults += page.evaluate(_FAULTY_FIGURES)
        page.close()
    forget_visitor(profile, installed)
    assert faults == []
