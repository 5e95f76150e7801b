"""Whether a file gives its L*a*b* for another illuminant or observer than D65 and 10°."""

import re
from collections.abc import Sequence

_NAMED = r"D ?(?:50|55|75)|F ?(?:1[012]|[1-9])|TL ?84|CWF|Hunter"
_TWO_DEGREES = r"2 ?(?:[°º]|deg\w*|Grad)"
_IN_BRIEF = re.compile(rf"(?<![\w.,])(?:(?i:{_NAMED}|{_TWO_DEGREES}|1931)|[ACE]|0?2)(?![\w.,])")
_IN_TITLE = re.compile(
    r"(?<![\w.,-])(?:D ?(?:50|55|75)|Hunter ?L,? ?a,? ?b(?= scale)|CIE ?1931"
    rf"|{_TWO_DEGREES}(?! ?C)|(?:[AC]|D65|{_NAMED}) ?/ ?2(?: ?°)?|(?-i:[AC]) ?/ ?10"
    rf"|(?:illumin\w*|light(?: source)?|licht(?:art|quelle)|ilumin\w*)"
    rf"\W{{1,4}}(?:{_NAMED}|(?-i:[ACE]))"
    r"|(?:observ\w*|beobachter|angle|winkel)\W{1,4}2)(?![\w-]|[.,]\d)",
    re.IGNORECASE,
)


def other_light(text: str) -> str:
    """What names other conditions in a text that is about them, such as `C/2°`, or nothing."""
    return ", ".join(dict.fromkeys(_IN_BRIEF.findall(text[:400])))


def light_in_title(text: str, headings: Sequence[str]) -> str:
    """The same among other words, where a lone `A` or `2` means nothing.

    HunterLab also makes instruments that give CIELAB, whose `headings` then have stars.
    """
    hunter = [] if "*" in "".join(headings) else re.findall("hunter", text, re.IGNORECASE)
    return ", ".join(dict.fromkeys([*_IN_TITLE.findall(text), *hunter]))
