"""Wines as bytes, in the encoding of a bundle."""

from data.dataset import Dataset
from models.codec import DamagedZipError, read_part, unzip, zip_parts
from service.store.location import DamagedStoreError


def pack_wines(wines: Dataset) -> bytes:
    """The bytes of a data set, which are the same whenever the wines are."""
    return zip_parts(wines=wines)


def unpack_wines(content: bytes) -> Dataset:
    """The data set that `pack_wines` was given."""
    try:
        files = unzip(content)
    except DamagedZipError as error:
        raise DamagedStoreError("store.damaged_wines") from error
    return read_part(Dataset, "wines", files)


def is_whole(content: bytes) -> bool:
    """Whether packed wines pass their checksums."""
    try:
        return "wines.json" in unzip(content)
    except DamagedZipError:
        return False
