"""The three styles of wine that colour tells apart."""

import re
import unicodedata

from data.errors import InputError
from data.messages import Coded
from data.names import fold
from data.tables import TextColumn


class Style(Coded):
    """In the order of every array that has one entry a style."""

    WHITE = "white"
    BLANC_DE_NOIR = "blanc_de_noir"
    ROSE = "rose"


STYLES = tuple(Style)

_SPELLINGS = {
    Style.WHITE: (
        "white",
        "white wine",
        "weiss",
        "Weißwein",
        "blanc",
        "vin blanc",
        "bianco",
        "blanco",
    ),
    Style.BLANC_DE_NOIR: ("blanc de noir", "blanc de noirs", "BdN"),
    Style.ROSE: ("rosé", "rosé wine", "Roséwein", "vin rosé", "rosato", "rosado"),
}
_BY_NAME = {fold(name): style for style, names in _SPELLINGS.items() for name in names}


def parse_style(text: str) -> Style:
    """The style that a label names, in any case and with or without accents."""
    if style := _BY_NAME.get(fold(text)):
        return style
    raise InputError("style.unknown", text=text[:30])


def named_style(name: str) -> Style | None:
    """The one style that a name like `rose/tank4` or `BdN 2024` mentions."""
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", name))
    found, at = set(), 0
    while at < len(words):
        size = next((n for n in (3, 2, 1) if fold("".join(words[at : at + n])) in _BY_NAME), 0)
        # "Blanc" alone may end a grape's name, as in Pinot Blanc, but that is a white wine too.
        found |= {_BY_NAME[fold("".join(words[at : at + size]))]} if size else set()
        at += size or 1
    return found.pop() if len(found) == 1 else None


STYLE = TextColumn(
    "style", ("wine style", "class", "type", "label", "Stil", "Weinart"), parse_style
)
"""The label column of a table to train on."""
