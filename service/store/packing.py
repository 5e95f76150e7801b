"""Wines as bytes, in the encoding of a bundle."""

import json

from data.dataset import Dataset
from models.codec import DamagedZipError, decode, unzip, zip_parts
from service.store.location import DamagedError


def pack_wines(wines: Dataset) -> bytes:
    """The bytes of a data set, which are the same whenever the wines are."""
    return zip_parts(wines=wines)


def unpack_wines(content: bytes) -> Dataset:
    """The data set that `pack_wines` was given."""
    try:
        files = unzip(content)
    except DamagedZipError as error:
        raise DamagedError("A stored table of wines is damaged. Restore a backup.") from error
    return decode(Dataset, json.loads(files["wines.json"]), files)
