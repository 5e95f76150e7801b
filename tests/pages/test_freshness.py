"""A result is shown as current only if it answers the inputs on screen."""

import pytest
from playwright.sync_api import expect

from benchmarks import servers
from tests import cellar

CALLBACKS = "**/_dash-update-component*"
WARNING = "the faded results are out of date"
CLEAR = "/check?L=98.2&a=0.1&b=4.6"


def opened(visit, path=CLEAR, result="#check-verdict", **options):
    page = visit(path, **options)
    expect(page.locator(f"{result} > *").first).to_be_visible()
    expect(page.locator("[data-asked]")).to_have_count(0)
    page.evaluate("() => { console.error = () => {}; }")  # Dash logs the failure that is asked for.
    return page, page.locator(result)


def is_for_verdict(route):
    return "check-verdict" in route.request.post_data


@pytest.mark.parametrize("status", [429, 500])
def test_another_requests_success_does_not_make_an_old_verdict_current(visit, status):
    page, verdict = opened(visit, expected_status=status)
    before = verdict.text_content()
    page.route(CALLBACKS, lambda r: r.fulfill(status=status) if is_for_verdict(r) else r.fallback())
    page.fill("#check-a", "5")
    expect(page.get_by_text(WARNING)).to_be_visible()
    with page.expect_download():
        page.get_by_text("Save PDF").click()
    expect(page.get_by_text(WARNING)).to_be_visible()
    expect(verdict.locator(".answer")).to_have_css("opacity", "0.2")
    page.unroute(CALLBACKS)
    if status == 500:  # A refusal to be asked so often mends itself.
        page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text(WARNING)).to_be_hidden()
    expect(verdict).not_to_have_text(before)
    expect(verdict.locator(".answer")).to_have_css("opacity", "1")


@pytest.mark.parametrize(
    ("path", "result", "change"),
    [
        (CLEAR, "#check-verdict", lambda page: page.fill("#check-a", "5")),
        ("/identify", "#identify-verdict", lambda page: page.locator("input").nth(12).fill("880")),
        ("/sparsity", "#sparsity-summary", lambda page: page.press("#sparsity-c", "Home")),
        (
            "/convergence",
            "#convergence-story",
            lambda page: page.select_option("#convergence-rate", "1"),
        ),
    ],
)
def test_a_change_made_offline_is_answered_when_the_network_returns(visit, path, result, change):
    page, shown = opened(visit, path, result, offline=True)
    before = shown.text_content()
    page.context.set_offline(True)
    change(page)
    expect(shown).to_have_attribute("data-stale", "failed")
    page.context.set_offline(False)
    expect(shown).not_to_have_text(before)
    expect(page.locator("[data-asked]")).to_have_count(0)
    expect(page.get_by_text(WARNING)).to_be_hidden()


def test_a_link_followed_offline_opens_when_the_network_returns(visit):
    page, _ = opened(visit, offline=True)
    page.context.set_offline(True)
    page.get_by_role("link", name="Identify a cultivar").click()
    expect(page.locator("[data-stale=failed] h1")).to_have_text("Blanc de Noir Check")
    page.context.set_offline(False)
    expect(page.locator("h1")).to_have_text("Identify a cultivar")
    expect(page.locator("[data-asked]")).to_have_count(0)


def test_a_slow_reply_to_earlier_values_is_not_taken_for_the_answer(visit):
    (page, verdict), held = opened(visit), []
    page.route(CALLBACKS, lambda route: held.append(route))
    for value in ("0.2", "5"):
        with page.expect_request(CALLBACKS):
            page.fill("#check-a", value)
    with page.expect_response(CALLBACKS):
        held[0].fallback()
    expect(verdict.locator(".answer")).to_have_css("opacity", "0.3")
    page.wait_for_timeout(300)
    expect(verdict).to_have_attribute("data-stale", "waiting")
    held[-1].fallback()
    expect(page.locator("[data-asked]")).to_have_count(0)


def test_a_failed_press_is_reported_but_neither_repeated_nor_held_against_the_verdict(visit):
    (page, _), sent = opened(visit, expected_status=503), []
    page.route(CALLBACKS, lambda route: (sent.append(route), route.fulfill(status=503)))
    page.get_by_text("Save PDF").click()
    expect(page.get_by_text("that may not have been done")).to_be_visible()
    page.wait_for_timeout(2500)
    assert (len(sent), page.locator("[data-stale]").count()) == (1, 0)
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_text("that may not have been done")).to_be_hidden()


def test_an_upload_that_gets_no_answer_stops_its_bar_and_claims_nothing_faded(visit):
    with servers.running(settings={"VINOSCOPE_ADMIN_PASSWORD": cellar.PASSWORD}) as server:
        page = visit("/admin", server=server, offline=True)
        page.get_by_label("Your name").fill("Tester")
        page.get_by_label("Password").fill(cellar.PASSWORD)
        page.keyboard.press("Enter")
        files, bar = page.locator("#admin-files input"), page.locator("#admin-files-reading")
        expect(page.get_by_text("The pretrained version is active")).to_be_visible()
        expect(page.locator("[data-asked]")).to_have_count(0)
        page.evaluate("() => { console.error = () => {}; }")
        page.route(CALLBACKS, lambda r: None if "a.csv" in r.request.post_data else r.fallback())
        files.set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"a"})
        bar.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("Cancelled. Nothing was changed.")).to_be_visible()

        page.context.set_offline(True)
        files.set_input_files({"name": "b.csv", "mimeType": "text/csv", "buffer": b"b"})
        expect(page.get_by_text("The server did not answer.", exact=True)).to_be_visible()
        expect(bar).to_be_hidden()
