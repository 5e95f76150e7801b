"""The Back button undoes one edit, and the page always shows what its address says."""

import re

import pytest
from playwright.sync_api import expect

FIRST = "/check?L=98.2&a=0.1&b=4.6"


def expect_a(page, value):
    expect(page).to_have_url(re.compile(rf"&a={re.escape(value)}&"))
    expect(page.locator("#check-a")).to_have_value(value)


def enter_a(page, value):
    page.fill("#check-a", value)
    page.keyboard.press("Enter")
    expect_a(page, value)


def test_a_wine_typed_slowly_is_one_step_and_the_next_wine_another(visit):
    page = visit(FIRST)
    steps = page.evaluate("history.length")
    page.locator("#check-L").select_text()
    for key in ["9", "2", "Tab", "5", "Tab", "9"]:
        page.keyboard.press(key)
        page.wait_for_timeout(0 if key == "Tab" else 1700)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"L=92&a=5&b=9$"))
    enter_a(page, "3")
    assert page.evaluate("history.length") == steps + 2
    for value in ("5", "0.1"):
        page.go_back()
        expect_a(page, value)


def test_each_choice_is_a_step_however_quick(visit):
    page = visit("/convergence")
    for rate in ("1", "2"):
        page.select_option("#convergence-rate", rate)
        expect(page).to_have_url(re.compile(f"rate={rate}&"))
    page.go_back()
    expect(page.locator("#convergence-rate")).to_have_value("1")


@pytest.mark.parametrize("by", ["link", "address bar"])
def test_back_after_a_jump_within_the_page_shows_the_addresss_wine(visit, by):
    page = visit(FIRST)
    enter_a(page, "5")
    if by == "link":
        page.get_by_text("Skip to the page").press("Enter")
        expect(page.locator("main")).to_be_focused()
    else:
        with page.expect_response("**/_dash-update-component*"):
            page.evaluate("location.hash = 'page'")
    page.wait_for_load_state("networkidle")
    expect(page.locator("[data-asked]")).to_have_count(0)
    enter_a(page, "3")
    for value in ["5", "0.1"] if by == "link" else ["5", "5", "0.1"]:
        page.go_back()
        expect_a(page, value)


def test_a_link_to_the_address_first_opened_draws_it_again(visit):
    page = visit("/check")
    page.fill("#check-a", "5")
    expect_a(page, "5")
    page.get_by_role("link", name="Blanc de Noir Check").click()
    expect(page.locator("#check-a")).to_have_value("")
