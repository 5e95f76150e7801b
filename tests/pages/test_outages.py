"""While the chosen model cannot answer, pages say why; then they come back by themselves."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks import servers
from models.colour import BLANC_DE_NOIR
from service.registry import versions
from service.store import database, tables
from service.store.location import here
from tests import cellar

CHECK = "/check?L=98.2&a=0.1&b=4.6"


@pytest.fixture
def chosen(home):
    return versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")


def test_an_open_page_shows_the_servers_message_until_the_model_is_back(chosen, home, visit):
    damaged = cellar.add_version(1)
    with servers.running(settings={"VINOSCOPE_HOME": str(home)}) as server:
        page = visit(CHECK, server=server, expected_status=503)
        verdict, banner = page.locator("#check-verdict"), page.locator(".connection-lost:visible")
        expect(verdict.locator(".answer")).to_be_visible()
        before = verdict.text_content()
        page.evaluate("() => { console.error = () => {}; }")  # Dash logs each refusal.
        with database.transaction() as connection:
            database.put(connection, tables.versions, name=damaged, bundle=b"PK damaged")
            slot = {"family": BLANC_DE_NOIR.name, "studied": ""}
            database.put(connection, tables.choices, **slot, version=damaged)
        cellar.eventually(lambda: page.request.get("/healthz").json()["status"] == "degraded")
        page.fill("#check-a", "5")
        expect(banner).to_contain_text(damaged)
        expect(banner).to_contain_text("vinoscope restore")
        expect(verdict).to_have_attribute("data-stale", "failed")

        versions.activate(BLANC_DE_NOIR, chosen, "Tester")
        expect(banner).to_have_count(0)
        expect(verdict).not_to_have_text(before)
        expect(page.locator("[data-asked]")).to_have_count(0)


def test_on_a_damaged_store_other_pages_work_and_the_check_returns_after_a_restore(
    chosen, home, visit, command, tmp_path
):
    assert command("backup", tmp_path / "backup").returncode == 0
    os.truncate(here().path, here().path.stat().st_size // 2)
    with servers.running(settings={"VINOSCOPE_HOME": str(home)}) as server:
        for path, part in [
            ("/", ".directory"),
            ("/papers", "table"),
            ("/explore", ".js-plotly-plot"),
        ]:
            other = visit(path, server=server)
            expect(other.locator(part).filter(visible=True).first).to_be_visible()
            expect(other.locator(".notice.bad, .connection-lost:visible")).to_have_count(0)
        page = visit(CHECK, server=server, expected_status=503)
        page.evaluate("() => { console.error = () => {}; }")
        notice = page.locator(".notice.bad, .connection-lost:visible")
        expect(notice).to_contain_text("vinoscope restore")
        with page.expect_response("**/_dash-update-component*"):  # It asks again, in vain.
            pass

        assert command("restore", tmp_path / "backup").returncode == 0
        expect(page.locator("#check-verdict .answer")).to_be_visible()
        expect(page.locator("#check-L")).to_have_value("98.2")
        expect(notice).to_have_count(0)
