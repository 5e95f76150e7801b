"""What a file's words say its numbers are."""

import re
from functools import lru_cache

from data.messages import Coded


class Content(Coded):
    """What a label can name."""

    REFLECTANCE = "reflectance"
    FLUORESCENCE = "fluorescence"
    OTHER = "other"
    MILLI_ABSORBANCE = "milli_absorbance"
    ABSORBANCE = "absorbance"
    PERCENT = "percent"
    TRANSMITTANCE = "transmittance"
    COUNTS = "counts"


USABLE = (
    Content.MILLI_ABSORBANCE,
    Content.ABSORBANCE,
    Content.PERCENT,
    Content.TRANSMITTANCE,
)

_TRANSMITTANCE = r"transmi(?:t+an[cz][eai]a?|s+i[oó]n(?:sgrad)?)|trans|透[過过射光]率"
# In order of precedence: "Absorbance (a.u.)" is absorbance, and "Intensity (a.u.)" is not.
_WORDS = {
    Content.REFLECTANCE: r"r[eé]fle(?:ct|x|kt)(?:anc[ei]a?|anz|ion|ivity)|refl|remission"
    r"|(?<!\d)% ?R|R ?[(\[]?%|kubelka|F\(R\)|K/S|log ?\(?1/R|反射率",
    Content.FLUORESCENCE: r"fluores[cz]en\w*|emission|excitation|\w*luminescence|RFU|[蛍荧]光",
    Content.OTHER: r"derivative|absorptance|absorption ?[(\[]?%|% ?abs\w*|coefficient|molar|epsilon"
    r"|mdeg|dichroism|normali[sz]ed|logarithm|log ?\(?(?:A|abs|e|ε)",
    Content.MILLI_ABSORBANCE: r"mAU|mAbs|mOD",
    Content.ABSORBANCE: r"abs|a[bs]sorban[cz]\w*|absorption|extin[ck]tion|O\.?D"
    r"|optical density|吸光度",
    Content.PERCENT: rf"(?<!\d)% ?T|T ?[(\[]?%|(?:%|percent) ?(?:{_TRANSMITTANCE})"
    rf"|(?:{_TRANSMITTANCE})[ _]?(?:in )?[(\[]? ?(?:%|percent|pct)",
    Content.TRANSMITTANCE: _TRANSMITTANCE,
    Content.COUNTS: r"counts?|cps|intensit(?:y|ät)|scope|energy|single ?beam|(?:ir)?radiance|%E",
}
_PATTERNS = {
    kind: re.compile(rf"(?<![a-zà-ÿ])(?:{words})(?![a-zà-ÿ])", re.IGNORECASE)
    for kind, words in _WORDS.items()
}
_SYMBOLS = dict.fromkeys(["A", "AU", "E", "EXT", "DO"], Content.ABSORBANCE) | {
    "T": Content.TRANSMITTANCE,
    "%": Content.PERCENT,
    "R": Content.REFLECTANCE,
    "INT": Content.COUNTS,
    "EGY": Content.COUNTS,
}
_SYMBOL = re.compile(r"^[(\[]?(\w{1,3}|%)\.?[)\]]?$|[(\[](AU?|T|%)[)\]]")
_MODE = re.compile(
    r"^\W*(?:y[ _-]?(?:units?|axis|mode|label|type)(?: units?| mode)?|quantity|technique"
    r"|ordinate(?: mode| type)?"
    r"|(?:photometric|measur\w+|data|scan|spectrum|read|processing) (?:mode|type|value)|mode|units?"
    r"|mess(?:modus|art|größe)|測光モード|縦軸)(?![a-z])[\s:=]*(.+)|^#GR\n.*\n(.+)",
    re.IGNORECASE | re.MULTILINE,
)
_NO_HINT = re.compile(
    r"^.*\b(?:off|no|none|false|disabled|changed|count|energy|lamp)\b.*$", re.I | re.MULTILINE
)
# Avantes tells the mode by the extension alone.
_EXTENSIONS = {
    ".ttt": Content.PERCENT,
    ".tat": Content.ABSORBANCE,
    ".trt": Content.COUNTS,
}
_UNITS_LEFT = re.compile(r"[(\[][\s%]*(?:a\.?u\.?|[AT-])?\s*[)\]]|^-$", re.IGNORECASE)


@lru_cache(maxsize=256)  # A day's files repeat a few labels.
def named_kind(text: str) -> Content | None:
    """The kind that a word in this text names."""
    return next((kind for kind, words in _PATTERNS.items() if words.search(text)), None)


def label_kind(label: str) -> Content | None:
    """The kind that a heading names, by a word or by a symbol such as `A`."""
    if kind := named_kind(label):
        percent = kind is Content.TRANSMITTANCE and "%" in label
        return Content.PERCENT if percent else kind
    symbol = _SYMBOL.search(label.strip())
    return _SYMBOLS.get((symbol[1] or symbol[2]).upper()) if symbol else None


def stated_kind(text: str) -> Content | None:
    """The kind that lines such as `YUNITS ABSORBANCE` or `Mode: %T` state, if they agree."""
    kinds = [label_kind(keyed or unit) for keyed, unit in _MODE.findall(text)]
    return _agreed({kind for kind in kinds if kind})


def hinted_kind(text: str, file_name: str) -> Content | None:
    """The kind that a title or a file's name mentions, if they agree. It is weak evidence."""
    lines = [*_NO_HINT.sub("", text).splitlines(), file_name]
    kinds = [*map(named_kind, lines), _EXTENSIONS.get(file_name[-4:].casefold())]
    found = {kind for kind in kinds if kind} - {Content.OTHER}
    return _agreed(found - {Content.COUNTS} or found)


def without_label(heading: str) -> str:
    """What is left of a heading as a sample's name: `Tank 4` of `Tank 4 (Abs)`."""
    heading = heading.replace("（", "(").replace("）", ")")
    kind = label_kind(heading)
    if kind is None:
        return "" if _UNITS_LEFT.fullmatch(heading) else heading
    before, *after = (
        _PATTERNS[kind].split(heading) if named_kind(heading) else [_SYMBOL.sub("", heading)]
    )
    if after and re.fullmatch(r"\d+ ?mm\s*", before):  # NanoDrop's "10mm Absorbance".
        before = ""
    rest = _UNITS_LEFT.sub("", " ".join([before, *after]))
    rest = " ".join(rest.split()).strip(" _-.,:;/%([])")
    return "" if label_kind(rest) else heading if rest.isdigit() and len(rest) < 3 else rest


def _agreed(kinds: set[Content]) -> Content | None:
    """The one kind meant. Fluorescence is given as intensity, and percent is transmittance."""
    for foreign in (Content.FLUORESCENCE, Content.REFLECTANCE):
        if (
            foreign in kinds
            and Content.ABSORBANCE not in kinds
            and Content.TRANSMITTANCE not in kinds
        ):
            return foreign
    if kinds == {Content.PERCENT, Content.TRANSMITTANCE}:
        return Content.PERCENT
    return next(iter(kinds)) if len(kinds) == 1 else None
