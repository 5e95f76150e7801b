"""Which font sets a letter, and what stands in the place of one that none can set.

ReportLab sets one letter after another, left to right. That would turn Hebrew and Arabic round,
so they count as unprintable although DejaVu has their letters.
"""

import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
OF_THE_VIEWER = "STSong-Light"
"""A font for Chinese and Japanese that PDF viewers supply. It is too large to ship."""


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """The text as it is printed, in pieces that each have one font."""
    if text.isascii() and text.isprintable():
        return [(font, text)]
    pieces = groupby(printed(text), _font)
    return [(font if own == REGULAR else str(own), "".join(piece)) for own, piece in pieces]


def printed(text: str) -> str:
    """The text on one line, with letters that cannot be set as their codes: `[U+0E44 U+0E27]`."""
    return "".join(
        "".join(piece) if font else f"[{' '.join(f'U+{ord(each):04X}' for each in piece)}]"
        for font, piece in groupby(_visible(text), _font)
    )


def fonts_of(text: str) -> set[str | None]:
    """The fonts that a text needs, with None if it has a letter that cannot be set."""
    return set(map(_font, set(_visible(text))))


@cache
def load_fonts() -> set[int]:
    """Register the fonts. Gives the code points that both weights of DejaVu have."""
    rl_config.useA85 = 0  # It only makes a file larger, and is slow in pure Python.
    folder = Path(__file__).parent / "fonts"
    regular, bold = (TTFont(name, folder / f"{name}.ttf") for name in (REGULAR, BOLD))
    for font in (regular, bold, UnicodeCIDFont(OF_THE_VIEWER)):
        pdfmetrics.registerFont(font)
    return regular.face.charToGlyph.keys() & bold.face.charToGlyph.keys()


def _visible(text: str) -> str:
    """A control character becomes a space. Marks of direction and the like are dropped."""
    if (text := unicodedata.normalize("NFC", text)).isprintable():
        return text
    stand_ins = {"Cf": "", "Cc": " ", "Zl": " ", "Zp": " "}
    return "".join(stand_ins.get(unicodedata.category(each), each) for each in text)


@cache
def _font(letter: str) -> str | None:
    if unicodedata.bidirectional(letter) in ("R", "AL") or letter > "\uffff":
        return None
    if ord(letter) in load_fonts():
        return REGULAR
    return OF_THE_VIEWER if letter.encode("gbk", "ignore") else None
