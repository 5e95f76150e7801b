"""How the browser's scripts are found, loaded and kept."""

import json
import re

import pytest
from playwright.sync_api import expect

from components.scripts import ROOT_URL, Script

PLAYER = "cultivar/convergence/player.js"


def scripts_of(page):
    urls = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return {url.split("/")[-1] for url in urls if "/scripts/" in url}


def test_a_missing_script_or_export_stops_the_start():
    with pytest.raises(LookupError, match="no components/nothing"):
        Script("nothing.js")
    with pytest.raises(LookupError, match="exports no paint"):
        Script(PLAYER).action("paint")


def test_only_this_releases_scripts_are_served_and_they_are_kept_for_good(client):
    reply = client.get(Script(PLAYER).url)
    assert (reply.mimetype, reply.cache_control.immutable) == ("text/javascript", True)
    for path in (f"/scripts/0123456789ab/{PLAYER}", f"{ROOT_URL}/scripts.py"):
        assert client.get(path).status_code == 404


def test_a_page_loads_only_the_scripts_that_it_uses(visit):
    page = visit("/")
    preloaded = page.locator("link[rel=modulepreload]").evaluate_all("l => l.map((e) => e.href)")
    of_home = json.loads(page.locator("#scripts").text_content())["files"]["recent.js"]
    assert scripts_of(page) <= {url.split("/")[-1] for url in [*preloaded, *of_home]}
    page.get_by_text("Check a colour").click()
    expect(page.locator("#check-a")).to_be_visible()
    assert scripts_of(page) & {"paste.js", "player.js", "admin.js"} == {"paste.js"}


def test_imports_are_fetched_together_and_a_callback_waits_for_them(visit):
    page, held = visit("/"), []
    page.route("**/convergence/*.js", lambda route: held.append(route))
    page.locator(".directory [href='/convergence']").click()
    expect(page.locator("#convergence-story h2")).to_have_count(1)
    expect(page.locator(".player")).to_be_hidden()
    assert len(held) == 3
    page.unroute("**/convergence/*.js")
    expect(page.locator("#convergence-now-loss")).to_have_text(re.compile(r"0\.\d+"))


def test_a_script_that_the_network_lost_is_reported_and_fetched_again(visit):
    page = visit("/", offline=True)
    page.route("**/paste.js", lambda route: route.abort("internetdisconnected"))
    page.get_by_text("Check a colour").click()
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.unroute("**/paste.js")
    expect(page.locator(".field-group[data-ready]").first).to_be_visible()
    expect(page.get_by_text("The server did not answer")).to_be_hidden()


def test_a_tab_from_before_an_upgrade_reloads_instead_of_mixing_releases(visit):
    page = visit("/", expected_status=404)
    page.route("**/player.js", lambda route: route.fulfill(status=404), times=1)
    with page.expect_event("load"):
        page.locator(".directory [href='/convergence']").click()
    expect(page.locator("#convergence-now-loss")).to_have_text(re.compile(r"0\.\d+"))
