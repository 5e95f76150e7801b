"""A message, and how it is worded."""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any, Self

from data.messages.catalogue import template
from data.messages.numbers import decimal_mark, format_by_spec, format_date

_DECIMAL_COMMA = re.compile(r"\d,\d")


@dataclass(frozen=True, init=False)
class Message:
    """Something to tell a person. `str` words it.

    A parameter is a text, a number, a date, another message, a `Coded` member, or a list of those.
    """

    code: str
    parameters: Mapping[str, Any]

    def __init__(self, code: str, /, **parameters: object) -> None:
        plain = {name: _plain(value) for name, value in parameters.items()}
        vars(self).update(code=code, parameters=plain)

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.parameters.items())))

    def __str__(self) -> str:
        text = template(self.code, self.parameters.get("count", 1))
        if text is None:
            return str(self.parameters.get("otherwise", self.code))
        return _WRITER.vformat(text, (), self.parameters)

    @classmethod
    def of_name(cls, kind: str, name: str) -> Self:
        """A name that comes with data: in the catalogue's words, or else as it is."""
        return cls(f"{kind}.{name.replace(' ', '_')}", otherwise=name)

    def stored(self) -> dict[str, Any]:
        """The message as JSON, for the store or the browser to keep."""
        parameters = {name: _stored(value) for name, value in self.parameters.items()}
        return {"code": self.code, "parameters": parameters}

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> Self:
        """The message that `stored` was made of."""
        parameters = {name: _restored(value) for name, value in stored["parameters"].items()}
        return cls(stored["code"], **parameters)


class Coded(StrEnum):
    """Codes that have a name in the catalogue: `WineType.RED` under `wine_type.red`."""

    @property
    def message(self) -> Message:
        """The member's name, not yet worded."""
        kind = re.sub(r"(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()
        return Message(f"{kind}.{self.value}")

    @property
    def label(self) -> str:
        """The member's name in words, for what shows it at once."""
        return str(self.message)


def say(code: str, /, **parameters: object) -> str:
    """A message's words, for a page, a report or a command that shows them at once."""
    return str(Message(code, **parameters))


class _Writer(string.Formatter):
    """Writes numbers as people read them, and lists with commas, `{x:semicolons}` or `{x:lines}`.

    `{x!c}` capitalises.
    """

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion != "c":
            return super().convert_field(value, conversion)
        text = self.format_field(value, "")
        return text[:1].upper() + text[1:]

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, tuple):
            texts = [self.format_field(each, format_spec) for each in value]
            usual = (
                "; " if decimal_mark() == "," and any(map(_DECIMAL_COMMA.search, texts)) else ", "
            )
            return {"lines": "\n", "semicolons": "; "}.get(format_spec, usual).join(texts)
        if isinstance(value, date):
            return format_date(value)
        return format_by_spec(value, format_spec) if isinstance(value, int | float) else str(value)


_WRITER = _Writer()


def _plain(value: Any) -> object:
    if isinstance(value, Coded):
        return value.message
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    if isinstance(value, Message | int | float | date):
        return value
    return value.item() if hasattr(value, "item") else str(value)


def _stored(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_stored, value))
    if isinstance(value, date):
        return {"day": value.isoformat()}
    return value.stored() if isinstance(value, Message) else value


def _restored(value: object) -> object:
    if isinstance(value, list):
        return list(map(_restored, value))
    if not isinstance(value, dict):
        return value
    return date.fromisoformat(value["day"]) if "day" in value else Message.restored(value)
