import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from data.errors import InputError
from service.access import password, sessions
from service.store.location import here
from tests import cellar

TEMPLATE = "/admin/templates/cultivar.csv"


def begin(typed=cellar.PASSWORD, address="127.0.0.1"):
    return sessions.begin(typed, "Tester", address)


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
    later = time.time() + 60 * password.WINDOW_MINUTES + 1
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
