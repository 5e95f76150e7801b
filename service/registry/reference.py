"""This installation's copy of the reference wines, which only an explicit action brings in."""

import logging
import tempfile
from pathlib import Path

from data import reference_wines
from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message, say
from data.messages.language import LANGUAGES, cached_by_language
from data.uploads import Upload
from service.registry import live
from service.settings import settings
from service.store import database, history, site


def load() -> Dataset | None:
    """The table named by the setting, else the stored one, else None."""
    if path := settings().reference_wines:
        return _read_file(path)
    content = live.in_use().reference
    return _read_stored(content) if content else None


def require_setting_valid() -> None:
    """Refuse a `VINOSCOPE_REFERENCE_WINES` that names anything but the table."""
    if path := settings().reference_wines:
        _read_file(path)


def store(upload: Upload, who: str) -> Dataset:
    """Keep a copy of the table, if that is what the file is."""
    wines = reference_wines.read_reference_wines(upload.name, upload.content)
    with database.transaction() as connection:
        site.write(connection, site.REFERENCE, upload.content)
        history.record(connection, who, Message("history.stored_reference"))
    live.refresh()
    return wines


def download(who: str) -> Dataset:
    """Fetch the table from where its authors publish it, check it and keep it."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        try:
            path = pooch.retrieve(reference_wines.URL, reference_wines.SHA256, path=folder)
        except ValueError as error:
            raise InputError("reference.changed", url=reference_wines.URL) from error
        except OSError as error:
            raise InputError("reference.unreachable", url=reference_wines.URL) from error
        return store(Upload.from_path(Path(path)), who)


@cached_by_language(len(LANGUAGES))
def _read_file(path: Path) -> Dataset:
    upload = Upload.from_path(path)
    return reference_wines.read_reference_wines(upload.name, upload.content)


@cached_by_language(len(LANGUAGES))
def _read_stored(content: bytes) -> Dataset:
    return reference_wines.read_reference_wines(say("reference.stored_table"), content)
