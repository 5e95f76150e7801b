"""What was read from a sheet, and correcting it."""

from playwright.sync_api import expect

from data.uploads import Upload
from tests.pages.batch import cell, drop, names, press, saved_rows, settled, tick, type_into

HEADER = "Vzorek;Datum;Líh g/L;Flavanoide;Prolin (g/L);Notiz\n"
MONDAY = Upload(
    "monday.csv", (HEADER + "A;4.1.;108;3;1,1;x\nB;4.1.;104;0,7;0,6;\nC;;99;2;0,4;\n").encode()
)
TUESDAY = Upload("tuesday.csv", (HEADER + "D;5.1.;108;3;1,1;\n").encode())


def column(page, heading):
    return page.locator(".batch-sheets label").filter(has=page.get_by_text(heading, exact=True))


def choose(page, heading, label):
    with page.expect_response("**/replace"):
        column(page, heading).locator("select").select_option(label=label)
    settled(page)


def test_a_corrected_column_outlasts_a_reload_keeps_the_edits_and_serves_the_next_sheet(visit):
    page = visit("/identify")
    settled(page)
    drop(page, MONDAY)
    expect(column(page, "Prolin (g/L)")).to_contain_text("Converted from g/L to mg/L, ×\u00a01000.")
    expect(page.locator("#identify-summary")).to_contain_text("not used: Líh g/L, Notiz.")
    type_into(page, "A", "name", "Cask 1")
    expect(cell(page, "Cask 1", "cultivar")).to_be_visible()
    tick(page, "C")
    press(page, "Remove")
    expect(names(page)).to_have_text(["Cask 1", "B"])
    page.reload()
    choose(page, "Líh g/L", "Alcohol, g/L")
    expect(column(page, "Líh g/L")).to_contain_text("Converted from g/L to % vol")
    expect(names(page)).to_have_text(["Cask 1", "B"])
    assert [(row["Wine"], row["Date"]) for row in saved_rows(page)] == [
        ("Cask 1", "4.1."),
        ("B", "4.1."),
    ]
    press(page, "Start again")
    expect(names(page)).to_have_count(0)
    drop(page, TUESDAY)
    expect(column(page, "Líh g/L").locator("select")).to_have_value("alcohol (g/L)")


def test_undoing_a_correction_forgets_it(visit):
    page = visit("/identify")
    settled(page)
    drop(page, MONDAY)
    choose(page, "Flavanoide", "Ignored")
    press(page, "Undo")
    expect(column(page, "Flavanoide").locator("select")).to_have_value("flavanoids")
    drop(page, TUESDAY)
    expect(page.locator(".batch-sheets summary")).to_contain_text("1 more with the same header")
    assert page.evaluate(
        "Object.values(JSON.parse(localStorage['vinoscope-columns-identify']))"
    ) == [{}]


def test_a_french_acidity_waits_for_its_acid(visit):
    page = visit("/score")
    settled(page)
    text = "Cuve;Acidité totale;VA;citric;RS;chlorides;SO2 libre;SO2 total;MV;pH;sulphates;TAV\n"
    text += "C1;4,2;0,3;0,3;1,8;0,04;30;105;0,991;3,25;0,5;12,5\n"
    drop(page, Upload("labo.csv", text.encode()))
    expect(page.locator(".batch-refusals")).to_contain_text("in which acid")
    expect(column(page, "Acidité totale").locator("select")).to_have_value("")
    choose(page, "Acidité totale", "Total acidity, g/L as sulphuric acid")
    expect(names(page)).to_have_text(["C1"])
    expect(page.locator(".batch-refusals")).to_be_hidden()
