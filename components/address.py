"""A page's settings live in its address, so that a link or the Back button restores them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlencode

from dash import Input

from components.scripts import Script
from data.errors import InputError
from data.numbers import read_number

T = TypeVar("T")
_SCRIPT = Script("address.js")


@dataclass(frozen=True)
class Query:
    """The settings in an address. One that is absent or impossible gives its default."""

    settings: Mapping[str, str | list[str]]

    def __contains__(self, name: str) -> bool:
        return name in self.settings

    def text(self, name: str, default: str = "") -> str:
        """The setting as written, for a field that reports its own errors."""
        value = self.settings.get(name, default)
        return value[-1] if isinstance(value, list) else value

    def number(self, name: str, default: float, low: float, high: float) -> float:
        """The setting as a number, held within a slider's range."""
        try:
            value = read_number(self.text(name), lambda each: low <= each <= high)
            return min(max(value, low), high)
        except InputError:
            return default

    def choice(self, name: str, options: Collection[T], default: T) -> T:
        """The option that the setting names."""
        return next((option for option in options if str(option) == self.text(name)), default)

    def choices(self, name: str, options: Collection[T], default: Collection[T]) -> list[T]:
        """The options that the setting lists, with commas between them."""
        listed = self.text(name).split(",")
        return [each for each in options if str(each) in listed] if name in self else list(default)


def remember(**controls: str | Input) -> None:
    """Keep each control's value in the address: `remember(C="sparsity-c")` gives `?C=0.1`."""
    inputs = (Input(each, "value") if isinstance(each, str) else each for each in controls.values())
    _SCRIPT.callback("remember", *inputs, given=[list(controls)], prevent_initial_call=True)


def revisit_on(trigger: Input) -> None:
    """Lay the page out anew whenever this changes."""
    _SCRIPT.callback("revisit", trigger, prevent_initial_call=True)


def link(path: str, **settings: object) -> str:
    """The address of a page with these settings."""
    return f"{path}?{urlencode(settings)}" if settings else path
