"""An example is labelled, and none of its values passes as the user's own."""

import re

from playwright.sync_api import expect

WHOLE, PARTLY = "An example, not your wine.", "Partly an example."


def test_a_barberas_proline_is_not_judged_with_the_examples_flavanoids(visit):
    page = visit("/identify")
    verdict = page.locator("#identify-verdict")
    expect(verdict).to_contain_text(WHOLE)
    page.locator("#identify-form").get_by_label("Proline").fill("880")
    expect(page).to_have_url(re.compile(r"/identify\?proline=880$"))
    for _ in range(2):
        expect(verdict).to_contain_text("Measure Flavanoids next")
        expect(page.locator(".example-label")).to_have_count(0)
        expect(page.locator(".example-line")).to_be_hidden()
        page.reload()


def test_the_example_goes_with_the_first_entry_and_gets_no_report(visit):
    page = visit("/check")
    verdict = page.locator("#check-verdict")
    expect(verdict).to_contain_text(WHOLE)
    expect(page.get_by_text("Save PDF")).to_be_disabled()
    page.fill("#check-a", "0.3")
    expect(page.locator("#check-b-message")).to_have_text("b* is missing.")
    page.fill("#check-a", "")
    expect(page.locator("#check-a-message")).to_have_text("a* is missing.")
    expect(verdict.locator("h2")).to_have_text("No verdict yet")


def test_a_varied_example_stays_labelled_through_its_address(visit):
    page = visit("/check")
    page.get_by_role("button", name="Vary it").click()
    page.fill("#check-a", "0.3")
    expect(page).to_have_url(re.compile(r"a=0\.3"))
    shared = visit(page.url)
    expect(shared.locator(".example-label")).to_have_text(f"{PARTLY} Taken from it: L*, b*.")
    shared.get_by_role("button", name="Remove it").click()
    expect(shared.locator("#check-verdict h2")).to_have_text("No verdict yet")
    expect(shared).not_to_have_url(re.compile("example"))


def test_changing_another_setting_puts_no_example_value_in_the_address(visit):
    page = visit("/models")
    page.get_by_text("White", exact=True).click()
    expect(page).to_have_url(re.compile("wine=white"))
    assert not re.search(r"=\d", page.url)
    page.reload()
    page.get_by_text("Try the stack and the screen on a wine").click()
    expect(page.locator("#models-answers")).to_contain_text(WHOLE)
