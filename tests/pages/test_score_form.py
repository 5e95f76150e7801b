"""`/score` in a lab's own units, with what it has measured."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from components.paste import PastedValue
from components.quality import entering
from components.quality.units import UnitChoices
from data.chemistry import KEYS
from tests.pages.batch import saved_rows
from tests.pages.test_paste import paste
from tests.pages.test_quality import choose, click_subplot, enter

SHEETS = Path(__file__).parents[1] / "cases/sheets"
FRENCH = {
    "fixed_acidity": "4,2",
    "volatile_acidity": "0,48",
    "residual_sugar": "1,8",
    "free_sulfur_dioxide": "30",
    "total_sulfur_dioxide": "105",
    "pH": "3,25",
    "alcohol": "11,5",
}


def choose_french_units(page):
    page.get_by_label("Total or fixed acidity").select_option(label="Total acidity")
    for name in ("Acidity", "Volatile acidity"):
        page.get_by_label(f"Unit of {name}").select_option(label="g/L as sulphuric acid")


def facts_of(page):
    expect(page.locator("#score-answer")).to_contain_text("Not measured")
    expect(page.locator("#score-answer[data-asked]")).to_have_count(0)
    return page.locator("#score-answer").text_content()


def test_a_french_analysis_is_typed_scored_and_improved_in_its_own_units(visit):
    page = visit("/score?gain=0.6", width=390)
    answer, advice = page.locator("#score-answer"), page.locator("#score-advice")
    choose_french_units(page)
    expect(page.locator("#score-volatile_acidity")).to_have_attribute("placeholder", "0.47")
    expect(answer).to_contain_text(re.compile("An example.*about 5.8"))
    for key, text in FRENCH.items():
        enter(page, f"#score-{key}", text)
    expect(answer).to_contain_text("Not measured: Citric acid, Chlorides, Density, Sulphates.")
    expect(page.locator("#score-volatile_acidity-conversion")).to_contain_text(
        "0.588 g/L as acetic"
    )
    expect(page.locator("#score-fixed_acidity-conversion")).to_contain_text("Fixed: 5.69 g/L")
    expect(page).to_have_url(re.compile(r"(?=.*total_acidity=4,2)(?=.*alcohol=11,5)(?!.*fixed_ac)"))
    said = facts_of(page)
    page.reload()
    assert facts_of(page) == said
    expect(advice).to_contain_text("left alone: Sulphates")
    after = re.search(r"goes from \S+ to (\d\.\d)", advice.inner_text())[1]
    rows = [row.split("\t") for row in advice.locator("tbody tr").all_inner_texts()]
    assert [row[:2] for row in rows[:2]] == [
        ["Total acidity (g/L as sulphuric acid)", "4.20"],
        ["Volatile acidity (g/L as sulphuric acid)", "0.48"],
    ]
    for title, _, aim, _ in rows:
        name = title.partition(" (")[0].replace("Total acidity", "Acidity")
        page.get_by_role("textbox", name=name, exact=True).fill(aim)
    expect(answer).to_contain_text(f"about {after} out of 10")
    page.click("#score-profiler-fold summary")
    click_subplot(page, "#score-profiler", "xy", 0.5)
    expect(page.locator("#score-fixed_acidity")).to_have_value(re.compile(r"^[5-7]\.\d\d$"))


def test_units_are_remembered_for_an_empty_form_and_never_put_beside_a_links_numbers(visit):
    page = visit("/score")
    alcohol, unit = page.locator("#score-alcohol"), page.get_by_label("Unit of Alcohol")
    enter(page, "#score-alcohol", "98,5")
    expect(page.locator("#score-alcohol-message")).to_contain_text("cannot be above")
    unit.select_option("g/L")
    expect(page.locator("#score-alcohol-conversion")).to_have_text("= 12.48 % vol")
    page.get_by_role("link", name="Ridge surfaces").click()
    expect(page.locator("#surfaces-alcohol-readout")).to_have_text("12.4804 % vol")
    expect(page.locator("#surfaces-answer")).to_contain_text("median wine's values")
    page.get_by_role("link", name="Score a wine").click()
    expect(alcohol).to_have_value("98,5")
    expect(unit).to_have_value("g/L")
    page.goto("/score?alcohol=12")
    expect(page.locator("#score-answer")).to_contain_text("Tasters would")
    expect(unit).to_have_value("% vol")
    page.goto("/score?wine=white")
    expect(unit).to_have_value("g/L")
    page.locator("#score-fixed_acidity").press("Tab")
    expect(page.locator("#score-volatile_acidity")).to_be_focused()


def test_too_little_has_no_score_and_no_advice(visit):
    page = visit("/score?pH=3.3")
    expect(page.locator("#score-answer h2")).to_have_text("Too little for a score")
    expect(page.locator("#score-answer")).to_contain_text("narrow the interval most: Alcohol")
    expect(page.locator("#score-advice")).to_be_empty()
    page.get_by_text("How the score is reached").click()
    expect(page.locator("#score-method")).to_contain_text(re.compile("and sulphates0.659"))


def test_a_batch_says_what_it_assumed_and_lacks_and_opens_in_the_forms_units(visit):
    page = visit("/score")
    summary, answer = page.locator("#score-summary"), page.locator("#score-answer")
    choose_french_units(page)
    page.get_by_role("button", name=re.compile("Vary")).click()
    lone = b"name,TA,alcohol,pH\nLone,6.8,12,\nLittle,,,3.3\n"
    page.set_input_files(".batch-zone input", SHEETS / "lab-fr.csv")
    expect(summary).to_contain_text("C1 states no type, and was assumed to be red")
    page.set_input_files(
        ".batch-zone input", {"name": "few.csv", "mimeType": "text/csv", "buffer": lone}
    )
    expect(summary.locator("h2")).to_have_text("2 wines scored")
    expect(summary).to_contain_text(re.compile("no score: Little.*3 wines lack measurements"))
    choose(page, "White only")
    expect(summary).not_to_contain_text("assumed")
    saved = {row["Wine"]: row for row in saved_rows(page)}
    for name, acidities in [("C1", ["4.2", "0.28"]), ("Lone", ["4.4439", ""])]:
        page.get_by_role("button", name=f"Open {name}").click()
        for key, text in zip(KEYS, [*acidities, ""], strict=False):
            expect(page.locator(f"#score-{key}")).to_have_value(text)
        expect(answer).to_contain_text(f"about {float(saved[name]['Score']):.1f}")
        expect(answer).to_contain_text(f"Not measured: {saved[name]['Not measured']}.")


@pytest.mark.parametrize("name", ["lab-de", "lab-fr", "lab-us", "ions", "winescan", "lab-h2so4"])
def test_a_pasted_sheet_is_read_as_its_file_is(visit, command, name):
    content = (SHEETS / f"{name}.csv").read_bytes()
    header, row, *_ = content.decode("cp1252" if name == "lab-de" else "utf-8").splitlines()
    sample = json.loads(command("score", SHEETS / f"{name}.csv", "--json").stdout)["samples"][0]
    page, between = visit(f"/score?wine={sample['wine']}"), ";" if ";" in header else ","
    pairs = list(zip(header.split(between), row.split(between), strict=True))
    listed = "\n".join(
        f"{label}: {value}"
        for label, value in pairs[5 if name == "winescan" else 1 :]
        if label[:2] not in ("Da", "A4", "A5", "A6")
    )
    for text in (f"{header}\n{row}", listed):
        page.goto(f"/score?wine={sample['wine']}")
        paste(page.locator("#score-pH"), text)
        expect(page.locator("#score-answer"), text).to_contain_text(
            f"about {sample['score']:.1f} out of 10Nine times in ten they would give"
            f" {sample['low']:.1f} to "
            f"{sample['high']:.1f}. It ranks above {int(100 * sample['rank'])}"
        )
        expect(page.locator("#score-answer")).not_to_contain_text("example")


def test_a_paste_sets_units_and_asks_for_an_acid_that_it_does_not_state(visit):
    page = visit("/score")
    field = page.locator("#score-fixed_acidity")
    paste(field, "Acidité totale 4,2 g/L; Sulfate 336 mg/L; VA 320 mg/L; Extrait 21")
    expect(page.locator("#score-fixed_acidity-message")).to_contain_text("Choose the acid")
    expect(page.locator(".paste-message")).to_have_text("Left out of the paste: Extrait.")
    page.get_by_label("Unit of Acidity").select_option("g/L sulphuric")
    expect(page.locator("#score-sulphates-conversion")).to_contain_text("0.610 g/L as potassium")
    expect(page.locator("#score-volatile_acidity-conversion")).to_contain_text("0.320 g/L")
    paste(field, "AT 4,5 g/L; TAV 12")
    expect(page.locator("#score-fixed_acidity-conversion")).to_contain_text("Fixed: 6.49")


def test_pasted_glucose_and_fructose_are_left_out_and_never_taken_for_the_sugar():
    labels = {"Alcohol": "12", "Glucose": "1.2", "Fructose": "3.4"}
    values = [PastedValue(label=label, value=value) for label, value in labels.items()]
    entered = entering.pasted(values, UnitChoices.of(None, {}), [""] * 11)
    assert entered.texts == {"alcohol": "12"}
    assert "Glucose, Fructose" in str(entered.said[0])


def test_a_phone_leads_with_the_form_or_the_users_own_score_and_ends_with_the_batch(visit):
    def from_the_top(*ids):
        expect(page.locator("#score-answer h2")).to_be_visible()
        return sorted(ids, key=lambda id: page.locator(f"#score-{id}").bounding_box()["y"])

    page = visit("/score", width=390)
    page.set_input_files(".batch-zone input", SHEETS / "lab-fr.csv")
    expect(page.locator("#score-summary h2")).to_be_in_viewport()
    assert from_the_top("summary", "answer", "pH", "upload") == [
        "upload",
        "pH",
        "answer",
        "summary",
    ]
    page.goto("/score?alcohol=12&pH=3.3&volatile_acidity=0.4")
    assert from_the_top("pH", "answer") == ["answer", "pH"]
    page.get_by_role("button", name="To the batch").click()
    expect(page.locator("#score-summary h2")).to_be_in_viewport()
