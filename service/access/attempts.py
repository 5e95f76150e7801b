"""The limit on guessing the password, which strangers cannot use to lock the admin out."""

import hashlib
import secrets
import time
import uuid
from typing import NamedTuple

from itsdangerous import BadSignature, Signer
from sqlalchemy import select

from data.errors import InputError
from service.store import tables
from service.store.database import transaction

MOST_A_CLIENT, MOST_IN_ALL, WINDOW_MINUTES = 5, 50, 5
_KNOWN = "browser "


class Client(NamedTuple):
    """Where a request comes from, and the badge that its browser got at an earlier sign-in."""

    address: str
    badge: str = ""


def new_badge(hashed: bytes) -> str:
    """Proof that a browser has known the password with this hash."""
    return _signer(hashed).sign(secrets.token_urlsafe(16)).decode()


def count(client: Client, hashed: bytes) -> None:
    """Count an attempt before it is checked, so that many at once gain nothing.

    A browser with a badge has a count of its own. All others share one limit too.
    """
    attempts, now, counted = tables.attempts, time.time(), _counted_as(client, hashed)
    with transaction() as connection:
        connection.execute(attempts.delete().where(attempts.c.at < now - 60 * WINDOW_MINUTES))
        recent = connection.scalars(select(attempts.c.address)).all()
        crowded = len(recent) >= MOST_IN_ALL and not counted.startswith(_KNOWN)
        if crowded or recent.count(counted) >= MOST_A_CLIENT:
            raise InputError("password.too_many_attempts", minutes=WINDOW_MINUTES)
        connection.execute(attempts.insert().values(id=uuid.uuid4().hex, address=counted, at=now))


def forgive(client: Client, hashed: bytes) -> None:
    """Forget the attempts of a client that has given the password."""
    own = tables.attempts.c.address == _counted_as(client, hashed)
    with transaction() as connection:
        connection.execute(tables.attempts.delete().where(own))


def _counted_as(client: Client, hashed: bytes) -> str:
    try:
        return _KNOWN + _signer(hashed).unsign(client.badge).decode()
    except BadSignature:
        return f"address {client.address}"


def _signer(hashed: bytes) -> Signer:
    return Signer(hashed, salt="badge", digest_method=hashlib.sha256)
