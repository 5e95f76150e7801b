"""What a lab writes beside a wine's name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from data.messages import Message


class Details(NamedTuple):
    """Each as it was written, or empty. The fields are the keys of their columns."""

    sample_number: str = ""
    client: str = ""
    date: str = ""
    volume: str = ""

    def over(self, others: "Details") -> "Details":
        """With the others' where these are empty."""
        return Details(*(own or other for own, other in zip(self, others, strict=True)))


NO_DETAILS = Details()
OF_A_SAMPLE = ("sample_number", "client", "date")
"""The fields that a file's lines or name may give too, and that can be typed."""
DATE = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](?:\d{4}|\d\d)")
HEADINGS = {
    "sample_number": Message("column.sample_number"),
    "client": Message("column.client"),
    "date": Message("column.date"),
    "volume": Message("column.volume"),
}


def given_details(details: Iterable[Details]) -> list[str]:
    """The fields that any of these wines has."""
    columns = zip(*set(details), strict=True)
    return [field for field, cells in zip(Details._fields, columns, strict=False) if any(cells)]
