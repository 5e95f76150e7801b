"""What holds on every page."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.traffic import PAGES
from data.messages.catalogue import read_translation

STILL = """() => !document.getAnimations().some(
    (each) => each.playState === "running" && each.effect.target.checkVisibility())"""
WORDS = """() => [...document.querySelectorAll("main, main svg text")]
    .map((each) => each.innerText ?? each.textContent).join(" ")"""
DECIMAL_POINT = r"(?<![\w.:/])\d+\.\d+(?![\w.]*[./])"


def words_of(texts):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w+|https?://\S+", "", str(texts)).lower()))


GERMAN = read_translation("de")
ONLY_ENGLISH = words_of([each.id for each in GERMAN]) - words_of([each.string for each in GERMAN])
ONLY_ENGLISH -= {"simulated"}  # In the names of the example files.


def settle(page):
    page.wait_for_load_state("networkidle")
    expect(page.locator("[data-dash-is-loading=true], .graph > [aria-busy=true]")).to_have_count(0)


def assert_fits_and_is_accessible(page):
    settle(page)
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=5000)
    page.wait_for_function(STILL)
    findings = Axe().run(page).response["violations"]
    serious = [each for each in findings if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("de", "dark")])
@pytest.mark.parametrize("path", PAGES)
def test_page_fits_and_is_accessible_at_both_widths(visit, path, language, theme):
    page = visit(f"{path}?lang={language}", theme=theme)
    assert_fits_and_is_accessible(page)
    if language == "de":
        assert words_of(page.evaluate(WORDS)) & ONLY_ENGLISH == set()
        assert re.findall(DECIMAL_POINT, page.evaluate(WORDS)) == []
    page.set_viewport_size({"width": 390, "height": 900})
    assert_fits_and_is_accessible(page)
