"""Numbers as people type and read them."""

import math
import re

from data.errors import InputError

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "‐": "-", ",": "."})
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)


def parse_number(text: str) -> float:
    """Read `98.2`, `98,2` or `−0,9`. A comma is always the decimal mark."""
    plain = text.strip().translate(_PLAIN_SIGNS)
    if _NUMBER.fullmatch(plain) and math.isfinite(value := float(plain)):
        return value
    shown = text.strip() if len(text) <= 30 else text[:30] + "…"
    raise InputError(f"“{shown}” is not a number. Write it like 4.6 or 4,6.")


def format_number(value: float, decimals: int, *, signed: bool = False) -> str:
    """Write a number for people: fixed decimals, a true minus sign, and never −0.0."""
    return f"{value:{'+' if signed else ''}z,.{decimals}f}".replace("-", "−").replace(",", "\u202f")


def format_percent(share: float, decimals: int = 0) -> str:
    """Write a share (0-1) as a percentage."""
    return f"{format_number(100 * share, decimals)}\u00a0%"


def format_probability(probability: float) -> str:
    """Write a model's probability, which rounding must not turn into a certainty."""
    if probability > 0.99:
        return ">\u00a099\u00a0%"
    return "<\u00a01\u00a0%" if probability < 0.01 else format_percent(probability)
