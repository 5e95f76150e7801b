"""How far a sample was diluted, as a file, a name or a person says it.

The factor is the final volume over the wine's. As in analytical chemistry, `1:10` is one part made
up to ten, and `1+9` is one part with nine added: both are 10.
"""

import re
from collections.abc import Collection

from data.errors import InputError
from data.measurements import Measurement

DILUTION = Measurement("dilution", "Dilution", low=1, high=1000)
KEY_WORDS = (
    r"dil(?:ution|uted|uizione|uci[oó]n)?\.?(?:[ _-]?factor)?|df|facteur de dilution"
    r"|verd(?:(?:ü|ue?)nn(?:ung(?:sfaktor)?|t))?\.?"
)

_NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"
_TIMES = r"(?:[x×]|-?fold|-?fach)"
_FORM = (
    rf"(?P<wine>\d{{1,3}})[ _-]?(?P<sign>[:/+]|zu|in|to|auf)[ _-]?(?P<other>{_NUMBER})"
    rf"|[x×] ?(?P<after>{_NUMBER})|(?P<factor>{_NUMBER})(?P<times> ?{_TIMES})?"
)
_TYPED = re.compile(rf"(?:{_FORM})(?: \(?[^\W\d][^\d]*)?", re.IGNORECASE)
_UNDILUTED = re.compile(r"-+|no(?:ne)?|nein|keine|undiluted|neat|pure?|unverd\w*|n/?a", re.I)
_WORD = rf"(?<![^\W\d_])(?:{KEY_WORDS})(?![^\W\d_])"
_LINE = re.compile(
    rf"^\W*?(?:sample |proben)?(?:{KEY_WORDS})(?: ?\([^)\n]*\))?(?:[ :=]+|(?=\d))(\S.*)$",
    re.IGNORECASE | re.MULTILINE,
)
_IN_NAME = re.compile(
    rf"(?P<lead>{_WORD}[ _=:-]*)?(?<![\d.,:+])(?(lead)|(?<![^\W_]))(?:{_FORM})"
    rf"(?![\d:+]|[.,]\d| ?[mc]m\b)(?:(?P<tail>[ _-]*{_WORD})|(?![^\W_]))",
    re.IGNORECASE,
)
_HINT = re.compile(r"dil|verd|df|1[ _-]?(?:[:+]|zu|in|to|auf)[ _-]?\d")
_BLEND = re.compile(r"blend|verschnitt|cuv[eé]e|assembl|mix|misch", re.IGNORECASE)
_VESSEL = re.compile(r"(?:tank|fass|vat|lot|barrel|cask|cuve|nr?|no)[\W_]*$", re.IGNORECASE)
_USUAL = (5, 10, 20, 25, 50, 100)


def parse_dilution(typed: str) -> float:
    """The factor of `10`, `x10`, `1:10` or `1+9`. `1:1` means 1 to some and 2 to others."""
    text = " ".join(typed[:60].split())
    if _UNDILUTED.fullmatch(text):
        return 1
    if not (match := _TYPED.fullmatch(text)) or not (factor := _factor(match)):
        raise InputError("dilution.unclear", text=text, most=DILUTION.bounds[1])
    return factor


def stated_dilution(text: str) -> float | None:
    """From lines like `Dilution: 10`. One that is unclear, or two that differ, are refused."""
    if not text:
        return None
    values = [each for each in _LINE.findall(text) if any(map(str.isdigit, each))]
    if len(factors := set(map(parse_dilution, values))) > 1:
        raise InputError("dilution.several")
    return next(iter(factors), None)


def named_dilution(name: str) -> float | None:
    """From a name like `red_1zu10` or `red x10 dil`.

    Without a word for diluting, a ratio may be a blend's, and `1+4` may be two tanks.
    """
    found = None
    for match in _IN_NAME.finditer(name) if _HINT.search(name.casefold()) else ():
        factor, sign = _factor(match), match["sign"]
        if match["lead"] or (match["tail"] and (sign or match["after"] or match["times"])):
            return factor
        is_ratio = match["wine"] == "1" and sign != "/" and not _BLEND.search(name)
        is_usual = factor in _USUAL and not _VESSEL.search(name[: match.start()])
        if is_ratio and (is_usual or (sign.isalpha() and " " not in match[0])):
            found = factor
    return found


def named_dilutions(names: Collection[str]) -> dict[int, float]:
    """`named_dilution`, by row. Most columns have none at all, which is quickly seen."""
    if not _HINT.search("\n".join(names).casefold()):
        return {}
    return {at: factor for at, name in enumerate(names) if (factor := named_dilution(name))}


def _factor(match: re.Match[str]) -> float | None:
    number = float((match["other"] or match["after"] or match["factor"]).replace(",", "."))
    if match["sign"]:
        wine = float(match["wine"])
        if not wine or (number == wine and match["sign"] != "+"):
            return None
        number = number / wine + (match["sign"] == "+")
    return number if DILUTION.is_possible(number) else None
