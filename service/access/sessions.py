"""Sessions: a signed cookie with a random token, whose hash is a row in the store."""

import hashlib
import secrets
import time

from itsdangerous import BadSignature, Signer
from sqlalchemy import select

from data.errors import InputError
from data.messages import Message
from service.access import attempts, password
from service.store import history, site, tables
from service.store.database import reading, transaction
from service.store.site import PASSWORD

LIFE_SECONDS = 12 * 3600
_sessions = tables.sessions


def begin(typed: str, who: str, client: attempts.Client) -> tuple[str, str]:
    """Check the password, and give the cookie of a new session and the browser's badge."""
    met = password.verify(typed, client)
    token, now = secrets.token_urlsafe(32), time.time()
    with transaction() as connection:
        if site.read(connection, PASSWORD) != met:
            raise InputError("password.just_changed")
        connection.execute(_sessions.delete().where(_sessions.c.at < now - LIFE_SECONDS))
        connection.execute(_sessions.insert().values(id=_key(token.encode()), who=who, at=now))
        history.record(connection, who, Message("history.signed_in", address=client.address))
    return _signer().sign(token).decode(), attempts.new_badge(met)


def holder(cookie: str) -> str | None:
    """Whose session the cookie is, or None if it is forged, ended or too old."""
    password.adopt_setting()
    current = _sessions.c.id == _id(cookie), _sessions.c.at >= time.time() - LIFE_SECONDS
    with reading() as connection:
        return connection.scalar(select(_sessions.c.who).where(*current))


def end(cookie: str) -> None:
    """End a session, so that no copy of its cookie works."""
    ending = _sessions.delete().where(_sessions.c.id == _id(cookie))
    with transaction() as connection:
        connection.execute(ending)


def _id(cookie: str) -> str:
    try:
        return _key(_signer().unsign(cookie))
    except BadSignature:
        return ""


def _key(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()


def _signer() -> Signer:
    return Signer(password.secret(), salt="session", digest_method=hashlib.sha256)
