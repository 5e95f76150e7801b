from playwright.sync_api import expect

from data.uploads import Upload
from tests.pages.batch import drop, press

PAPER = "document.querySelector('.js-plotly-plot')?.layout?.template.layout.paper_bgcolor"


def test_home_lists_every_page_by_group_and_leads_back_to_recent_work(visit):
    page = visit("/check?L=96.5&a=1.8&b=6.5")
    page.wait_for_function("localStorage['vinoscope-last-check']")
    page.get_by_role("link", name="Score a wine").click()
    drop(page, Upload("day.csv", b"name,alcohol\nAnna,12"))
    expect(page.locator("#score-summary h2")).to_have_text("1 wine scored")
    press(page, "New batch")
    page.click(".brand")
    expect(page.locator(".directory h2")).to_have_text(["Cellar", "Lab", "Learn", "Evidence"])
    expect(page.locator(".directory a")).to_have_count(16)
    expect(page.locator("#cellar-at-risk")).to_have_count(0)
    page.locator(".recent a", has_text="Score a wine").click()
    expect(page.locator("#score-summary h2")).to_have_text("1 wine scored")
    page.click(".brand")
    page.locator(".recent a", has_text="96.50").click()
    expect(page.locator("#check-verdict h2")).to_have_text("Borderline to rosé")


def test_phone_menu_opens_and_closes_on_arrival(visit):
    page = visit("/", width=390)
    link = page.get_by_role("navigation").get_by_text("Blanc de Noir Check")
    expect(link).to_be_hidden()
    page.get_by_label("Menu").click()
    link.click()
    expect(page.locator("h1")).to_have_text("Blanc de Noir Check")
    expect(link).to_be_hidden()


def test_figures_follow_the_theme_and_the_choice_is_kept(visit):
    page = visit("/check", theme="dark")
    page.wait_for_function(f"() => {PAPER}?.includes('34,26,30')")
    page.get_by_label("Switch between light and dark").click()
    page.wait_for_function(f"() => {PAPER}?.includes('255,253,250')")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "light")


def test_unknown_address_says_so(visit):
    expect(visit("/nowhere", expected_status=404).locator("h1")).to_have_text("No such page")
