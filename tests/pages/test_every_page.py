"""What holds on every page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.traffic import PAGES

STILL = """() => !document.getAnimations().some(
    (each) => each.playState === "running" && each.effect.target.checkVisibility())"""


def settle(page):
    page.wait_for_load_state("networkidle")
    expect(page.locator("[data-dash-is-loading=true], .graph > [aria-busy=true]")).to_have_count(0)


@pytest.mark.parametrize("path", PAGES)
def test_page_fits_and_is_accessible_at_both_widths_in_both_themes(visit, path):
    page = visit(path)
    assert page.locator("h1").inner_text() != "No such page"
    for step, width in enumerate((1440, 390, 390, 1440)):
        page.set_viewport_size({"width": width, "height": 900})
        if step == 2:
            page.get_by_label("Switch between light and dark").click()
        settle(page)
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=5000)
        page.wait_for_function(STILL)
        findings = Axe().run(page).response["violations"]
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
