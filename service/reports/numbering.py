"""Report numbers. The server keeps no counter, so one is typed, or made from the contents."""

import hashlib
import re
from collections.abc import Iterable
from datetime import date

from data.errors import InputError

LONGEST_NUMBER = 30


def parse_report_number(typed: str) -> str:
    """A typed number, which may be empty."""
    if len(number := " ".join(typed.split())) > LONGEST_NUMBER or not number.isprintable():
        raise InputError("report.bad_number", limit=LONGEST_NUMBER)
    return number


def counted_on(number: str, steps: int, day: date) -> str:
    """`A-0099`, `A-0100`, and so on. The last digits count, but not the year in `99/2027`."""
    if not steps:
        return number
    years = [year for each in (day.year, day.year - 1) for year in (str(each), str(each)[2:])]
    runs = list(re.finditer("[0-9]+", number))
    if not runs:
        return f"{number}-{steps + 1}"
    run = ([each for each in runs if each[0] not in years] or runs)[-1]
    return f"{number[: run.start()]}{int(run[0]) + steps:0{len(run[0])}}{number[run.end() :]}"


def from_contents(contents: Iterable[str], day: date) -> str:
    """The day and eight digits of a digest: reports that say the same have the same number."""
    digest = hashlib.sha256(repr(sorted(contents)).encode()).hexdigest().upper()
    return f"{day:%y%m%d}-{digest[:4]}-{digest[4:8]}"
