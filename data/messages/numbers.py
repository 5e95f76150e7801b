"""Numbers and dates as people read them, in the present language."""

import re
from datetime import date

from data.messages.catalogue import template
from data.messages.language import cached_by_language

_PLAIN = re.compile(r"[-−]?\d*\.\d+")


def format_number(value: float, decimals: int, *, signed: bool = False) -> str:
    """Write a number for people: fixed decimals, a true minus sign, and never −0.0."""
    return f"{value:{'+' if signed else ''}z_.{decimals}f}".translate(_signs())


def format_percent(share: float, decimals: int = 0) -> str:
    """Write a share (0-1) as a percentage."""
    return f"{format_number(100 * share, decimals)}\u00a0%"


def format_probability(probability: float) -> str:
    """Write a model's probability, which rounding must not turn into a certainty."""
    if probability > 0.99:
        return ">\u00a099\u00a0%"
    return "<\u00a01\u00a0%" if probability < 0.01 else format_percent(probability)


def format_by_spec(value: float, spec: str) -> str:
    """Write a number as the catalogue asks: `.2f`, `+.1f`, `.0%`, `g`, `,` or `probability`."""
    if spec == "probability":
        return format_probability(value)
    if not spec.endswith(("f", "%")):
        return format(value, spec).translate(_signs())
    decimals = int(spec[spec.index(".") + 1 : -1])
    if spec.endswith("%"):
        return format_percent(value, decimals)
    return format_number(value, decimals, signed=spec.startswith("+"))


def format_date(day: date) -> str:
    """Write a day in figures."""
    return day.strftime(str(template("format.date")))


def decimal_mark() -> str:
    """A point or a comma."""
    return str(template("format.decimal_mark"))


def localised(text: str) -> str:
    """A text with the reader's decimal mark if it is a plain number."""
    return text.replace(".", decimal_mark()) if _PLAIN.fullmatch(text) else text


def typed_marks() -> set[str]:
    """The marks that are known to be decimal in a field. English is also read by comma users."""
    return {decimal_mark()} - {"."}


@cached_by_language(8)
def _signs() -> dict[int, str]:
    thousands = str(template("format.thousands_mark"))
    return str.maketrans({"-": "−", "_": "\u202f", ".": decimal_mark(), ",": thousands})
