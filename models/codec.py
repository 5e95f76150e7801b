"""Frozen dataclasses to JSON and back, with arrays and blobs kept as files beside it.

Decoding follows the expected class's type hints, so stored data never chooses what is built.
Field names are part of the stored format: add fields with a default, and rename none.
"""

import dataclasses
import enum
import functools
import io
import json
import types
import zipfile
from collections.abc import Callable, Mapping
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from data.errors import InputError
from data.limits import UNPACKED_BYTES
from data.messages import Message
from data.tables.sheets import ZIP_ERRORS


class DamagedZipError(Exception):
    """Bytes that are no zip, or fail its checksums. Nothing else is evidence of damage."""


class Blob:
    """Bytes that stay compressed in their zip until they are read. That suits large trees."""

    def __init__(self, read: Callable[[], bytes]) -> None:
        self.read = read


def zip_parts(**parts: object) -> bytes:
    """A zip with `<name>.json` for each part. Its bytes are the same whenever the parts are."""
    files: dict[str, bytes] = {}
    for name, part in parts.items():
        files[f"{name}.json"] = json.dumps(encode(part, files, name), indent=1).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def unzip(content: bytes) -> dict[str, Blob]:
    """The files of such a zip, by name, once each has passed its checksum."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        too_large = sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES
        if not too_large and archive.testzip():
            raise DamagedZipError
    except ZIP_ERRORS as error:
        raise DamagedZipError from error
    if too_large:
        raise InputError("bundle.too_large", megabytes=UNPACKED_BYTES // 10**6)
    return {name: Blob(functools.partial(archive.read, name)) for name in archive.namelist()}


def read_part(kind: Any, name: str, files: Mapping[str, Blob]) -> Any:
    """The part of this type that `zip_parts` was given under this name."""
    return decode(kind, json.loads(files[f"{name}.json"].read()), files)


def encode(value: Any, files: dict[str, bytes], place: str) -> Any:
    """The JSON form of `value`. Arrays and blobs go into `files`, named after their place."""
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    match value:
        case np.ndarray():
            buffer = io.BytesIO()
            np.save(buffer, value, allow_pickle=False)
            return _keep(buffer.getvalue(), files, f"{place}.npy")
        case Blob():
            return _keep(value.read(), files, f"{place}.bin")
        case enum.Enum():
            return value.value
        case np.generic():
            return value.item()
        case Mapping():
            return {key: encode(item, files, f"{place}.{key}") for key, item in value.items()}
        case tuple() | list():
            return [encode(item, files, f"{place}.{index}") for index, item in enumerate(value)]
    return value


def decode(kind: Any, stored: Any, files: Mapping[str, Blob]) -> Any:
    """Rebuild a value of type `kind` from what `encode` gave."""
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if hasattr(origin, "__value__"):  # A `type` alias, as NDArray is from NumPy 2.5 on.
        return decode(origin.__value__[arguments] if arguments else origin.__value__, stored, files)
    if origin in (Union, types.UnionType):
        (present,) = (argument for argument in arguments if argument is not types.NoneType)
        return None if stored is None else decode(present, stored, files)
    if origin is np.ndarray:
        return np.load(io.BytesIO(files[stored].read()), allow_pickle=False)
    if origin is Message:  # Format 1 has the words themselves.
        return Message("text", text=stored) if isinstance(stored, str) else Message.restored(stored)
    if origin is Blob:
        return files[stored]
    if origin is tuple:
        kinds = [arguments[0]] * len(stored) if arguments[-1] is ... else arguments
        return tuple(decode(*pair, files) for pair in zip(kinds, stored, strict=True))
    if origin in (dict, Mapping):
        keys, items = arguments
        return {decode(keys, key, files): decode(items, stored[key], files) for key in stored}
    if isinstance(origin, type) and dataclasses.is_dataclass(origin):
        hints = _hints(origin)
        return origin(**{name: decode(hints[name], item, files) for name, item in stored.items()})
    return stored if origin in (Any, Literal) else origin(stored)


_hints = functools.cache(get_type_hints)


def _keep(content: bytes, files: dict[str, bytes], name: str) -> str:
    files[name] = content
    return name
