import json
import re

import pytest
from playwright.sync_api import expect

from components.address import Query
from components.cultivar.convergence import form
from models.cultivar.lessons import LESSONS


def pictures(page):
    return page.evaluate("[...document.querySelectorAll('canvas')].map((c) => c.toDataURL())")


def test_a_teacher_plays_compares_and_shares_a_run(visit):
    page = visit("/convergence")
    step, story = page.locator("#convergence-now-step"), page.locator("#convergence-story")
    page.get_by_label("Pause").click()
    for part in (".boundary canvas", ".loss canvas", ".player"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_label("Back to the start").click()
    expect(page.locator("#convergence-now-loss")).to_have_text("0.6931")
    at_start = pictures(page)
    page.get_by_role("slider", name="Step").press("End")
    page.get_by_label("Step back").click()
    expect(step).to_have_text("9\u202f900")
    assert all(a != b for a, b in zip(at_start, pictures(page), strict=True))
    page.get_by_label("Play", exact=True).click()
    expect(step).to_have_text("10\u202f000")
    assert [url for url in requests if "_dash-update" in url] == []
    expect(page.locator("#convergence-tables")).to_contain_text("0.4129")

    page.get_by_role("button", name="Pin", exact=True).click()
    expect(page.locator("#convergence-tables")).to_contain_text("Pin 1: Batch, rate 0.0001")
    page.get_by_role("button", name="Overshooting").click()
    expect(story).to_contain_text("further out")
    page.select_option("#convergence-rate", "100")
    expect(story).to_contain_text("It blew up")
    with page.expect_download() as saved:
        page.get_by_label("Save image: Two features").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    page.get_by_role("button", name="Projector").click()
    expect(page).to_have_url(re.compile("projector=1"))
    page.reload()
    expect(story).to_contain_text("It blew up")
    expect(page.locator("#convergence-tables")).to_contain_text("Pin 1")
    expect(page.locator(".masthead")).to_be_hidden()
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_alt_text("QR code of this page's address")).to_be_visible()
    expect(page.locator("dialog")).to_contain_text("Phones cannot reach")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_be_hidden()
    page.get_by_role("button", name="Projector").click()
    expect(page).to_have_url(re.compile("projector=0"))
    page.go_back()
    expect(page.locator(".masthead")).to_be_hidden()


def test_a_presenter_pauses_pins_saves_and_moves_on_without_leaving_the_projector(visit):
    page = visit("/convergence")
    rows, play = page.locator("#convergence-tables tbody tr"), page.locator(".key-play")
    ours, shipped = rows.first.locator("td").nth(1), rows.nth(4).locator("td").nth(1)
    expect(ours).to_have_text(re.compile(r"0\.\d+"))
    expect(shipped).to_have_text(ours.inner_text())  # Both are the paper's run.
    page.get_by_role("button", name="Back to the start").click()
    page.get_by_role("button", name="Projector").click()
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(play).to_have_attribute("aria-label", label)
    page.locator("#convergence-pin").click()
    expect(page.locator("#convergence-pin")).to_have_text("Pinned")
    page.locator("#room").get_by_role("link", name="L1 sparsity").click()
    names = set()
    for cultivar in ("Barolo", "Barbera"):
        page.get_by_label("Paths of").select_option(cultivar)
        expect(page.locator("#sparsity-l1 .main-svg").first).to_be_visible()
        with page.expect_download() as saved:
            page.get_by_role("button", name=re.compile("Save.*L1: weights")).click()
        names.add(saved.value.suggested_filename)
    assert len(names) == 2
    expect(page.locator(".masthead")).to_be_hidden()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_survives_its_controls_and_a_pin(lesson):
    texts = form.write(lesson.settings)
    offered = [control.children[1].options for control in form.controls(Query({}))]
    for text, options in zip(texts.values(), offered, strict=True):
        assert text in [option["value"] for option in options]
    assert form.read_pins(form.write_pins([lesson.settings])) == [lesson.settings]


@pytest.mark.parametrize(
    ("change", "headline"),
    [
        ({"steps": "100001"}, "This cannot be run"),
        ({"optimiser": ["adam"]}, "This cannot be run"),
        ({"rate": None}, "This cannot be run"),
        ({"rate": "1000", "steps": "1", "features": "raw", "start": "100"}, "The loss"),
        ({"rate": "1000", "penalty": "l2", "strength": "100", "features": "raw"}, "It blew up"),
        ({"rate": "1", "steps": "20", "penalty": "l1", "strength": "100"}, "The loss fell"),
    ],
)
def test_any_settings_give_frames_or_a_reason(client, change, headline):
    from pages.convergence import show_run

    texts = form.write(LESSONS[0].settings) | change
    frames, story, *_ = show_run({"not": "pins"}, "ash", "ash", ["x"], *texts.values(), None)
    assert story.content[0].children[0].children.startswith(headline)
    assert frames is None or None not in json.loads(frames)["mean_loss"]


def test_the_readouts_fade_with_the_pictures_while_the_run_is_out_of_date(visit):
    page = visit("/convergence", offline=True)
    expect(page.locator("#convergence-story h2")).to_be_visible()
    page.evaluate("() => { console.error = () => {}; }")
    for offline, opacity in [(True, "0.2"), (False, "1")]:
        page.context.set_offline(offline)
        page.select_option("#convergence-rate", "1")
        for part in ("#convergence-now-loss", ".loss canvas"):
            expect(page.locator(part)).to_have_css("opacity", opacity)
