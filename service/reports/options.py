"""What a page, a route or a command says of a report, beside the result that it is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from data.details import Details
from data.errors import InputError
from data.messages import Message
from service.reports.letterhead import LOGO, Letterhead
from service.reports.numbering import parse_report_number

_OF_CSV = {"decimal_comma": Message("option.decimal_comma")}
_OF_CLIENT_REPORTS = {
    "report_number": Message("option.report_number"),
    "wine_pages": Message("option.wine_pages"),
    "lab_name": Message("option.lab_name"),
    "lab_address": Message("option.lab_address"),
    "signatory": Message("option.signatory"),
    LOGO: Message("option.logo"),
}
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


class Change(NamedTuple):
    """Something that was removed or corrected by hand. `details` tell whose wine it concerns.

    Without them it concerns every client, and its message names no scan.
    """

    details: Details | None
    message: Message


@dataclass(frozen=True)
class ReportOptions:
    """`number` is the first report's, or empty for a number that is made from its contents."""

    letterhead: Letterhead = field(default_factory=Letterhead)
    number: str = ""
    wine_pages: bool = False
    decimal_comma: bool = False
    changes: Sequence[Change] = ()

    @classmethod
    def parse(cls, texts: Mapping[str, str], logo: bytes = b"") -> Self:
        """From texts by the names of `described`. Others are passed over."""
        return cls(
            Letterhead.parse(texts, logo),
            parse_report_number(texts.get("report_number", "")),
            _is_on(texts, "wine_pages"),
            _is_on(texts, "decimal_comma"),
        )


PLAIN = ReportOptions()


def described(forms: Sequence[str]) -> dict[str, Message]:
    """The options of a tool with these forms, by name."""
    return _OF_CSV | (_OF_CLIENT_REPORTS if "zip" in forms else {})


def _is_on(texts: Mapping[str, str], name: str) -> bool:
    if (text := texts.get(name) or "no").casefold() not in _ANSWERS:
        raise InputError("api.bad_option", name=name, allowed=["yes", "no"], text=text[:30])
    return _ANSWERS[text.casefold()]
