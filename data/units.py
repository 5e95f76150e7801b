"""Units as headers spell them, and the factors between them."""

import re
import unicodedata

_MASSES = {"kg": 1e3, "g": 1.0, "mg": 1e-3, "μg": 1e-6, "ug": 1e-6}
_VOLUMES = {"l": 1.0, "dm3": 1.0, "ml": 1e-3, "cm3": 1e-3, "cc": 1e-3, "m3": 1e3, "hl": 1e2}
_VOLUMES |= {"dl": 0.1, "100ml": 0.1}
_BY_VOLUME = ["%", "%vol", "vol%", "%v/v", "v/v%", "%abv", "abv", "%byvolume", "percent", "pct"]

# Each spelling's kind, and its size in that kind's first unit.
_UNITS: dict[str, tuple[str, float]] = {
    **{
        f"{mass}{per}{volume}{power}": ("concentration", grams / litres)
        for mass, grams in _MASSES.items()
        for volume, litres in _VOLUMES.items()
        for per, power in (("/", ""), ("", "-1"), ("per", ""), ("", ""))
    },
    "ppm": ("concentration", 1e-3),
    **dict.fromkeys(_BY_VOLUME, ("share", 1.0)),
    **dict.fromkeys(["", "-", "1", "au", "none", "unitless", "ratio"], ("none", 1.0)),
    **{name: (name, 1.0) for name in ("meq/l", "mmol/l", "mol/l", "brix", "oe", "proof", "%w/w")},
}


def is_unit(text: str) -> bool:
    """Whether the text is a unit and no more."""
    return _spelling(text) in _UNITS


def conversion(given: str, wanted: str) -> float | None:
    """The factor from one unit to another, or None where there is none.

    What follows a unit, as in `g/L as tartaric acid`, changes its meaning, so it must be wanted.
    A measurement without a unit takes any remark that is no unit, such as `L* (D65)`.
    """
    (unit, basis), (wanted_unit, wanted_basis) = _split(given), _split(wanted)
    if _spelling(given) in ("", "-", _spelling(wanted)):
        return 1.0
    (kind, size), (wanted_kind, wanted_size) = _UNITS[unit], _UNITS[wanted_unit]
    if kind != wanted_kind or (wanted and basis not in wanted_basis):
        return None
    return size / wanted_size


def _split(text: str) -> tuple[str, str]:
    """The longest unit that the text starts with, and the rest."""
    words = text.replace(",", " ").split()[:8]
    size = max(n for n in range(len(words) + 1) if is_unit("".join(words[:n])))
    rest = [word for word in words[size:] if word.casefold() not in ("as", "of", "in")]
    return _spelling("".join(words[:size])), _spelling("".join(rest))


def _spelling(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("−", "-")
    return re.sub(r"[\s._·^°()\[\]]|(?<=vol)\.?-", "", plain)
