"""A user's names for a figure: short enough to leave room for the data, and still told apart."""

import re
from collections import Counter
from collections.abc import Sequence

_LONGEST = 22


def short_names(names: Sequence[str]) -> list[str]:
    """Long names lose their middle. If some then look alike, they lose their commonest words."""
    cut = list(map(_cut, names))
    if len(set(cut)) == len(set(names)):
        return cut
    worded = [re.split(r"[\s_]+", name) for name in names]
    counts = Counter(word for words in worded for word in set(words))
    return [_cut(_rarest(words, counts)) for words in worded]


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST else f"{name[: _LONGEST - 7]}…{name[-6:]}"


def _rarest(words: list[str], counts: Counter[str]) -> str:
    """The rarest of the words, and as many more as fit."""
    left, text = words.copy(), " ".join(words)
    for place in sorted(range(len(words)), key=lambda at: counts[words[at]])[:0:-1]:
        if len(text) > _LONGEST:
            left[place] = "…"
            text = re.sub(r"( ?… ?)+", "…", " ".join(left))
    return text
