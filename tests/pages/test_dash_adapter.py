"""Each thing that assets/01-dash.js assumes of Dash. These fail when Dash changes."""

import re

from playwright.sync_api import expect

from benchmarks.servers import ROOT
from service.web import PLOTLY_URL

_RECORD = """() => {
    console.error = () => {};
    window.told = {};
    for (const name of ["asked", "answered", "failed"])
        addEventListener(`vinoscope:${name}`, ({detail}) => (told[name] = detail));
}"""


def test_hooks_tell_a_requests_inputs_outputs_and_fate(visit):
    page = visit("/identify?proline=500", expected_status=401)
    expect(page.locator("#identify-verdict h2")).to_be_visible()
    page.evaluate(_RECORD)
    proline = page.locator("#identify-form").get_by_label("Proline")
    proline.fill("880")
    page.wait_for_function("() => told.asked && told.answered?.request === told.asked.request")
    asked = page.evaluate("told.asked")
    assert [each["id"]["key"] for each in asked["changed"]] == ["proline"]
    assert {"id": "identify-verdict", "property": "children"} in asked["outputs"]
    page.route("**/_dash-update-component*", lambda route: route.fulfill(status=401))
    proline.fill("900")
    page.wait_for_function("() => told.failed?.response.status === 401")
    assert page.evaluate("told.failed.callback") == asked["callback"]


def test_a_component_has_properties_only_while_it_is_on_the_page(visit):
    page = visit("/check?L=95")
    assert page.evaluate("vinoscope.propsOf('check-L').value") == "95"
    page.get_by_role("link", name="Identify a cultivar").click()
    expect(page.locator("h1")).to_have_text("Identify a cultivar")
    assert page.evaluate("vinoscope.propsOf('check-L')") is None


def test_plotly_comes_from_our_address_and_its_first_drawing_is_themed(visit):
    page = visit("/check")
    page.wait_for_function("() => document.querySelector('.js-plotly-plot')?.layout?.template")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    (plotly,) = {url for url in loaded if "/plotly/" in url}
    assert plotly.endswith(PLOTLY_URL)


def test_no_other_script_or_style_names_dashs_private_parts_or_replaces_fetch():
    files = [*ROOT.glob("assets/*.[jc]s*"), *ROOT.glob("components/**/*.js")]
    private = re.compile(r"\b_dash|\b_pages_|dash_stores|data-dash-|window\.fetch\s*=")
    assert [each.name for each in files if private.search(each.read_text("utf-8"))] == [
        "01-dash.js"
    ]
