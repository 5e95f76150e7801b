"""`/score`, `/surfaces` and `/beyond-10`, as a winemaker uses them."""

import re
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from plotly.io.json import to_json_plotly

from components.address import Query
from components.quality.form import EXAMPLES
from data.chemistry import CHEMISTRY, KEYS
from data.dataset import SETS_FOLDER
from models.quality import QUALITY_RED
from service import registry
from tests.pages.batch import names, saved_rows


def enter(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")


def choose(page, label):
    page.locator("label.chip", has_text=re.compile(f"^{label}$")).click()


def click_subplot(page, graph, subplot, across):
    area = page.locator(f"{graph} .draglayer .{subplot} .nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)


def test_a_winemaker_scores_corrects_and_improves_a_wine_and_takes_it_to_surfaces(visit):
    page = visit("/score")
    answer = page.locator("#score-answer")
    expect(answer).to_contain_text("about 5.8 out of 10")
    expect(answer).to_contain_text("An example, not your wine")
    for key, text in zip(KEYS, EXAMPLES["red"], strict=True):
        enter(page, f"#score-{key}", text)
    enter(page, "#score-pH", "33")
    expect(page.locator("#score-pH-message")).to_contain_text("did you mean 3.3?")
    expect(answer).to_contain_text("No score yet")
    expect(page.locator("#score-advice")).to_be_empty()
    enter(page, "#score-pH", "3,3")
    enter(page, "#score-alcohol", "17")
    expect(answer).to_contain_text("Alcohol of 17 is outside the data")
    expect(page.locator("#score-profiler, #score-others")).to_have_count(0)
    page.click("#score-profiler-fold summary")
    page.wait_for_function(
        "document.querySelector('#score-profiler .js-plotly-plot')?.data.at(-1)?.x[0] === 17"
    )
    click_subplot(page, "#score-profiler", "x11y11", 0.3)
    expect(page.locator("#score-alcohol")).to_have_value(re.compile(r"^1[01]\.\d$"))
    enter(page, "#score-alcohol", "12,4")
    page.click("#score-wishes summary")
    page.fill("#score-gain", "0.3")
    expect(page.locator("#score-advice")).to_contain_text(
        re.compile(r"^These changes gain 0\.[34]")
    )
    expect(page).to_have_url(re.compile("alcohol=12,4.*gain=0.3"))

    page.get_by_role("link", name="Ridge surfaces").click()
    expect(page.locator("#surfaces-alcohol-readout")).to_have_text("12.4 % vol")
    page.get_by_role("button", name="Median wine").click()
    expect(page.locator("#surfaces-answer")).to_contain_text("median red wine, scores 5.58")
    page.get_by_role("button", name="My wine").click()
    expect(page.locator("#surfaces-alcohol-readout")).to_have_text("12.4 % vol")


TYPED = "6.4 0.3 0.3 1.5 0.04 45 230 0.9905 3.25 0.5 12,25"
SULPHURED = dict(zip(KEYS, TYPED.split(), strict=True))
SULPHURED_WHITE = "/score?" + urlencode(SULPHURED | {"wine": "white"})


def test_advice_typed_as_printed_gains_what_it_says_and_makes_the_wine_legal(visit):
    page = visit(SULPHURED_WHITE + "&gain=0.3")
    answer, advice = page.locator("#score-answer"), page.locator("#score-advice")
    expect(answer).to_contain_text("230 mg/L is over the EU limit of 200 mg/L")
    expect(advice).to_contain_text("within the EU limits")
    before = float(re.search(r"about (\S+)", answer.inner_text())[1])
    gain = float(re.search(r"gain (\S+) points", advice.inner_text())[1])
    assert gain >= 0.3
    rows = [row.split("\t") for row in advice.locator("tbody tr").all_inner_texts()]
    keys = {each.title: each.key for each in CHEMISTRY}
    for title, _, aim, _ in rows:
        enter(page, f"#score-{keys[title]}", aim)
    expect(answer).to_contain_text(f"about {before + gain:.1f} out of 10")
    expect(answer).not_to_contain_text("EU limit")


def test_the_example_stays_out_of_a_form_that_the_user_starts_to_fill(visit):
    page = visit("/score")
    answer = page.locator("#score-answer")
    choose(page, "White")
    expect(page.locator("#score-alcohol")).to_have_attribute("placeholder", "11.0")
    expect(answer).to_contain_text(re.compile("An example.*white wines"))
    expect(page.locator("#score-advice")).to_contain_text("for the example")
    enter(page, "#score-alcohol", "13")
    expect(answer).to_contain_text("Not measured: Fixed acidity, Volatile acidity")
    expect(answer).not_to_contain_text("example")
    page.get_by_role("link", name="Ridge surfaces").click()
    expect(page.locator("#surfaces-alcohol-readout")).to_have_text("13.0 % vol")
    expect(page.locator("#surfaces-volatile_acidity-readout")).to_have_text("0.26 g/L (median)")
    page.get_by_role("link", name="Score a wine").click()
    expect(page.locator("#score-alcohol")).to_have_value("13")
    expect(answer).to_contain_text("Not measured")


def test_a_wine_keeps_its_type_and_values_from_page_to_page(visit):
    page = visit(SULPHURED_WHITE)
    held, alcohol = page.locator("#surfaces-answer"), page.locator("#surfaces-alcohol-readout")
    page.click("#score-others-fold summary")
    facts = page.locator("#score-others")
    expect(facts).to_contain_text("Our best model")
    score = re.search(r"Published equation\s+(\S+)", facts.inner_text(), re.IGNORECASE)[1]

    page.get_by_role("link", name="Beyond 10").click()
    expect(page.locator("#search-answer")).to_contain_text("these white wines")
    page.get_by_text("Locks and bounds").click()
    enter(page, "#search-alcohol_from", "11,25")
    enter(page, "#search-alcohol_to", "11,25")
    expect(page.locator("#search-table")).to_contain_text("11.25")
    best = re.search(r"the best is (\d+\.\d+)", page.locator("#search-answer").inner_text())[1]

    page.get_by_role("link", name="Ridge surfaces").click()
    expect(held).to_contain_text(re.compile(f"white wine scores {score}.*over the EU limit"))
    for preset, expected, value in (("Search result", best, 11.25), ("My wine", score, 12.25)):
        choose(page, "Red")
        expect(held).to_contain_text("The held red wine")
        page.get_by_role("button", name=preset).click()
        expect(held).to_contain_text(f"The held white wine scores {expected}")
        expect(alcohol).to_have_text(f"{value} % vol")

    page.get_by_role("link", name="Score a wine").click()
    expect(page.locator("#score-alcohol")).to_have_value("12,25")
    choose(page, "Red")
    facts = page.locator("#score-answer")
    expect(facts).to_contain_text("EU limit of 150 mg/L")
    expect(page).to_have_url(re.compile("wine=red"))
    page.go_back()
    expect(facts).to_contain_text("white wines")
    page.go_back()
    expect(alcohol).to_have_text("12.25 % vol")


def test_a_mixed_table_shows_and_saves_each_wines_type_model_and_limits(visit):
    values = ";".join(SULPHURED.values()).replace(".", ",")
    rows = [f"Tank {each};{each};{values}" for each in ("Rot", "Weiß", "Rosé")]
    text = "\n".join([";".join(["name", "Farbe", *KEYS]), *rows])
    page = visit("/score")
    file = {"name": "cellar.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files(".batch-zone input", file)
    expect(page.locator(".batch-refusals")).to_contain_text("no model for “Rosé”")
    red, white, _ = saved_rows(page)
    assert (red["Type"], white["Type"]) == ("red", "white")
    expect(page.locator(".ag-row [col-id=wine]")).to_have_text(["red", "white"])
    assert white["Model"] != red["Model"] == registry.pretrained(QUALITY_RED).version
    assert "limit of 200" in white["EU limits"]
    page.get_by_role("button", name="Open Tank Weiß").click()
    expect(page.locator("#score-answer")).to_contain_text(f"about {float(white['Score']):.1f}")
    expect(page.locator("#score-answer")).to_contain_text("white wines")
    choose(page, "White only")
    expect(names(page)).to_have_text(["Tank Weiß"])
    expect(page.locator(".batch-refusals")).to_contain_text("marked as a red wine")


def test_only_the_shipped_model_speaks_of_vinho_verde(client, monkeypatch):
    from pages import score

    assert "Vinho Verde" in str(score.show_source("red"))
    monkeypatch.setattr(registry, "active", lambda f: replace(registry.pretrained(f), version="v2"))
    assert "Vinho Verde" not in str([score.layout(Query({})), score.show_source("red")])


def test_a_table_is_scored_sorted_opened_and_saved(visit):
    header, *rows = (SETS_FOLDER / "winequality-red.csv").read_text().splitlines()
    named = [f"=Tank <b>{number};{row}" for number, row in enumerate(rows + rows[:500])]
    text = "\n".join([f"name;{header}", *named, named[0].replace("3.51", "351")])
    page = visit("/score")
    file = {"name": "cellar.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files(".batch-zone input", file)
    expect(page.locator(".batch-refusals")).to_contain_text("did you mean 3.51?")
    expect(page.locator("#score-summary h2")).to_have_text("2,099 wines scored")
    *saved, _ = saved_rows(page)
    assert [row["Wine"] for row in saved] == [f"'=Tank <b>{number}" for number in range(2099)]
    page.locator(".ag-header").get_by_text("Score", exact=True).dblclick()
    best = max(saved, key=lambda row: float(row["Score"]))
    page.get_by_role("button", name=f"Open {best['Wine'][1:]}", exact=True).click()
    expect(page.locator("#score-answer")).to_contain_text(f"about {float(best['Score']):.1f}")


def test_surfaces_follow_presets_the_penalty_and_the_gallery(visit):
    page = visit("/surfaces?view=gallery")
    answer = page.locator("#surfaces-answer")
    expect(page.locator("#surfaces-graph .hm")).to_have_count(21)
    click_subplot(page, "#surfaces-graph", "x3y3", 0.5)
    expect(page.locator("#surfaces-y")).to_have_value("total_sulfur_dioxide")
    page.get_by_role("button", name="My wine").click()
    expect(page.locator("#surfaces-hint")).to_contain_text("Score page first")
    page.get_by_role("button", name="Paper's wine").click()
    expect(answer).to_contain_text(re.compile("9.56.*cannot exist"))
    page.get_by_role("button", name="Search result").click()
    expect(answer).to_contain_text("scores 10.00")
    page.get_by_text("The equation", exact=True).click()
    expect(page.locator(".equation")).to_contain_text("score = -0.059072")
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Copy spreadsheet formula").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("=-0.05907")
    page.fill("#surfaces-penalty", "3")
    expect(page.locator("#surfaces-penalty-readout")).to_contain_text("α 1000")
    expect(answer).not_to_contain_text("scores 10.00")
    page.get_by_text("Residuals, and the subset leaderboard").click()
    expect(page.locator("#surfaces-evidence")).to_contain_text("0.6031")
    page.get_by_role("button", name="Median wine").click()
    expect(answer).to_contain_text("An example, the median red wine")
    choose(page, "White")
    expect(page.locator("#surfaces-volatile_acidity-readout")).to_have_text("0.26 g/L (median)")
    expect(page.locator("#surfaces-volatile_acidity")).to_be_visible()


def test_beyond_10_finds_wines_explains_blocks_and_runs_the_papers_grid(visit):
    page = visit("/beyond-10")
    answer = page.locator("#search-answer")
    expect(answer.locator("h2")).to_have_text(
        "The equation promises 10.0. Our best model expects 6.4."
    )
    expect(answer).to_contain_text(re.compile("reaches 10.*more than 8"))
    page.get_by_text("Locks and bounds").click()
    enter(page, "#search-alcohol_to", "11")
    expect(answer).to_contain_text("Without your bound on Alcohol, it could reach 10.39")
    choose(page, "Paper's grid")
    expect(answer).to_contain_text(re.compile("164,411 of 10,000,000.*71,579"))
    page.select_option("#search-levels", "3")
    expect(answer).to_contain_text("of 2,187 grid points")
    page.get_by_text("Each wine: its scores").click()
    page.get_by_role("link", name="Surfaces", exact=True).last.click()
    expect(page.locator("#surfaces-answer")).to_contain_text("scores 12.")


@pytest.mark.parametrize("view", ["3d", "contours"])
def test_private_wines_stay_off_the_pages(client, monkeypatch, view):
    from pages import beyond_10, surfaces

    settings = dict.fromkeys(beyond_10.FIELDS, "") | {"target": "8", "method": "optimiser"}

    def drawn():
        evidence, searched = surfaces.show_evidence(True), beyond_10.show_search(**settings)
        text = to_json_plotly([surfaces.show_surface(view=view), evidence, searched])
        return [mark in text for mark in ('of the real wines"', '"Wines"', "tasted ")]

    assert all(drawn())
    monkeypatch.setattr(registry, "training_rows", lambda bundle: None)
    assert not any(drawn())


@pytest.mark.parametrize("junk", [None, "", "nan", 1e308, -1, [[]], {"a": 1}])
def test_callbacks_fall_back_on_defaults_or_name_the_fault(client, junk):
    from pages import beyond_10, score, surfaces

    typed, given = EXAMPLES["red"], dict.fromkeys(["wine", "equation", "example", "acidity"], junk)
    given["units"] = dict.fromkeys(KEYS, junk)
    expected = "Not measured: Fixed acidity" if junk in (None, "", "nan") else "No score yet"
    assert expected in str(
        score.show_score([junk] * len(score.BY_FIELD), **given, typed=[junk, *typed[1:]])
    )
    assert score.show_advice(junk, junk, **given, typed=typed)[0].endswith("points")
    settings = dict.fromkeys([*surfaces.SETTINGS, *KEYS], junk)
    assert " scores " in str(surfaces.show_surface(**settings)[0])
    settings = dict.fromkeys([*beyond_10.SETTINGS, *beyond_10.FIELDS], junk)
    assert "No search yet" in str(beyond_10.show_search(**settings))


def test_no_name_in_the_gallery_overprints_another_on_a_phone(visit):
    page = visit("/surfaces?view=gallery&wine=white", width=390)
    names = page.locator("#surfaces-graph :is(.annotation-text, .y8title)")
    expect(names).to_have_count(9)
    boxes = [each.bounding_box() for each in names.all()]
    assert all(
        one["y"] + one["height"] <= below["y"]
        for one, below in pairwise(sorted(boxes, key=itemgetter("y")))
    )
