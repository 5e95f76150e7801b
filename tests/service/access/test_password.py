import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from benchmarks import servers
from data.errors import InputError
from service.access import attempts, password, sessions
from service.access.set_up import print_link
from service.settings import Settings
from service.store.location import here
from tests import cellar

TEMPLATE = "/admin/templates/cultivar.csv"


def begin(typed=cellar.PASSWORD, address="127.0.0.1"):
    return sessions.begin(typed, "Tester", attempts.Client(address))[0]


def test_there_is_no_default_password_and_the_set_up_link_works_once(store):
    for guess in ("", "admin"):
        with pytest.raises(InputError, match="not the password"):
            begin(guess)
    token = password.set_up_token()
    for wrong in ("", token[:-1], "é" * 32):
        with pytest.raises(InputError, match="set-up link"):
            password.set_first(wrong, cellar.PASSWORD, "Tester")
    with pytest.raises(InputError, match="at least 8"):
        password.set_first(token, "short", "Tester")
    password.set_first(token, cellar.PASSWORD, "Tester")
    assert sessions.holder(begin()) == "Tester"
    with pytest.raises(InputError, match="used up"):
        password.set_first(token, "another password", "Tester")


def test_the_set_up_link_leads_back_to_lots_with_the_wine_that_was_brought(client, home):
    (routing,) = (
        e for e in client.get("/_dash-dependencies").json if "_pages_content" in e["output"]
    )
    body = cellar.callback_request(routing, {"_pages_location": "/cellar"})
    body["inputs"][1]["value"] = "?L=98.1&a=0.6&b=5.2&lot=simulated-1"
    client.post("/_dash-update-component", json=body)
    typed = dict.fromkeys(["admin-new", "admin-again"], cellar.PASSWORD)
    reply = cellar.press(client, "admin-set-up", typed | {"admin-token": password.set_up_token()})
    assert reply.json["sideUpdate"]["address"] == {"href": "/cellar?L=98.1&a=0.6&b=5.2"}


def test_attempts_are_limited_even_when_they_come_at_once(store, monkeypatch):
    password.change(cellar.PASSWORD, "Tester")

    def attempt(typed):
        with pytest.raises(InputError) as refusal:
            begin(typed)
        return str(refusal.value)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(attempt, "abcdefgh")).count("That is not the password.") == 5
    assert "Too many" in attempt(cellar.PASSWORD)
    assert begin(address="127.0.0.2")
    later = time.time() + 60 * attempts.WINDOW_MINUTES + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert begin()


def test_sessions_end_by_sign_out_age_and_a_new_password(store, command, monkeypatch):
    password.change(cellar.PASSWORD, "Tester")
    first, second = begin(), begin()
    assert sessions.holder("x" + second) is None
    sessions.end(first)
    assert (sessions.holder(first), sessions.holder(second)) == (None, "Tester")
    with monkeypatch.context() as patch:
        patch.setattr(sessions, "LIFE_SECONDS", 0)
        assert sessions.holder(second) is None
    monkeypatch.setattr("sys.stdin", io.StringIO("a newer password\n"))
    assert command("password").returncode == 0
    assert sessions.holder(second) is None
    assert begin("a newer password")


def test_the_setting_is_the_password_and_changing_it_ends_sessions(setting):
    setting(VINOSCOPE_ADMIN_PASSWORD=cellar.PASSWORD)
    cookie = begin()
    assert password.set_up_token() is None
    assert cellar.PASSWORD.encode() not in here().path.read_bytes()
    with pytest.raises(InputError, match="VINOSCOPE_ADMIN_PASSWORD"):
        password.change("another password", "Tester")
    setting(VINOSCOPE_ADMIN_PASSWORD="another password")
    assert sessions.holder(cookie) is None


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_guarded_and_dead_after_sign_out(client, home, scheme):
    password.change(cellar.PASSWORD, "Tester")
    sent = cellar.sign_in(client, headers={"Origin": f"{scheme}://localhost"}).headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Strict"} <= set(sent.split("; "))
    assert ("Secure" in sent.split("; ")) == (scheme == "https")
    cookie = client.get_cookie("vinoscope_admin").value
    assert client.get(TEMPLATE).status_code == 200
    cellar.press(client, "admin-sign-out", {})
    client.set_cookie("vinoscope_admin", cookie)
    assert client.get(TEMPLATE).status_code == 401


def test_strangers_failures_do_not_lock_out_a_browser_that_has_signed_in(client, home):
    password.change(cellar.PASSWORD, "Tester")
    cellar.sign_in(client)
    cellar.press(client, "admin-sign-out", {})
    stranger = client.application.test_client()
    for number in range(attempts.MOST_IN_ALL):
        attempts.count(attempts.Client(f"127.0.0.{1 + number // 5}"), b"")
    stranger.set_cookie("vinoscope_browser", "made.up")
    assert "Too many" in cellar.sign_in(stranger).text
    cellar.sign_in(client)
    assert client.get(TEMPLATE).status_code == 200
    for _ in range(attempts.MOST_A_CLIENT):
        assert "not the password" in cellar.sign_in(client, "a guess").text
    assert "Too many" in cellar.sign_in(client).text


@pytest.mark.parametrize("trusted", [False, True])
def test_only_a_trusted_proxy_tells_visitors_apart_and_of_https(home, trusted):
    def sign_in(typed, visitor):
        headers = {"X-Forwarded-For": f"127.0.0.9, {visitor}"}
        return cellar.sign_in(requests, typed, url=server.url, headers=headers).text

    password.change(cellar.PASSWORD, "Tester")
    settings = {"VINOSCOPE_HOME": str(home), "VINOSCOPE_TRUSTED_PROXIES": str(int(trusted))}
    with servers.running(settings=settings) as server:
        for _ in range(attempts.MOST_A_CLIENT):
            sign_in("a guess", "127.0.0.2")
        assert ("Too many" in sign_in(cellar.PASSWORD, "127.0.0.3")) is not trusted
        page = requests.get(server.url, headers={"X-Forwarded-Proto": "https"})
    assert ("Strict-Transport-Security" in page.headers) is trusted


def test_no_set_up_link_is_printed_where_no_password_could_be_kept(home, monkeypatch, capsys):
    monkeypatch.setattr(Settings, "may_forget", True)
    print_link("")
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(Settings, "may_forget", False)
    print_link("")
    assert "/admin?setup=" in capsys.readouterr().out
