"""Units as headings and cells spell them, such as `g H2SO4/L` or `% vol. à 20 °C`."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from data.messages import Coded


class Basis(Coded):
    """What an amount is expressed as. It is `OPEN` where a heading's name leaves that in doubt."""

    TARTARIC = "tartaric"
    ACETIC = "acetic"
    SULPHURIC = "sulphuric"
    POTASSIUM_SULPHATE = "K2SO4"
    SODIUM_CHLORIDE = "NaCl"
    ION = "ion"
    ION_IN_A_UNIT = "ion_in_a_unit"  # A bare `sulfate` is our salt, unless its cell has a unit.
    RELATIVE = "relative"
    AT_60_F = "60F"
    OPEN = "open"


class Unit(NamedTuple):
    """`size` is in the first unit of its `kind`. `remark` is whatever else the text said."""

    kind: str = ""
    size: float = 1.0
    basis: Basis | None = None
    remark: str = ""


CONCENTRATION, BY_VOLUME, PERCENT, EQUIVALENTS, VOLUME = "g/l", "%vol", "%", "meq/l", "l"

_MASSES = {"kg": 1e3, "g": 1.0, "gr": 1.0, "mg": 1e-3, "μg": 1e-6, "ug": 1e-6}
_VOLUMES = {"l": 1.0, "dm3": 1.0, "ml": 1e-3, "cm3": 1e-3, "cc": 1e-3, "m3": 1e3, "hl": 1e2}
_VOLUMES |= {"dl": 0.1, "100ml": 0.1, "liter": 1.0, "litre": 1.0}
_VESSELS = dict.fromkeys(["l", "liter", "liters", "litre", "litres", "litros", "litri"], 1.0)
_VESSELS |= {"hl": 100.0, "m3": 1000.0, "usgal": 3.785411784}
_UNITS: dict[str, Unit] = {
    **{
        f"{mass}{per}{volume}{power}": Unit(CONCENTRATION, grams / litres)
        for mass, grams in _MASSES.items()
        for volume, litres in _VOLUMES.items()
        for per, power in (("/", ""), ("", "-1"), ("per", ""), ("", ""))
    },
    **{name: Unit(VOLUME, litres) for name, litres in _VESSELS.items()},
    "mm": Unit("mm"),
    "cm": Unit("mm", 10),
    "ppm": Unit(CONCENTRATION, 1e-3),
    "%w/v": Unit(CONCENTRATION, 10),
    **dict.fromkeys(["%", "percent", "pct"], Unit(PERCENT)),
    **dict.fromkeys(
        ["%vol", "vol%", "%v/v", "v/v%", "%vol/vol", "%abv", "abv", "%byvolume", "ml/100ml"],
        Unit(BY_VOLUME),
    ),
    **dict.fromkeys(["meq/l", "me/l", "mval/l", "meql-1", "meq/dm3"], Unit(EQUIVALENTS)),
    **dict.fromkeys(["", "-", "1", "au", "none", "unitless", "ratio"], Unit()),
    **{name: Unit(name) for name in ("mmol/l", "mol/l", "brix", "oe", "proof", "%w/w")},
}

_ACID = r"(?:(?:acid[eo]?|ac|a)\b\W*)?(?:{})(?: acid)?"
_BASES = {
    Basis.TARTARIC: _ACID.format(r"tarta?ri(?:c|co|que)|weinsa?e?ure|ws|h2t|th2|c4h6o6"),
    Basis.ACETIC: _ACID.format(r"aceti(?:c|co|que)|essigsa?e?ure|es|ch3cooh|acoh|hac|ach"),
    Basis.SULPHURIC: _ACID.format(r"sul(?:ph|f)uri(?:c|co|que)|solforico|schwefelsa?e?ure|h2so4"),
    Basis.POTASSIUM_SULPHATE: r"k2so4|(?:potassium |kalium)sul(?:ph|f)ate?"
    r"|s[uo]lfat[eo] (?:d[ei] )?potas+i\w+",
    Basis.SODIUM_CHLORIDE: r"nacl|(?:sodium |natrium)chloride?|ch?lorur[eo] (?:d[ei] )?sodi\w+",
    Basis.ION: r"(?:(?:so4|cl|sul(?:ph|f)ate?|chloride?)(?: ?2?-)? ?)?ion(?:en|s|e)?"
    r"|so4(?: ?2-)?|cl-?|sul(?:ph|f)ate?|chloride?",
    Basis.RELATIVE: r"d? ?20 ?°? ?c? ?/ ?20(?: ?°? ?c)?|rel(?:ativ[ea]?)?",
    Basis.AT_60_F: r"60 ?°? ?f",
}
_LEAD = r"(?:\b(?:as|of|in|at|als|bei|en|de|di|d'|a|como|come|eq|ber|berechnet|ex?pr\w*)\b\W*)*"
_BASIS_PATTERNS = {
    basis: re.compile(rf"{_LEAD}(?<![^\W_])(?:{words})(?![^\W_])")
    for basis, words in _BASES.items()
}
# These change nothing: the usual conditions, a titration's end point, and the method.
_USUAL = re.compile(
    rf"{_LEAD}(?<![^\W_])(?:20 ?[°o]? ?c|68 ?°? ?f|d65/?(?:10 ?°?)?|10 ?(?:°|deg)|ph ?[78][.,]?\d?"
    r"|so2|wert|value|ftir|nir|enzym\w*|titr\w*|oiv-ma-[\w-]+|glu\w* ?[+/] ?fru\w*)"
    r"(?![^\W_])"
)


@lru_cache(maxsize=1024)
def read_unit(text: str) -> Unit:
    """What the text after a measurement's name, or after a value, says of the numbers."""
    plain, basis = _plain(text[:120]), None
    for each, pattern in _BASIS_PATTERNS.items():
        if basis is None and pattern.search(plain):
            basis, plain = each, pattern.sub(" ", plain, 1)
    words = re.sub(
        r"[,;:*@()\[\]]|(?<!\S)-(?!1)|\b(?:in|en)\b", " ", _USUAL.sub(" ", plain)
    ).split()
    size = max(n for n in range(min(len(words), 8) + 1) if _spelling(words[:n]) in _UNITS)
    return _UNITS[_spelling(words[:size])]._replace(basis=basis, remark=_spelling(words[size:]))


def is_unit(text: str) -> bool:
    """Whether the text is a unit, with any basis, and no more."""
    return not read_unit(text).remark


def mentions(basis: Basis, text: str) -> bool:
    """Whether a text names this basis among other words."""
    return re.search(rf"\b(?:{_BASES[basis]})\b", _plain(text[:10_000])) is not None


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).casefold().replace("_", " ")
    plain = "".join(c for c in plain if not unicodedata.combining(c)).replace("−", "-")
    return re.sub(r"(?<=\d)(?=(?:c|f)\b)|(?<=\bg)(?=h2so4)|(?<=\bmg)(?=k2so4|nacl)", " ", plain)


def _spelling(words: list[str]) -> str:
    return re.sub(r"(?<=vol)\.?-|[.·^°]", "", "".join(words)).strip("/")
