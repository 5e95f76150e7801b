"""This installation's copy of the reference wines, which only an explicit action brings in."""

import functools
import logging
import tempfile
from pathlib import Path

from data import reference_wines
from data.dataset import Dataset
from data.errors import InputError
from data.uploads import Upload
from service.settings import settings

_log = logging.getLogger(__name__)


def load() -> Dataset | None:
    """The table named by the setting, else the stored one, else None."""
    path = settings().reference_wines or _stored_path()
    return _read(path, path.stat().st_mtime_ns) if path.is_file() else None


def require_setting_valid() -> None:
    """Refuse a `VINOSCOPE_REFERENCE_WINES` that names anything but the table."""
    if path := settings().reference_wines:
        upload = Upload.from_path(path)
        reference_wines.read_reference_wines(upload.name, upload.content)


def store(upload: Upload) -> Dataset:
    """Keep a copy of the table, if that is what the file is."""
    wines = reference_wines.read_reference_wines(upload.name, upload.content)
    path = _stored_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(upload.content)
    partial.replace(path)
    return wines


def download() -> Dataset:
    """Fetch the table from where its authors publish it, check it and keep it."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        try:
            path = pooch.retrieve(reference_wines.URL, reference_wines.SHA256, path=folder)
        except (OSError, ValueError) as error:
            cause = "it has changed" if isinstance(error, ValueError) else "it cannot be reached"
            raise InputError(
                f"The table was not downloaded from {reference_wines.URL}: {cause}. Save it on "
                "another computer, then run `vinoscope reference import FILE`."
            ) from error
        return store(Upload.from_path(Path(path)))


def _stored_path() -> Path:
    return settings().folder / "reference-wines.csv"


@functools.lru_cache(maxsize=1)
def _read(path: Path, modified: int) -> Dataset | None:
    try:
        return reference_wines.read_reference_wines(str(path), path.read_bytes())
    except InputError as error:
        _log.warning("%s", error)
        return None
