"""Every callback and route of Admin and Lots, signed out and from another site."""

import re
from dataclasses import replace
from datetime import date

import pytest

from data.lab import Lab
from data.lots import Lot, LotMeasurement
from models import training
from models.colour import BLANC_DE_NOIR
from service.access import password
from service.retraining import actions
from service.store import history, jobs, lots
from service.store.database import transaction
from service.tools.lots import edits
from tests import cellar

DOORS = {"set_up", "sign_in"}
CALLBACKS = DOORS | {
    *("sign_out", "change_password", "show_status", "show_preview", "store_wines", "show_stored"),
    *("remove_table", "download_reference", "import_reference", "offer_wines", "train"),
    *("rerun_study", "show_jobs", "poll", "cancel", "show_versions", "activate", "share", "hide"),
    *("import_bundle", "show_lots", "open_form", "change_lots", "add_to_lots", "show_lots_at_risk"),
}
ROUTES = {
    "/admin/templates/<family>.csv": "/admin/templates/cultivar.csv",
    "/admin/bundles/<family>/<version>": "/admin/bundles/cultivar/pretrained",
    "/cellar/lots.xlsx": "/cellar/lots.xlsx",
    "/cellar/lots/<id>.pdf": "/cellar/lots/any.pdf",
    "/cellar/read": "/cellar/read",
}
FOREIGN = [
    {"Origin": "https://elsewhere.example"},
    {"Origin": "http://localhost:8051"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "same-site"},
]
PAGE = {"_pages_location": "/admin"}


@pytest.fixture
def callbacks(client, home, monkeypatch):
    """Each callback that Admin or Lots defines, or that touches their components, by name."""
    from app import app

    monkeypatch.setattr("service.registry.reference.download", lambda who: [])
    password.change(cellar.PASSWORD, "Tester")
    with transaction() as connection:
        edits.create(connection, Lot("Tank", 2024, id="any"), "Tester")
    found = {}
    for each in client.get("/_dash-dependencies").json:
        function = app.callback_map[each["output"]].get("callback")
        if function and re.search(
            r"(pages\.|\b)(admin|cellar)[-. ]", f"{function.__module__} {each}"
        ):
            found[function.__name__] = each
    return found


def statuses(client, callbacks, values=None, **options):
    def post(callback):
        body = cellar.callback_request(callback, values or {callback["inputs"][0]["id"]: 1})
        return client.post("/_dash-update-component", json=body, **options).status_code

    def fetch(path):
        return (client.post if path.endswith("read") else client.get)(path, **options).status_code

    routes = {rule: fetch(path) for rule, path in ROUTES.items()}
    return {name: post(each) for name, each in callbacks.items()} | routes


def test_these_are_all_of_them(client, callbacks):
    assert set(callbacks) == CALLBACKS
    rules = {rule.rule for rule in client.application.url_map.iter_rules()}
    assert {rule for rule in rules if re.search("admin|cellar", rule)} == set(ROUTES)


@pytest.mark.parametrize("cookie", [None, "made.up"])
def test_each_refuses_whoever_is_signed_out(client, callbacks, cookie):
    if cookie:
        client.set_cookie("vinoscope_admin", cookie)
    events, answered = history.latest(), statuses(client, callbacks)
    assert {name for name, status in answered.items() if status != 401} == DOORS
    assert history.latest() == events


def test_each_refuses_another_site_even_with_a_session(client, callbacks):
    cellar.sign_in(client)
    events = history.latest()
    for headers in FOREIGN:
        assert set(statuses(client, callbacks, headers=headers).values()) == {403}
    assert history.latest() == events


@pytest.mark.parametrize("junk", [None, 7, "\0\ud800", [[]], {"value": {}}])
def test_each_answers_an_admin_whatever_is_posted(client, callbacks, junk):
    cellar.sign_in(client)
    del callbacks["sign_out"]
    values = {part["id"]: junk for e in callbacks.values() for part in e["inputs"] + e["state"]}
    for family in (junk, "cultivar", "ensemble-red"):
        given = values | {"admin-family": family}
        answered = statuses(client, callbacks, given, headers={"Origin": "http://localhost"})
        assert set(answered.values()) <= {200, 204}


