"""What a scan is for, and what its name suggests."""

import re
from collections.abc import Collection

from data.messages import Coded


class Role(Coded):
    """Only a sample is a wine. A control is the lab's own material of known colour."""

    SAMPLE = "sample"
    BLANK = "blank"
    CONTROL = "control"


_WORDS = re.compile(r"[^\W\d_]+")
_HINTS = (
    *("blank", "blind", "leer", "baseline", "water", "wasser", "h2o", "eau"),
    *("qc", "qk", "crm", "ontrol", "ontrôl", "check"),
)
"""Every name that suggests a role holds one of these."""
_BLANK = {"blank", "blindwert", "leerwert", "leerprobe", "baseline", "water", "wasser", "eau"}
_BESIDE_A_BLANK = {"h", "o", "mm", "cm", "rep", "wdh", "dest", "distilled", "di", "qc", "cuvette"}
_BESIDE_A_BLANK |= {"start", "end", "ende", "am", "pm", "lab", "labor", "simulated", "sample"}
# A bare "control" is a trial's untreated wine.
_CONTROL = re.compile(
    r"\b(?:qc|qk|crm|quality control|qualit(?:ä|ae)tskontrolle|contr[ôo]le qualité"
    r"|kontroll(?:probe|wein|standard)|control (?:sample|standard)|check standard)\b"
)


def named_role(name: str) -> tuple[Role, bool]:
    """The role that a name suggests, and whether it leaves no doubt.

    `Blank 2` does, but `Riesling blank` may be a wine that has fallen bright.
    """
    words = _WORDS.findall(folded := name.casefold())
    if _BLANK.intersection(words) or "h2o" in folded:
        return Role.BLANK, set(words) <= _BLANK | _BESIDE_A_BLANK
    return (Role.CONTROL if _CONTROL.search(" ".join(words)) else Role.SAMPLE), True


def hinting_at_roles(names: Collection[str]) -> list[int]:
    """The rows whose names are worth a `named_role`. Most columns have none."""
    text = "\n".join(names).casefold()
    if not (hints := [each for each in _HINTS if each in text]):
        return []
    hint = re.compile("|".join(hints), re.IGNORECASE).search
    return [at for at, name in enumerate(names) if hint(name)]
