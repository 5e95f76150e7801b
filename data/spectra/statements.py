"""What a file's text and a sample's name say about the sample: path length, replicate and style."""

import posixpath
import re
from collections.abc import Collection

from data.names import tidy
from data.numbers import parse_number
from data.spectra.dilution import KEY_WORDS as DILUTION_WORDS
from data.spectra.scan import PATH

_KEYS = {
    "name": r"(?:sample|wine|proben?|wein|spectrum)(?:[ _]?(?:name|id|no|nr))?"
    r"|name|title|id#?|試料名",
    "path": r"(?:(?:optical|light|cell|cuvette)[ _])?path(?:[ _]?length)?|cell[ _]length"
    r"|cuvette(?: size)?|schichtdicke|k(?:ü|ue)vette|trajet optique|セル長|光路長",
    "dilution": DILUTION_WORDS,
    "group": r"replicate[ _]group",
    "replicate": r"rep(?:l|licate|likat|eat|etition)?(?:[ _](?:no|nr|number))?|wiederholung|wdh",
    "style": r"(?:wine[ _])?style|stil|weinart",
}
KEY = re.compile(rf"\W*(?:{'|'.join(_KEYS.values())})(?:[ _]?[(\[]?[mc]m[)\]]?)?\W*", re.IGNORECASE)
"""A whole cell that announces one of these facts."""
NAME_KEY = re.compile(rf"\W*(?:{_KEYS['name']})\W*", re.IGNORECASE)

_FLAGS = re.IGNORECASE | re.MULTILINE
_STATED = {
    fact: re.compile(rf"^\W*?(?:{words})[^\w\n:=]{{0,4}}[:=] *(\S.*)", _FLAGS)
    for fact, words in _KEYS.items()
}
_STATED_PATH = re.compile(
    rf"(?<![a-z])(?:{_KEYS['path']})[ _:=(\[]*(?:in )?([mc]m)?[ )\]:=]*"
    r"(\d+(?:[.,]\d+)?) ?([mc]m\b|$)",
    _FLAGS,
)
# "10mM" is a concentration, and "0_5mm" is how a file's name writes 0.5.
_NAMED_PATH = re.compile(r"(?<![\d.,])(0[_p-]\d|\d+(?:[.,]\d+)?)[ _-]?(mm|cm|MM|CM)(?![a-z])")
_NAMED_PATH_APART = re.compile(rf"[ _/-]*\(?{_NAMED_PATH.pattern}\)?")
_SIMULATED = re.compile(
    r"^[^\w\n]*(?:title[^\w\n]+)?simulated(?: spectrum| spectra| data|[^\w\n]+yes)?[^\w\n]*$",
    _FLAGS,
)
_OTHER_LENGTH = re.compile(r"slit|spalt|width|height|beam|apert|diamet|sphere", re.IGNORECASE)
_LENGTH_LINE = re.compile(r"^([^\n:=]+)[:=] *(\d+(?:[.,]\d+)? ?(?:mm|cm|MM|CM))$", re.MULTILINE)
_OTHER_PART = re.compile(
    r"distan|focal|focus|offset|position|spot|fib(?:re|er)|mask|iris|port\b|gap|filter|lens|stage"
    r"|\b[xyzø]\b|radius|area|blende|breite|h[öo]he|abstand|durchmesser|strahl|fente|faisceau"
    r"|largeur|hauteur|ouverture|diam|rendija|ancho|altura|fenditura|スリット|幅|径",
    re.IGNORECASE,
)
_CUVETTES_MM = (0.1, 0.2, 0.5, 1, 2, 4, 5, 10, 20, 25, 40, 50, 100)
_MARKER = re.compile(
    r"[\s_./(-]*(?<![^\W\d_])(?:rep|repl|replicate|replikat|repeat|wdh)[\s_.#-]*\d{1,3}(?![^\W_])\)?",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"(.*[^\s_.(#-])[\s_.(#-]+\d{1,3}\)?([\s_-]+[\d.,]+ ?[mc]m)?", re.IGNORECASE)


def stated(fact: str, text: str) -> str:
    """The value of the first line like `Replicate: 2`, or nothing."""
    match = _STATED[fact].search(text)
    return match[1].strip() if match else ""


def says_simulated(text: str) -> bool:
    """Whether a whole line is like `Simulated data` or `Simulated: yes`. A name is no such line."""
    return _SIMULATED.search(text) is not None


def stated_paths(text: str) -> set[float | None]:
    """The path lengths in mm that lines like `Path length: 1 cm` give. None is an unclear one."""
    paths: set[float | None] = set()
    for before, value, after in _STATED_PATH.findall(text):
        unit, length = (after or before).casefold(), parse_number(value)
        mm = length * 10 if unit == "cm" else length
        # Without a unit 1 may be mm or cm, but nobody puts wine in a 10 cm cuvette.
        paths.add(mm if (unit or mm == 10) and PATH.bounds[0] <= mm <= PATH.bounds[1] else None)
    return paths


def unexplained_paths(text: str) -> dict[float, str]:
    """Each cuvette's length that is the whole value of a key that we don't know, with its line."""
    return {
        mm: line[0]
        for line in _LENGTH_LINE.finditer(text)
        if not _OTHER_PART.search(line[1]) and (mm := named_path(f"{line[2]} {line[1]}"))
    }


def named_path(name: str) -> float | None:
    """The path length in a name like `tank4_1mm`, if it is that of a real cuvette."""
    if _OTHER_LENGTH.search(name):
        return None
    for value, unit in reversed(_NAMED_PATH.findall(name)):
        mm = parse_number(re.sub("[_p-]", ".", value)) * (10 if unit.casefold() == "cm" else 1)
        if mm in _CUVETTES_MM:
            return mm
    return None


def without_path(name: str) -> str:
    """`tank4` for `tank4_1mm`."""
    return _NAMED_PATH_APART.sub("", name).strip(" _-/") if named_path(name) else name


def file_stem(file_name: str) -> str:
    """A file's name as a sample's, with any folders but without what the export added."""
    return tidy(posixpath.splitext(file_name)[0]) or file_name


def is_only_marker(name: str) -> bool:
    """Whether a name is like `rep1`, which says nothing of the wine."""
    return _MARKER.fullmatch(name) is not None


def marked_group(name: str) -> str:
    """`tank4` for `tank4_rep1`, and nothing for a name without such a marker."""
    rest, found = _MARKER.subn("", name)
    return rest.strip(" _./-") if found else ""


def marked_groups(names: Collection[str]) -> list[str]:
    """`marked_group`, for a column. Most have no marker at all, which is quickly seen."""
    text = "\n".join(names).casefold()
    return list(map(marked_group, names)) if "rep" in text or "wdh" in text else [""] * len(names)


def suffix_group(name: str) -> str:
    """`tank4` for `tank4_1`. Only a person can say whether such names are one wine."""
    match = _SUFFIX.fullmatch(name)
    return match[1] + (match[2] or "") if match else ""
