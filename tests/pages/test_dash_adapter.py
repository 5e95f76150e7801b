"""What components/dash.js and dash_adapter.py assume of Dash. These fail when Dash changes."""

import re

import pytest
from dash import dcc, html
from flask import request
from playwright.sync_api import expect

from benchmarks.servers import ROOT
from components import dash_adapter
from components.scripts import PLOTLY_URL, Script

_RECORD = """async (events) => {
    console.error = () => {};
    window.told = {};
    for (const name of ["asked", "answered", "failed"])
        (await import(events)).hear(name, (detail) => {
            if (detail.callback.includes("identify-verdict")) told[name] = detail;
        });
}"""
_PROPS = f"async (id) => (await import('{Script('dash.js').url}')).propsOf(id)"


def test_hooks_tell_a_requests_inputs_outputs_and_fate(visit):
    page = visit("/identify?proline=500", expected_status=401)
    expect(page.locator("#identify-verdict h2")).to_be_visible()
    page.evaluate(_RECORD, Script("events.js").url)
    proline = page.locator("#identify-form").get_by_label("Proline")
    proline.fill("880")
    page.wait_for_function("() => told.asked && told.answered?.request === told.asked.request")
    asked = page.evaluate("told.asked")
    assert [each["id"]["key"] for each in asked["changed"]] == ["proline"]
    assert {"id": "identify-verdict", "property": "children"} in asked["outputs"]
    page.route(f"**{dash_adapter.CALLBACK_PATH}*", lambda route: route.fulfill(status=401))
    proline.fill("900")
    page.wait_for_function("() => told.failed?.response.status === 401")
    assert page.evaluate("told.failed.callback") == asked["callback"]


def test_a_component_has_properties_only_while_it_is_on_the_page(visit):
    page = visit("/check?L=95")
    assert page.evaluate(_PROPS, "check-L")["value"] == "95"
    page.get_by_role("link", name="Identify a cultivar").click()
    expect(page.locator("h1")).to_have_text("Identify a cultivar")
    assert page.evaluate(_PROPS, "check-L") is None


def test_a_script_writes_a_component_as_dash_does(visit):
    made = visit("/").evaluate(
        "async (url) => (await import(url)).html('Div', { children: 'a' })", Script("dash.js").url
    )
    assert made == html.Div("a").to_plotly_json()


def test_our_graph_is_sent_as_dashs_own_is_and_refuses_an_unknown_property():
    properties = {"id": "plane", "figure": {"data": []}, "className": "graph"}
    theirs = dcc.Graph(**properties).to_plotly_json() | {"namespace": "vinoscope_components"}
    assert dash_adapter.Graph(**properties).to_plotly_json() == theirs
    with pytest.raises(TypeError, match="config"):
        dash_adapter.Graph(config={})


def test_dash_renders_our_graph_with_our_copy_of_plotly(visit):
    page = visit("/check")
    page.wait_for_function("() => document.querySelector('.js-plotly-plot')?.layout?.template")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    (plotly,) = {url for url in loaded if "plotly" in url}
    assert plotly.endswith(PLOTLY_URL)


def test_a_library_has_one_name_whatever_its_fingerprint(client):
    def name(path):
        with client.application.test_request_context(path):
            return dash_adapter.script_name(request)

    library = re.search(r'src="([^"]*dash_renderer[^"]*)"', client.get("/").text)[1]
    other = re.sub(r"m\d+\.", "m1.", library)
    assert other != library
    assert name(other) == name(library) != ""
    assert name("/anything.js") == ""


def test_an_unknown_address_is_not_found(client):
    assert [client.get(path).status_code for path in ("/check", "/nowhere")] == [200, 404]


def test_only_the_adapters_name_a_librarys_private_parts():
    folders = ("assets", "components", "data", "models", "pages", "service")
    found = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    files = [ROOT / "app.py", *(each for each in found if each.suffix in (".py", ".js", ".css"))]
    private = re.compile(
        r"\b_dash|\b_pages_|dash_stores|data-dash-|\b_full[A-Z]|dash\.fingerprint|\b_namespace"
        r"""|\bnamespace["']?: ["']dash|window\.(fetch|Plotly)\s*=|defineProperty\(window"""
    )
    naming = {each.name for each in files if private.search(each.read_text("utf-8"))}
    assert naming - {"dash.js", "grid.js"} == {"dash_adapter.py"}
