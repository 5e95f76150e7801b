"""What one heading names, and in which unit."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from data.measurements import Measurement
from data.messages import Message
from data.names import WORD, Name, fold, in_any_order, names_of
from data.units import Basis, Unit, read_unit

LONGEST = 120


@dataclass(frozen=True)
class TextColumn:
    """A column of text. `parse` gives a filled cell's value, or raises an `InputError`."""

    key: str
    aliases: tuple[str, ...] = ()
    parse: Callable[[str], object] = str

    @property
    def label(self) -> str:
        """What files call it."""
        return self.key

    @property
    def message(self) -> Message:
        """Its name in a message."""
        return Message("text", text=self.key)


Wanted = Measurement | TextColumn


class Heading(NamedTuple):
    """A name, and the `rest` of the heading, which is its unit or a remark."""

    name: Name
    rest: str

    @property
    def unit(self) -> Unit:
        """With any basis that the name implies."""
        unit = read_unit(self.rest)
        if unit.basis or not self.name.basis:
            return unit
        if self.name.basis is Basis.RELATIVE and unit.kind:  # `Densité (g/cm³)` is no ratio.
            return unit
        is_bare_ion = self.name.basis is Basis.ION and not unit.kind
        return unit._replace(basis=Basis.ION_IN_A_UNIT if is_bare_ion else self.name.basis)


def heading_reader(wanted: Sequence[Wanted]) -> Callable[[str], Heading | None]:
    """What finds the longest of these columns' names that a heading begins with."""
    return _reader(tuple(wanted))


def split_unit(cell: str) -> tuple[str, str]:
    """`Iron (mg/L)` or `Iron in mg/L` as a name and a unit, which may be empty."""
    text = _tidy(cell)
    for word in WORD.finditer(text):
        rest = text[word.end() :].removeprefix("*")
        is_bracketed = rest.lstrip()[:1] in ("(", "[") and rest[-1] in ")]"
        if is_bracketed or (not rest[:1].isalnum() and read_unit(rest).kind):
            return text.removesuffix(rest), _bare(rest)
    return text, ""


@lru_cache(maxsize=64)
def _reader(wanted: tuple[Wanted, ...]) -> Callable[[str], Heading | None]:
    names = [
        name
        for each in wanted
        for name in (
            *(Name(text, each.key) for text in (each.key, each.label, *each.aliases)),
            *names_of(each.key),
        )
    ]
    own = [Name(text, each.key) for each in wanted for text in (each.key, each.label)]
    known = {spelled(n.text): n for spelled in (in_any_order, fold) for n in (*names, *own)}

    def read(cell: str) -> Heading | None:
        if not any(map(str.isalpha, cell[:LONGEST])):
            return None
        text = _tidy(cell)
        for end in reversed([word.end() for word in WORD.finditer(text)][:12]):
            name = known.get(fold(text[:end])) or known.get(in_any_order(text[:end]))
            if name and _may_follow_a_name(text[end:]):
                return Heading(name, _bare(text[end:]))
        return None

    return read


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell[:LONGEST]).split())


def _bare(rest: str) -> str:
    text = rest.lstrip("*").strip(" _,:.#").removeprefix("in ")
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]") and text.count(text[0]) == 1 else text


def _may_follow_a_name(rest: str) -> bool:
    """`(total)` or `g/L dry` is a remark on the name, but `Sugar` with `-free extract` is none."""
    unit = read_unit(rest)
    if not any(map(str.isalnum, rest)) or rest.lstrip("* ")[0] in "([":
        return True
    is_apart = not rest[0].isalnum() or rest[0].isdigit()
    return is_apart and fold(rest) != "1" and bool(unit.kind or not unit.remark)
