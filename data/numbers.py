"""Numbers as people type them."""

import math
import re
from collections.abc import Callable, Sequence, Set

from data.errors import InputError

BLANKS = frozenset(
    {"", "-", "--", "---", "–", "—", "/", "?", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none"}
    | {"nd", "n.d.", "n/d", "n.b.", "n.n.", "k.a."}  # Not determined, or not detected.
)

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "‐": "-", ",": "."})
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_DOUBTFUL = re.compile(r"[-+−–‐]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(
    r"([-+−–‐]?[1-9]\d{0,2}([., '’\u00a0\u2009\u202f])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?"
)


def parse_number(text: str) -> float:
    """Read `98.2`, `98,2` or `−0,9`. A comma is always the decimal mark."""
    plain = text.strip().translate(_PLAIN_SIGNS)
    if _NUMBER.fullmatch(plain) and math.isfinite(value := float(plain)):
        return value
    shown = text.strip() if len(text) <= 30 else text[:30] + "…"
    raise InputError("number.not_a_number", text=shown)


def read_number(
    text: str,
    is_possible: Callable[[float], bool],
    decimal_marks: Set[str] = frozenset(),
    is_whole: bool = False,
) -> float:
    """Read a number that may have marks between its thousands, like `1 234,5` or `1,120`.

    The one mark in `1,120` is decimal if the numbers around it have that mark alone
    (`decimal_marks`), and it parts thousands if they have the other and the amount `is_whole`, as
    litres are. Otherwise the reading that is possible wins. If both are, the text is refused,
    unless it is like `1.125` with no comma around it, which is how programs write numbers.
    """
    text = text.strip()
    doubtful = _DOUBTFUL.fullmatch(text)
    if not doubtful:
        grouped = _GROUPED.fullmatch(text)
        return parse_number(
            grouped[1].replace(grouped[2], "") + (grouped[3] or "") if grouped else text
        )
    small = parse_number(text)
    large = round(small * 1000)
    if decimal_marks == {doubtful[1]} or not is_possible(large):
        return small
    if not is_possible(small) or (is_whole and len(decimal_marks) == 1):
        return float(large)
    if doubtful[1] == "." and not decimal_marks and not text.endswith("0"):
        return small
    plainly = text.rstrip("0").rstrip(".,") if text.endswith("0") else f"{text}0"
    plainly = plainly.replace(doubtful[1], min(decimal_marks, default=doubtful[1]))
    raise InputError("number.ambiguous", text=text, small=small, large=large, plainly=plainly)


def floats(cells: Sequence[str], otherwise: Callable[[int], float]) -> list[float]:
    """`float` of each cell, at its full speed. `otherwise` gets the position of one it refuses."""
    values: list[float] = []
    rest = iter(cells)
    while len(values) < len(cells):
        try:
            values.extend(map(float, rest))
        except ValueError:
            values.append(otherwise(len(values)))
    return values
