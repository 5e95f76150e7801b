"""The admin password, and the link that sets the first one."""

import functools
import hmac
import secrets

from pydantic import SecretStr
from sqlalchemy import Connection
from werkzeug.security import check_password_hash, generate_password_hash

from data.errors import InputError
from data.messages import Message
from service.access import attempts
from service.settings import settings
from service.store import history, site, tables
from service.store.database import reading, require_lasting, transaction
from service.store.location import here
from service.store.site import PASSWORD, SECRET

LEAST_LENGTH = 8


def secret() -> bytes:
    """The installation's signing key, which is made on first use.

    Losing it loses nobody's work, so it is kept even on a disk that may be wiped.
    """
    with reading() as connection:
        if known := site.read(connection, SECRET):
            return known
    with transaction(here()) as connection:
        key = site.read(connection, SECRET) or secrets.token_bytes(32)
        site.write(connection, SECRET, key)
    return key


def is_set() -> bool:
    """Whether anyone can sign in yet."""
    return _stored_hash() is not None


def set_up_token() -> str | None:
    """What the set-up link carries: the same in every process, and void once a password is set."""
    return None if is_set() else hmac.new(secret(), b"set-up", "sha256").hexdigest()[:32]


def is_set_up_token(token: str) -> bool:
    """Whether this is the set-up link's token."""
    expected = set_up_token()
    return expected is not None and token.isascii() and hmac.compare_digest(token, expected)


def set_first(token: str, password: str, who: str) -> None:
    """Set the first password, for whoever has the set-up link."""
    void = InputError("password.link_void")
    if not is_set_up_token(token):
        raise void
    hashed = _hash_new(password)
    with transaction() as connection:
        if site.read(connection, PASSWORD):
            raise void
        _replace(connection, hashed, who)


def change(password: str, who: str) -> None:
    """Set a new password, which ends every session."""
    if settings().admin_password:
        raise InputError("password.from_setting")
    hashed = _hash_new(password)
    with transaction() as connection:
        _replace(connection, hashed, who)


def verify(password: str, client: attempts.Client) -> bytes:
    """Refuse a wrong password, and any after too many wrong ones. Gives the hash that it met."""
    if (hashed := _stored_hash()) is None:
        raise InputError("password.wrong")
    attempts.count(client, hashed)
    if not _matches(hashed, password):
        raise InputError("password.wrong")
    attempts.forgive(client, hashed)
    return hashed


def adopt_setting() -> None:
    """Make `VINOSCOPE_ADMIN_PASSWORD` the password, if it is set and is not that already."""
    if not (given := settings().admin_password):
        return
    with reading() as connection:
        if _is_hash_of(site.read(connection, PASSWORD), given):
            return
    with transaction() as connection:
        if not _is_hash_of(site.read(connection, PASSWORD), given):
            hashed = generate_password_hash(given.get_secret_value())
            _replace(connection, hashed, "VINOSCOPE_ADMIN_PASSWORD")


@functools.lru_cache(maxsize=4)
def _is_hash_of(hashed: bytes | None, setting: SecretStr) -> bool:
    return hashed is not None and _matches(hashed, setting.get_secret_value())


def _stored_hash() -> bytes | None:
    require_lasting()
    adopt_setting()
    with reading() as connection:
        return site.read(connection, PASSWORD)


def _matches(hashed: bytes, password: str) -> bool:
    return check_password_hash(hashed.decode(), password)


def _hash_new(password: str) -> str:
    if len(password) < LEAST_LENGTH:
        raise InputError("password.too_short", count=LEAST_LENGTH)
    return generate_password_hash(password)


def _replace(connection: Connection, hashed: str, who: str) -> None:
    site.write(connection, PASSWORD, hashed.encode())
    connection.execute(tables.sessions.delete())
    connection.execute(tables.attempts.delete())
    history.record(connection, who, Message("history.set_password"))
