import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks import servers
from components.colour.gauge import gauge_place
from tests.pages.test_paste import paste


def verdict(page):
    return page.locator("#check-verdict h2")


def type_colour(page, *values):
    for key, value in zip("Lab", values, strict=True):
        page.fill(f"#check-{key}", value)
    page.keyboard.press("Enter")


def test_winemaker_types_decimal_commas_on_a_phone(visit):
    page = visit("/check?L=92.5&a=5.1&b=9.3", width=390)
    expect(verdict(page)).to_have_text("Looks like a rosé")
    type_colour(page, "98,2", "0,1", "4,6")
    expect(verdict(page)).to_have_text("Looks like a blanc de noir")
    expect(verdict(page)).to_be_in_viewport()
    expect(page.locator("#check-verdict")).to_contain_text("to spare")


def test_sign_key_gives_a_minus_without_a_keyboard(visit):
    page = visit("/check?L=98.9&a=0.9&b=5.5")
    page.get_by_label("Change the sign of a*").click()
    expect(verdict(page)).to_have_text("Looks like a white wine")


def test_bad_value_gets_its_message_and_takes_the_answer_away(visit):
    page = visit("/check")
    expect(verdict(page)).to_have_text("Looks like a blanc de noir")
    page.fill("#check-L", "150")
    expect(page.locator("#check-L-message")).to_contain_text("cannot be above 105")
    expect(verdict(page)).to_have_text("No verdict yet")
    expect(page.locator(".shape-group path")).to_have_count(0)


def test_partial_link_is_not_completed_with_the_example(visit):
    page = visit("/check?L=95")
    expect(page.locator("#check-a-message")).to_have_text("a* is missing.")
    expect(page.locator("#check-verdict")).to_contain_text("Still missing: a*, b*.")


def test_address_follows_the_fields_and_back_restores_them(visit):
    page = visit("/check")
    expect(verdict(page)).to_have_text("Looks like a blanc de noir")
    paste(page.locator("#check-a"), "96.5 1.8 6.5")
    expect(page.locator("#check-verdict")).to_contain_text("a* lower by 1.00")
    expect(page).to_have_url(re.compile(r"/check\?L=96.5&a=1.8&b=6.5$"))
    page.go_back()
    expect(page.locator("#check-L")).to_have_value("")
    expect(verdict(page)).to_have_text("Looks like a blanc de noir")
    page.go_forward()
    expect(verdict(page)).to_have_text("Borderline to rosé")


def test_all_but_one_plane_is_drawn_only_when_opened_and_follows_the_form(visit):
    page = visit("/check?L=96.5&a=1.8&b=6.5")
    expect(page.locator(".js-plotly-plot")).to_have_count(1)
    expect(page.locator("#check-verdict")).not_to_contain_text("SVM")
    expect(page.locator(".gauge .here")).to_have_text("Risk of rosé")
    for fold in ("svm", "boxes", "space"):
        page.click(f"#check-{fold}-fold summary")
    expect(page.locator("#check-space canvas").first).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(8)
    expect(page.locator("#check-figures")).to_contain_text("Not blanc de noir")
    page.click("#check-space-fold summary")
    type_colour(page, "98.2", "0.1", "4.6")
    expect(page.locator(".gauge .here")).to_have_text("Well clear")
    expect(page.locator("#check-figures")).not_to_contain_text("Not blanc de noir")
    expect(page.locator("#check-space")).to_have_count(0)


def test_figure_saves_as_an_image_and_the_verdict_as_a_pdf(visit):
    page = visit("/check?L=98.2&a=0.1&b=4.6")
    expect(page.locator("#check-plane .shape-group").first).to_be_attached()
    with page.expect_download() as saved:
        page.get_by_label("Save image: The a*b* plane").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    with page.expect_download() as saved:
        page.get_by_text("Save PDF").click()
    assert "Looks like a blanc de noir" in PdfReader(saved.value.path()).pages[0].extract_text()


@pytest.fixture(scope="module")
def site_with_wines(reference_file):
    with servers.running(settings={"VINOSCOPE_REFERENCE_WINES": str(reference_file)}) as server:
        yield server


def test_reference_table_adds_the_wines_and_the_five_nearest(visit, site_with_wines):
    page = visit("/check", server=site_with_wines)
    expect(page.locator("#check-plane")).to_contain_text("reference wines lie outside the axes")
    page.click("#check-nearest-fold summary")
    expect(page.locator("#check-nearest tbody tr")).to_have_count(5)
    expect(page.locator(".graph > [aria-busy=true]")).to_have_count(0)
    assert (
        page.evaluate(
            "document.querySelector('#check-plane .js-plotly-plot').data"
            ".filter(t => t.mode === 'markers').flatMap(t => t.x).length"
        )
        == 176
    )
    with page.expect_download() as saved:
        page.get_by_text("Save CSV").click()
    rows = saved.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert rows[0] == "Wine,Style,ΔE*ab"
    assert len(rows) == 6


def test_four_absorbances_give_an_estimate_that_the_address_keeps(visit):
    page = visit("/check?L=92.5&a=5.1&b=9.3", width=390)
    expect(verdict(page)).to_have_text("Looks like a rosé")
    page.get_by_text("Four absorbances", exact=True).click()
    expect(page.locator("#check-L")).to_be_hidden()
    expect(page.locator("#check-save")).to_be_disabled()
    paste(page.locator("#check-a450"), "0,050 0,030 0,017 0,007")
    expect(verdict(page)).to_have_text("Needs a scan")
    page.fill("#check-path", "20")
    expect(page).to_have_url(re.compile("by=absorbances.*path_mm=20"))
    page.reload()
    expect(page.locator("#check-verdict")).to_contain_text("estimated from four absorbances")
    expect(page.locator("#check-path")).to_have_value("20")
    paste(page.locator("#check-a450"), "91 96 98 99")
    expect(page.locator("#check-verdict")).to_contain_text("look like transmittances")
    page.get_by_text("L*a*b*", exact=True).click()
    expect(verdict(page)).to_have_text("Looks like a rosé")


@given(st.floats(-50, 50), st.floats(0, 5))
def test_the_gauge_moves_towards_rose_as_room_shrinks_and_stays_on_its_scale(room, less):
    assert 0 < gauge_place(room) <= gauge_place(room - less) < 1


def test_a_rose_is_advised_only_in_case_it_is_meant_to_be_a_blanc_de_noir(client):
    def report(*samples):
        reply = client.post("/api/v1/check?report=pdf", json={"samples": samples})
        return " ".join(PdfReader(io.BytesIO(reply.data)).pages[0].extract_text().split())

    rose, pale = {"L": 92.5, "a": 5.1, "b": 9.3}, {"L": 98.2, "a": 0.1, "b": 4.6}
    assert "If it is meant to be a blanc de noir, take red out" in report(rose)
    assert "take red out" not in report(rose, pale)
    assert "take red out" in report(pale, {"L": 96.5, "a": 1.8, "b": 6.5})
