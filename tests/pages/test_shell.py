from playwright.sync_api import expect

from benchmarks.servers import ROOT
from data.limits import UPLOAD_BYTES

PAPER = "document.querySelector('.js-plotly-plot')?.layout?.template.layout.paper_bgcolor"


def test_home_takes_each_user_to_their_job_in_one_click(visit):
    page = visit("/")
    for door, path in [("cellar", "/check"), ("lab", "/spectra"), ("classroom", "/convergence")]:
        page.locator(".door", has_text=f"In the {door}").click()
        expect(page.locator(".navigation [aria-current]")).to_have_attribute("href", path)
        page.go_back()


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


def test_a_slow_upload_shows_progress_and_can_be_cancelled(visit):
    page, held = visit("/identify"), []
    expect(page.locator("#identify-verdict h2")).to_be_visible()
    page.route(
        "**/_dash-update-component*",
        lambda route: (
            held.append(route) if "base64" in route.request.post_data else route.fallback()
        ),
    )
    page.set_input_files("input[type=file]", ROOT / "docs/examples/assays.csv")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    with page.expect_response(lambda response: "base64" in (response.request.post_data or "")):
        held[0].fallback()
    page.get_by_role("button", name="Clear for a new wine").click()
    expect(page.locator("#identify-verdict h2")).to_have_text("Start with Flavanoids")
    expect(page.locator("#identify-batch")).to_be_empty()


def test_an_upload_over_the_limit_is_refused_in_the_browser(visit):
    page = visit("/identify")
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": bytes(UPLOAD_BYTES + 1)}
    expect(page.locator(".upload")).to_be_visible()
    page.set_input_files("input[type=file]", file)
    expect(page.locator(".upload")).to_contain_text("over the limit of 20 MB")


def test_figures_in_view_and_out_of_it_follow_the_wine_and_the_width(visit):
    page = visit("/check?L=97&a=1&b=5", width=390)
    plots = "[...document.querySelectorAll('.graph > div')]"
    drawn = f"{plots}.map((plot) => JSON.stringify([plot.data, plot.layout?.shapes]))"
    expect(page.locator("#check-verdict .answer")).to_be_visible()
    expect(page.locator("[data-stale], .graph > [aria-busy=true]")).to_have_count(0)
    before = page.evaluate(drawn)
    for axis, value in {"L": "96", "a": "2", "b": "6"}.items():
        page.fill(f"#check-{axis}", value)
    page.wait_for_function(f"(old) => {drawn}.every((now, at) => now !== old[at])", arg=before)
    page.set_viewport_size({"width": 500, "height": 900})
    fits = "(plot) => Math.abs(plot.querySelector('svg').clientWidth - plot.clientWidth) < 2"
    page.wait_for_function(f"() => {plots}.every({fits})")
