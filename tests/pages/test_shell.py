from playwright.sync_api import expect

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