def test_the_page_itself_is_drawn_only_for_an_admin(client, callbacks):
    def page():
        (router,) = (
            e for e in client.get("/_dash-dependencies").json if "_pages_content" in e["output"]
        )
        body = cellar.callback_request(router, PAGE)
        body["inputs"][1]["value"] = ""
        return client.post("/_dash-update-component", json=body)

    assert "admin-sign-in" in page().text
    assert "admin-train" not in page().text
    cellar.sign_in(client)
    assert "admin-train" in page().text
    assert page().headers["Cache-Control"] == "no-store"


def test_admin_says_when_no_worker_is_alive(client, callbacks):
    cellar.sign_in(client)
    body = cellar.callback_request(callbacks["show_jobs"], {"admin-family": "cultivar"})
    assert "No worker is alive" in client.post("/_dash-update-component", json=body).text
    jobs.beat("a worker")
    assert "No worker" not in client.post("/_dash-update-component", json=body).text


@pytest.mark.parametrize("simulated", [False, True])
def test_admin_offers_figures_and_activation_only_for_real_wines(client, callbacks, simulated):
    content = training.train(BLANC_DE_NOIR, replace(cellar.colours(), simulated=simulated))
    actions.import_bundle(BLANC_DE_NOIR, "ours.bundle", content, "Tester")
    cellar.sign_in(client)
    body = cellar.callback_request(callbacks["show_versions"], {"admin-family": "blanc-de-noir"})
    shown = client.post("/_dash-update-component", json=body).text
    assert ("trained on simulated wines" in shown) == simulated
    assert ("admin-activate" in shown, "Better is" in shown) == (not simulated, not simulated)


def test_every_reply_has_security_headers(client):
    for path in ("/", "/admin", "/nowhere", "/healthz", "/assets/admin.js", *ROUTES.values()):
        assert client.get(path).headers["X-Content-Type-Options"] == "nosniff"
    policy = client.get("/check").headers["Content-Security-Policy"]
    sources = dict(part.split(" ", 1) for part in policy.split("; "))
    assert sources["frame-ancestors"] == "'none'"
    assert "unsafe-inline" not in sources["script-src"]
    assert "http" not in policy


@pytest.mark.parametrize("path", ["/cellar", "/blend"])
def test_no_page_shows_a_lot_to_whoever_is_signed_out(client, callbacks, path):
    with transaction() as connection:
        lot = edits.create(connection, Lot("Secret tank", 2024, 500), "A")
        lots.add(connection, [LotMeasurement(lot.id, date(2024, 10, 1), Lab(98, 0, 4))], "A")
    search = f"?lots={lot.id}&lot={lot.id}&blend={lot.id}:5"
    (routing,) = (
        e for e in client.get("/_dash-dependencies").json if "_pages_content" in e["output"]
    )

    def page():
        body = cellar.callback_request(routing, {"_pages_location": path})
        next(each for each in body["inputs"] if each["property"] == "search")["value"] = search
        return client.post("/_dash-update-component", json=body).text

    assert "Secret tank" not in page()
    cellar.sign_in(client)
    assert "Secret tank" in page()


def test_the_home_page_names_the_lots_at_risk_to_an_admin(client, callbacks):
    with transaction() as connection:
        for name, colour in (("Pink tank", Lab(96.5, 1.8, 6.5)), ("Pale tank", Lab(98, 0, 4))):
            lot = edits.create(connection, Lot(name, 2024, 500), "A")
            lots.add(connection, [LotMeasurement(lot.id, date(2024, 10, 1), colour)], "A")
    cellar.sign_in(client)
    body = cellar.callback_request(callbacks["show_lots_at_risk"], {})
    said = client.post("/_dash-update-component", json=body).text
    assert "Pink tank" in said
    assert "Pale tank" not in said
