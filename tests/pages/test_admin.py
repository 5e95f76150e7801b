"""Admin as its user meets it, after `python app.py` alone."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks import servers
from data.limits import UPLOAD_BYTES
from tests import cellar


@pytest.fixture(scope="module")
def site():
    """A server of its own, since this one gets retrained."""
    with servers.running() as server:
        yield server


def drop(page, zone, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f"#{zone} input").set_input_files(file)


def press(page, name):
    page.get_by_role("button", name=name).click()


def saved(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return Path(download.value.path()).read_bytes()


def test_from_the_set_up_link_to_a_retrained_site_and_back(visit, site):
    link = cellar.eventually(lambda: re.search(r"/admin\?setup=\w+", site.log.read_text()))[0]
    page = visit(link, expected_status=401)
    page.on("dialog", lambda question: question.accept())
    page.get_by_label("Your name").fill("Cellar master")
    for field in ("New password", "The same again"):
        page.get_by_label(field).fill(cellar.PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("The pretrained version is active")).to_be_visible()
    assert "setup" not in page.url
    assert saved(page, "Download the template").decode("utf-8-sig").strip() == "name,L*,a*,b*,style"

    drop(page, "admin-files", "large.csv", bytes(UPLOAD_BYTES + 1))
    expect(page.get_by_text("over the limit of 20 MB")).to_be_visible()
    file = cellar.as_file(cellar.colours(), "style", "<b>ours.csv", more="A,981,0,5,white\n")
    drop(page, "admin-files", file.name, file.content)
    expect(page.locator("#admin-preview dd")).to_have_text(["45", "1", "0", "0"])
    expect(page.get_by_role("button", name="Add to the built-in")).to_be_disabled()
    press(page, "Replace the built-in wines")
    expect(page.get_by_label("<b>ours.csv (45)")).to_be_checked()
    page.locator("summary", has_text="Settings").click()
    page.get_by_label("SVM kernel γ").fill("0,5")
    press(page, "Train a candidate")
    expect(page.get_by_text("On 9 wines that neither was fitted on")).to_be_visible(timeout=90_000)
    expect(page.locator("#admin-detail")).to_contain_text("SVM kernel γ: 0.5")
    expect(page.get_by_text("The pretrained version is active")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 900})
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    press(page, "Activate custom-")
    expect(page.get_by_text("36 wines, which are private")).to_be_visible()
    version = re.search(r"custom-\w+", page.locator("#admin-status").inner_text())[0]
    visitor = visit("/check?L=98.2&a=0.1&b=4.6")
    expect(visitor.locator("#check-verdict h2")).to_be_visible()
    assert version in visitor.content()
    assert "Secret tank" not in visitor.content()
    press(page, "Show its wines to visitors")
    expect(page.get_by_text("which visitors can see")).to_be_visible()
    visitor.reload()
    visitor.click("#check-nearest-fold summary")
    expect(visitor.locator("#check-nearest")).to_contain_text("Secret tank")

    bundle = saved(page, "Export")
    page.get_by_text("Import a bundle").click()
    drop(page, "admin-bundle", "cut.bundle", bundle[:-99])
    expect(page.get_by_text("cut.bundle was not imported")).to_be_visible()
    page.locator("#admin-versions").get_by_role("button", name="Show").click()
    press(page, "Activate pretrained-")
    expect(page.get_by_text("The pretrained version is active")).to_be_visible()

    page.get_by_role("link", name="Quality of red wines").click()
    page.get_by_role("link", name="Stack and screen").click()
    page.get_by_label("Repeats of the screen").fill("1")
    press(page, "Run the study")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled by Cellar master")).to_be_visible()
    expect(page.locator("#admin-versions-said")).to_be_empty()  # No earlier request was repeated.
    expect(page.locator("#admin-history")).to_contain_text(f"Activated blanc-de-noir {version}")

    page.context.clear_cookies()
    page.get_by_label("Password", exact=True).fill("not the password")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not the password.")).to_be_visible()
    page.get_by_label("Password", exact=True).fill(cellar.PASSWORD)
    page.keyboard.press("Enter")
    press(page, "Sign out")
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
