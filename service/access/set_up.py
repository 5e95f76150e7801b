"""What start-up says while Admin has no password."""

import contextlib
import os
import threading

from data.messages import say
from service.access import password
from service.settings import settings
from service.store.location import StoreError


def print_link(site_url: str) -> None:
    """Print the set-up link, unless there is a password or nowhere to keep one."""
    if settings().admin_password or settings().may_forget:
        return
    with contextlib.suppress(StoreError):  # The log and /healthz tell of a database that is down.
        if token := password.set_up_token():
            print(say("password.set_up_link", link=f"{site_url}/admin?setup={token}"), flush=True)


def print_link_under_gunicorn() -> None:
    """`print_link` in the background, as a path: the app does not know gunicorn's address."""
    if settings().under_gunicorn:
        printing = threading.Thread(target=print_link, args=[""], name="set-up", daemon=True)
        printing.start()
        os.register_at_fork(before=printing.join)  # With `--preload`, no fork may split a query.
