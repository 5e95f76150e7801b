"""Dates as people write them. Whether `01/02` is in January is settled by evidence, or refused."""

import re
from collections.abc import Iterable
from datetime import date

from data.errors import InputError

_YEAR_FIRST = re.compile(r"(\d{4})[-/._]?(\d\d?)[-/._]?(\d\d?)(?:[T ,].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[ ,].*)?")


def read_date(text: str, around: Iterable[str] = ()) -> date:
    """Read `2027-01-02`, `2.1.2027` or `02/01/27`. `around` are the other dates of its column."""
    text = text.strip()
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, match.groups())
    elif match := _YEAR_LAST.fullmatch(text):
        day, month, year = int(match[1]), int(match[3]), int(match[4])
        year += 2000 * (year < 100)
        if match[2] != "." and day != month and not _is_day_first(text, around):
            day, month = month, day
    else:
        raise InputError("date.unreadable", text=text[:30])
    try:
        return date(year, month, day)
    except ValueError:
        raise InputError("date.unreadable", text=text[:30]) from None


def _is_day_first(text: str, around: Iterable[str]) -> bool:
    for texts in ([text], around):
        matches = [match for each in texts if (match := _YEAR_LAST.fullmatch(each.strip()))]
        first, second = (any(int(match[at]) > 12 for match in matches) for at in (1, 3))
        if first != second:
            return first
    raise InputError("date.ambiguous", text=text[:30])
