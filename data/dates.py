"""Dates as people write them. Whether `01/02` is in January is settled by evidence, or refused."""

import contextlib
import re
from collections.abc import Iterable
from datetime import date, timedelta

from data.errors import InputError
from data.messages.numbers import format_date
from data.names import fold

_TIME = r"(?:[T ,_].*)?"
_YEAR_FIRST = re.compile(rf"(?=\d{{8}}|\d{{4}}\D)(\d{{4}})[-/._]?(\d\d?)[-/._]?(\d\d?){_TIME}")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[ ,].*)?")
_WORD, _GAP = r"[^\W\d_]{3,}", r"[-/., ]*(?:(?:de|del|of) )?"
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", rf"(?P<month>{_WORD})"
_YEAR = rf"(?:\d\d?:[\d:]+ )?(?P<year>\d{{4}}|\d\d){_TIME}"
_IN_WORDS = [
    re.compile(rf"(?:[^\W\d_]+[., ]+)?{first}{_GAP}{second}{_GAP}(?<!\d){_YEAR}", re.IGNORECASE)
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]
_MONTHS = (
    "january januar jänner janvier enero gennaio",
    "february februar février febrero febbraio",
    "march märz maerz mrz mars marzo",
    "april avril abril aprile",
    "may mai mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august août agosto",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre diciembre dicembre",
)
_SERIAL = re.compile(r"(3[3-9]\d{3}|[4-6]\d{4})(?:[.,]\d+)?")
"""A spreadsheet's count of days, from 1990 to 2091. An earlier date is likelier no date."""
_DAY_ZERO = date(1899, 12, 30)


def read_date(text: str, around: Iterable[str] = ()) -> date:
    """Read `2027-01-02`, `2.1.2027`, `02/01/27`, `2 Jan 2027` or a spreadsheet's `46389`.

    `around` are the other dates of its column.
    """
    text = text.strip()
    if match := _SERIAL.fullmatch(text):
        return _DAY_ZERO + timedelta(days=int(match[1]))
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, match.groups())
    elif match := _YEAR_LAST.fullmatch(text):
        day, month, year = int(match[1]), int(match[3]), int(match[4])
        if match[2] != "." and day != month and not _is_day_first(text, around):
            day, month = month, day
    elif match := next(filter(None, (each.fullmatch(text[:80]) for each in _IN_WORDS)), None):
        day, month, year = int(match["day"]), _month(match["month"]), int(match["year"])
    else:
        raise InputError("date.unreadable", text=text[:30])
    try:
        return date(year + 2000 * (year < 100), month, day)
    except ValueError:
        raise InputError("date.unreadable", text=text[:30]) from None


def format_stated(text: str) -> str:
    """A file's date as the reader writes dates, or as it stands if it is not plainly one."""
    try:
        return format_date(read_date(text))
    except InputError:
        return text


def is_to_come(day: date) -> bool:
    """Whether a day has yet to begin, wherever on earth the user is."""
    return day > date.today() + timedelta(days=1)


def days_to_come(texts: Iterable[str]) -> list[date]:
    """Those of some stated dates that are plainly in the future."""
    days = set()
    for text in set(texts):
        with contextlib.suppress(InputError):
            days.add(read_date(text))
    return sorted(filter(is_to_come, days))


def day_of(stated: str, path: str, around: Iterable[str] = ()) -> date | None:
    """The day of a measurement: the one that is stated with it, or else its folder's."""
    return read_date(stated, around) if stated else folder_date(path)


def folder_date(path: str) -> date | None:
    """That of the innermost folder that is named after a day, rather than by a number."""
    for folder in reversed(path.split("/")[:-1]):
        with contextlib.suppress(InputError):
            if not _SERIAL.fullmatch(folder):
                return read_date(folder)
    return None


def _month(word: str) -> int:
    """The one month whose name begins so, or else 0."""
    found = {
        number
        for number, names in enumerate(_MONTHS, start=1)
        if any(fold(name).startswith(fold(word)) for name in names.split())
    }
    return found.pop() if len(found) == 1 else 0


def _is_day_first(text: str, around: Iterable[str]) -> bool:
    for texts in ([text], around):
        matches = [match for each in texts if (match := _YEAR_LAST.fullmatch(each.strip()))]
        first, second = (any(int(match[at]) > 12 for match in matches) for at in (1, 3))
        if first != second:
            return first
    raise InputError("date.ambiguous", text=text[:30])
