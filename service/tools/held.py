"""What the browser holds for a batch, a worksheet or a link, and the check on what it sends back.

Numbers are packed as base64 of little-endian floats, which is far smaller in memory than a list.
"""

import base64
import hashlib
import json
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Self

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from data.arrays import FloatArray
from data.errors import InputError
from data.messages import Message

Text = Annotated[str, StringConstraints(max_length=1000)]
PackedSpectrum = Annotated[str, StringConstraints(max_length=2200)]
POINT = "<f4"
"""The kind of number in which a spectrum is packed."""
_DAMAGED = Message("batch.damaged")
_LARGEST = 1e30


def _message(stored: Any) -> Message:
    try:
        message = stored if isinstance(stored, Message) else Message.restored(stored)
        str(message)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError from error
    return message


StoredMessage = Annotated[Message, PlainValidator(_message), PlainSerializer(Message.stored)]


class Part(BaseModel):
    """Any part of what the browser holds. Anyone can send anything, so all of it is checked."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def but(self, **fields: object) -> Self:
        """A copy with these fields."""
        return self.model_copy(update=fields)

    def stored(self) -> dict[str, Any]:
        """As JSON, for the browser."""
        return self.model_dump(mode="json", exclude_defaults=True)


def received(shape: Any, data: object, refusal: Message = _DAMAGED) -> Any:
    """What the browser sent, as JSON or already parsed, if it has this shape."""
    try:
        if isinstance(data, bytes):
            return _adapter(shape).validate_json(data)
        return _adapter(shape).validate_python(data)
    except ValidationError:
        raise InputError(refusal) from None


def pack(rows: FloatArray, kind: str = "<f8") -> list[str]:
    """A text for each row."""
    return [base64.b64encode(row.tobytes()).decode() for row in rows.astype(kind)]


def unpack(texts: Sequence[str], width: int, kind: str = "<f8", gaps: bool = False) -> FloatArray:
    """The rows again, (n, width). With `gaps`, a number may be NaN."""
    try:
        numbers = np.frombuffer(b"".join(map(base64.b64decode, texts)), kind)
        rows = numbers.reshape(len(texts), width).astype(float)
    except ValueError:
        raise InputError(_DAMAGED) from None
    if not ((np.abs(rows) < _LARGEST) | (gaps & np.isnan(rows))).all():
        raise InputError(_DAMAGED)
    return rows


def dumped(shape: Any, value: object) -> Any:
    """A value of this shape as JSON, for the browser to keep."""
    return _adapter(shape).dump_python(value, mode="json")


def digest(value: object) -> str:
    """A short text that stands for any JSON value, such as some headings."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
