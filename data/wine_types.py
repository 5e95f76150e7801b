"""Types of wine as people write them, in English, German, French, Spanish, Italian or Portuguese.

What a text says is a set of bits, so that all that is said of a row can be combined with `|`.
"""

import re
from collections.abc import Collection
from itertools import repeat

import numpy as np

from data.arrays import IntArray
from data.errors import InputError
from data.numbers import BLANKS
from data.wine_quality import WineType

RED, WHITE, NO_MODEL, UNKNOWN = 1, 2, 4, 8
BITS = {WineType.RED: RED, WineType.WHITE: WHITE}

_WORDS = {
    RED: "reds?|rote?|rouges?|tint[oa]s?|rojos?|ross[oi]",
    WHITE: "whites?|wei(?:ß|ss?)(?:e[rs]?)?|blanc[oa]?s?|bianc(?:o|hi)|brancos?",
    NO_MODEL: (
        "ros[eéè]e?s?|rosados?|rosat[oi]?|pink|blush|white zin(?:fandel)?|wei(?:ß|ss)herbst|rotling"
        "|schiller|clairet|clarete|chiaretto|cerasuolo|blancs?.de.noirs?|bdn|orange|naranja"
        "|sparkling|sekt|schaum|perl|champagne|cr[eé]mant|mousseux|effervescents?"
        "|p[eé]tillants?|cava|espumosos?|espumantes?|spumant[ei]|frizzant[ei]|prosecco"
        "|fortified|port|porto|sherry|lik[oö]r|liqueur|licor|generosos?|liquoros[oi]|dessert"
    ),
}
_INITIALS = {"r": RED, "rw": RED, "w": WHITE, "ww": WHITE}
_SILENT = {*BLANKS, "normal"}  # A WineScan's `Type` is the kind of run.
_WINE = "wines?|weine?|vins?|vinos?|vini|vinhos?"
_PLAIN = f"(?:{_WINE}|dry|sweet|still|trocken|halbtrocken|lieblich|sec|doux|secc?o|dulce|dolce)"
_LETTER = r"[^\W\d_]"
_MENTION = {
    bit: re.compile(f"(?<!{_LETTER})(?:{words})(?:{_WINE})?(?!{_LETTER})", re.IGNORECASE)
    for bit, words in _WORDS.items()
}
_NOTHING_ELSE = re.compile(
    rf"(?:{_PLAIN}\W+)*(?:{'|'.join((*_WORDS.values(), *_INITIALS))})(?:\W*{_PLAIN})*",
    re.IGNORECASE,
)


def mentioned(text: str) -> int:
    """The types that a text names among other words, as in `Whites 2024`."""
    return sum(bit for bit, pattern in _MENTION.items() if pattern.search(text))


def stated(text: str) -> int:
    """What a cell says that is meant to hold a type: it may be an initial, or `UNKNOWN`."""
    plain = text.strip().casefold()
    return 0 if plain in _SILENT else mentioned(plain) or _INITIALS.get(plain.rstrip("."), UNKNOWN)


def stated_in(cells: Collection[str]) -> IntArray:
    """`stated`, for a column."""
    return _looked_up(cells, {cell: stated(cell) for cell in set(cells)})


def mentioned_in(cells: Collection[str]) -> IntArray:
    """`mentioned`, for a column."""
    return _looked_up(cells, {cell: mentioned(cell) for cell in set(cells)})


def named_in(names: Collection[str]) -> IntArray:
    """The types of names that are nothing else: `Vino tinto` is red, and `Red Barn` is no type."""
    types = filter(_NOTHING_ELSE.fullmatch, set(names))
    return _looked_up(names, {name: stated(name) for name in types})


def parse_wine_type(text: str) -> WineType:
    """The type that a user chose."""
    said = stated(text)
    for wine, bit in BITS.items():
        if said == bit:
            return wine
    raise InputError("type.not_a_choice", text=text[:30])


def _looked_up(cells: Collection[str], meanings: dict[str, int]) -> IntArray:
    return np.fromiter(map(meanings.get, cells, repeat(0)), np.int64, len(cells))
