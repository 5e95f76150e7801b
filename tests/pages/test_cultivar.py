"""Identify, Sparsity and Weights, on the shipped model and on a lab's own."""

import re
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from benchmarks.servers import ROOT
from data.dataset import Dataset
from data.measurements import Measurement
from models.bundle import unpack
from models.cultivar import CULTIVAR, CultivarSettings
from models.training import train
from service import registry

MARKUP = "<b>%{x}</b> & co"


def test_a_technician_tests_until_told_to_stop_then_uploads_a_table(visit):
    page = visit("/identify?flavanoids=2.98", width=390)
    verdict = page.locator("#identify-verdict h2")
    expect(verdict).to_have_text("Leaning to Barolo. Measure Proline next")
    page.get_by_role("button", name="Enter Proline").click()
    page.keyboard.type("1,120\n")
    expect(verdict).to_have_text("This is Barolo")
    expect(page).to_have_url(re.compile(r"\?flavanoids=2.98&proline=1,120$"))
    for typed, headline in {"9000": "Unlike every cultivar", "high": "No answer yet"}.items():
        page.locator("#identify-form").get_by_label("Proline").fill(typed)
        expect(verdict).to_contain_text(headline)
    page.get_by_role("button", name="Clear for a new wine").click()
    expect(verdict).to_have_text("Start with Flavanoids")
    page.set_viewport_size({"width": 1440, "height": 900})
    page.set_input_files("input[type=file]", ROOT / "docs/examples/assays.csv")
    answers = page.locator(".ag-row [col-id=cultivar]")
    expect(answers).to_have_text(["Barolo", "Leaning to Barolo", "Barbera", re.compile("Unlike")])
    expect(page.locator(".ag-row [col-id=next_assay]").nth(1)).to_have_text("Proline")
    tally = page.locator("#identify-batch .figures > div")
    expect(tally).to_have_text(["Barolo1", "Barbera1", "Undecided1", "Unlike any1"])
    for place in ("#identify-verdict", "#identify-batch"):
        expect(page.locator(place)).to_contain_text("knows: Barolo, Grignolino and Barbera")


def test_the_slider_prices_and_presets_each_change_the_answer(visit):
    page = visit("/sparsity")
    summary, advice = page.locator("#sparsity-summary h2"), page.locator("#sparsity-advice")
    expect(summary).to_have_text("L1 keeps 9 of 13 measurements")
    expect(page.locator("#sparsity-comparison")).to_contain_text("93.52")
    page.locator("#sparsity-c").press("End")
    expect(page.locator("#sparsity-c-readout")).to_have_text("C = 100")
    page.locator("#sparsity-c").press("Home")
    expect(summary).to_have_text("L1 keeps 0 of 13 measurements")
    expect(page).to_have_url(re.compile(r"C=0\.01"))
    page.get_by_role("button", name="Every measurement").click()
    expect(page.locator("#sparsity-compared tbody tr").first).to_contain_text("130.00")
    page.get_by_label("Cost of a wrong answer").fill("2,000")
    expect(page.get_by_text("“2,000” could be 2 or 2000. Write 2000 or 2.")).to_be_visible()
    page.get_by_label("Cost of a wrong answer").fill("10")
    expect(advice).to_contain_text("Take 1 measurement, for $10")
    page.locator("summary", has_text=re.compile("^Prices")).click()
    page.locator("details").get_by_role("textbox", name="Flavanoids").fill("2,5")
    expect(advice).to_contain_text("Take 1 measurement, for $2.50")


def test_a_target_names_the_cheapest_panel_and_prices_follow_to_the_next_page(visit):
    page = visit("/sparsity?price_list=5_10_20_5_20_15_25_15_35_10_15_5_35")
    advice = page.locator("#sparsity-advice")
    page.get_by_label("Target accuracy").fill("95")
    page.locator("summary", has_text=re.compile("^Prices")).click()
    page.get_by_label("Currency").select_option("EUR")
    for words in (
        "Take 3 measurements, for €40",
        "Alcohol, Flavanoids and Colour intensity",
        "95.8",
    ):
        expect(advice).to_contain_text(words)
    row = page.locator("#sparsity-frontier tr", has_text="Alcohol, Flavanoids, Colour intensity")
    expect(row).to_contain_text("40.00")
    page.locator("nav").get_by_role("link", name="Identify").first.click()
    expect(page.locator("#identify-verdict")).to_contain_text("€")
    expect(page).to_have_url(re.compile(r"identify\?price_list=5_10_20_5_"))


def test_weights_are_the_papers_and_only_unpenalised_ones_are_called_arbitrary(visit):
    page = visit("/weights")
    figures = page.locator("#weights-figures")
    expect(figures).to_contain_text(re.compile("−16.50.*arbitrary.*8.5, 16.5 and 39.0"))
    expect(page.locator(".matrices table")).to_have_count(12)
    page.get_by_text("L1, C = 0.1").click()
    expect(figures).to_contain_text("+1.35")
    expect(figures).not_to_contain_text("arbitrary")


def simulated_bundle(classes, columns):
    random, codes = np.random.default_rng(0), np.repeat(np.arange(classes), 5)
    values = 3 * random.normal(size=(classes, columns))[codes]
    values += random.normal(size=values.shape)
    labels = [MARKUP, *(f"A very long name of assay {i}" for i in range(1, columns))]
    measurements = tuple(Measurement(f"m{i}", label) for i, label in enumerate(labels))
    names = np.array([MARKUP, *(str(2000 + code) for code in range(1, classes))])
    wines = Dataset(measurements, values, names[codes], tuple(f"Secret {c}" for c in codes))
    quick = CultivarSettings(repeats=1, resamples=2, path_density=1, steps=50)
    return unpack(CULTIVAR, train(CULTIVAR, wines, quick), "lab-7")


@pytest.fixture
def lab_site(request, monkeypatch):
    """The app in this process, with a model of a lab's private wines active."""
    from app import server

    bundle, active = simulated_bundle(*request.param), registry.active
    monkeypatch.setattr(registry, "active", lambda f: bundle if f is CULTIVAR else active(f))
    assert registry.training_rows(bundle) is None
    http = make_server("127.0.0.1", 0, server, threaded=True)
    threading.Thread(target=http.serve_forever).start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{http.port}")
    http.shutdown()


@pytest.mark.parametrize("lab_site", [(2, 1), (20, 50)], indirect=True, ids=str)
def test_every_page_works_on_a_labs_own_table(lab_site, visit):
    page = visit("/identify", server=lab_site)
    for link, result in {
        "Identify a cultivar": "#identify-verdict .chances",
        "L1 sparsity": "#sparsity-compared table",
        "One-vs-rest weights": ".matrices table",
    }.items():
        page.locator(".navigation").get_by_text(link).click()
        expect(page.locator(result).first).to_be_visible()
        expect(page.locator(".js-plotly-plot text", has_text=MARKUP).first).to_be_visible()
        expect(page.locator("main")).to_contain_text("Model lab-7")
        assert "Secret" not in page.content()
    page.locator(".navigation").get_by_text("Convergence").click()
    expect(page.locator("#convergence-tables")).to_contain_text("Grignolino")
    expect(page.locator("main")).to_contain_text("public UCI wines")


def test_space_does_not_leave_projector_mode(visit):
    page = visit("/weights")
    page.get_by_role("button", name="Projector").click()
    expect(page).to_have_url(re.compile("projector=1"))
    page.keyboard.press("Space")
    expect(page.locator(".projector-button")).not_to_be_focused()
    expect(page.locator("#room")).to_contain_class("projecting")
