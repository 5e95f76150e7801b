"""The names by which every tool knows a column, from `names.toml`, and how names are compared."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from data.units import Basis

WORD = re.compile(r"[^\W\d_]+|\d+")
_FILLERS = frozenset({"of", "de", "di", "del", "delle", "des", "du", "la", "and", "und", "et", "y"})


_EXPORT_TAG = re.compile(r"(\.(Sample|Probe|Master))?(\.Raw)?$|[ _-]+RawData$", re.IGNORECASE)


class Name(NamedTuple):
    """A name of a key. A lower `rank` is a better claim, and a `weak` name often means else."""

    text: str
    key: str
    rank: int = 0
    basis: Basis | None = None
    weak: bool = False


@cache
def names_of(key: str) -> tuple[Name, ...]:
    """What a key is called beside itself and its label."""
    return tuple(
        Name(text, key, rank, Basis(e["basis"]) if "basis" in e else None, e.get("weak", False))
        for rank, e in enumerate(_entries().get(key, ()))
        for text in _spelled_out(e["names"])
    )


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Letters and digits alone, in lower case and without accents: how names are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def tidy(name: str) -> str:
    """A sample's name on one line, of a length that a table can show."""
    printable = unicodedata.normalize("NFC", name[:120])
    if not printable.isprintable():
        printable = "".join(c if c.isprintable() else " " for c in printable)
    return _EXPORT_TAG.sub("", " ".join(printable.split()))


def in_any_order(text: str) -> str:
    """The same for `SO2 libre` and `libre SO2`."""
    words = WORD.findall(re.sub(r"\b[dl]['’]", "", unicodedata.normalize("NFKC", text).casefold()))
    return " ".join(sorted(fold(word) for word in words if word not in _FILLERS))


@cache
def _entries() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _spelled_out(names: str) -> Iterator[str]:
    for name in names.split(","):
        for words in product(*(word.split("|") for word in name.split())):
            yield " ".join(words).replace("_", " ")
