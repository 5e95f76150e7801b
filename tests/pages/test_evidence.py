import itertools
import json
import re

import pytest
from dash._utils import to_json
from playwright.sync_api import expect

from data.wine_quality import WineType
from models.quality import QUALITY_RED, QUALITY_WHITE
from models.studies.explore.transforms import Transform
from service import registry


def choose(page, label):
    page.locator(".chip", has_text=label).click()


def drawn(page, id):
    """The graph's first trace, once Plotly has drawn it and found no fault."""
    graph = page.locator(f"#{id} .js-plotly-plot")
    expect(graph.locator(".main-svg").first).to_be_visible()
    faults = graph.evaluate("(g) => (Plotly.validate(g.data, g.layout) ?? []).map((f) => f.msg)")
    assert [each for each in faults if "colorscale" in each or "schema" in each] == []
    return graph.evaluate("(g) => g.data[0]")


def test_teacher_goes_from_fourteen_models_to_the_screen_and_tries_a_wine(visit):
    page = visit("/models")
    result = page.locator("#models-result")
    expect(result).to_contain_text("64 of the 320 test wines")
    assert len(drawn(page, "models-accuracy")["x"]) == 15
    choose(page, "The stack")
    expect(result).to_contain_text("of the 63 bad wines")
    page.get_by_label("Confusion matrices of").select_option("SVM")
    expect(result).to_contain_text("SVM: duplicates in one fold")
    truths = page.locator(".confusion").last.locator("th[scope=row]")
    expect(truths).to_have_text(["Bad", "Average", "Good"])
    choose(page, "Our screen")
    expect(result).to_contain_text(re.compile(r"finds 40 of the 63 bad wines, with 32\d false"))
    page.get_by_text("Try the stack and the screen").click()
    screen = page.locator("#models-answers tr", has_text="Our screen")
    expect(screen).to_contain_text("Good")
    page.get_by_role("button", name="Vary it").click()
    page.fill("#models-volatile_acidity", "1,4")
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("Bad")
    page.fill("#models-free_sulfur_dioxide", "90")
    page.keyboard.press("Enter")
    expect(page.locator("#models-answers")).to_contain_text("cannot be above total")


def test_explorer_follows_its_address_and_a_change_of_data_set(visit):
    page = visit("/explore?view=transforms&measurement=citric_acid&transform=inverse", width=390)
    result = page.locator("#explore-result")
    expect(result).to_contain_text("first raised by 1")
    expect(page.get_by_label("Data set")).not_to_contain_text("Reference")
    page.get_by_label("Data set").select_option("cultivar")
    expect(result.locator("h2").first).to_contain_text("Alcohol")
    expect(page).to_have_url(re.compile("measurement=alcohol"))
    choose(page, "PCA")
    expect(result).to_contain_text("Two components hold 55")
    assert len(drawn(page, "explore-scores")["x"]) == 59
    drawn(page, "explore-loadings")
    expect(page.locator("#explore-transform")).to_be_hidden()


def test_reader_saves_a_papers_figures(visit):
    page = visit("/papers")
    expect(page.locator("#papers-findings")).to_contain_text("already in logarithms")
    choose(page, "Cultivar")
    expect(page.locator("#papers-findings h2")).to_have_text(["Cultivar"])
    with page.expect_download() as download:
        page.get_by_label("Save CSV: Cultivar").click()
    assert "0.3664,0.3664,Same" in download.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("data", ["red", "white", "cultivar", "reference"])
def test_every_view_of_every_data_set_is_small_and_lists_no_wine(
    client, monkeypatch, request, data
):
    from pages.explore import VIEWS, show_view

    if data == "reference":
        wines = request.getfixturevalue("reference_wines")
        monkeypatch.setattr("service.registry.reference.load", lambda: wines)
    views = [*itertools.product(VIEWS, ["log"]), *itertools.product(["transforms"], Transform)]
    for view, transform in views:
        sent = to_json(show_view(data, view, "a", transform)[0])
        assert len(sent.encode()) < 50_000
        assert sent.count('"Tr"') <= 28
        assert not re.search(r"\b(nan|inf)\b", sent)
        assert ("Hensel" in sent) == (data == "reference")


def test_published_figures_stand_only_beside_red_wines_and_odd_input_gives_the_default(client):
    from pages.models import show_study

    for view, wine in itertools.product(["fourteen", "stack"], WineType):
        sent = json.dumps(json.loads(to_json(show_study(view, wine, "Stack"))))
        assert ('"name": "Published"' in sent) == (wine is WineType.RED)
    odd, usual = show_study({"a": 1}, None, [3]), show_study("fourteen", "red", "Stack")
    assert to_json(odd) == to_json(usual)


def test_study_of_other_wines_than_the_active_models_says_so(client, monkeypatch):
    from pages.models import show_study

    assert "earlier data set" not in to_json(show_study("screen", "red", "Stack"))
    other = {QUALITY_RED: QUALITY_WHITE}
    monkeypatch.setattr(registry, "active", lambda each: registry.pretrained(other.get(each, each)))
    assert "earlier data set" in to_json(show_study("screen", "red", "Stack"))
