"""Wines as bytes, in the encoding of a bundle."""

import io
import json
import zipfile

from data.dataset import Dataset
from models.codec import decode, encode
from service.store.location import DamagedError


def pack_wines(wines: Dataset) -> bytes:
    """The bytes of a data set, which are the same whenever the wines are."""
    files: dict[str, bytes] = {}
    files["wines.json"] = json.dumps(encode(wines, files, "wines")).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unpack_wines(content: bytes) -> Dataset:
    """The data set that `pack_wines` was given."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        return decode(Dataset, json.loads(files["wines.json"]), files)
    except Exception as error:  # Damage can surface as any error of zipfile, zlib, JSON or NumPy.
        raise DamagedError("A stored table of wines is damaged. Restore a backup.") from error
