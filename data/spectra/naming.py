"""Which of the columns beside a table's spectra name its samples."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from data.spectra.labels import label_kind
from data.spectra.statements import KEY, NAME_KEY, stated
from data.spectra.trace import Trace, numbers_of

_CIRCUMSTANCE = re.compile(
    r"(?<![a-z])(?:instrument|device|reader|ger[äa]t|serial|operator|user|analyst|bediener|plate"
    r"|platte|well|position|date|datum|time|zeit|uhrzeit|method|mode|status|comment|file)(?![a-z])",
    re.IGNORECASE,
)
_DATE_OR_SETTING = re.compile(r"\d+[./-]\d+[./-]\d+|[:=]")


def is_circumstance(heading: str, cell: str) -> bool:
    """Whether a cell tells how, where or when a sample was measured, and not what it is."""
    return bool(_CIRCUMSTANCE.search(heading) or _DATE_OR_SETTING.search(cell))


def told_apart(traces: list[Trace]) -> list[Trace]:
    """Named by as many columns as it takes for no two to share both name and replicate."""
    if len(traces) < 2:
        return traces
    keys = dict.fromkeys(key for trace in traces for key in trace.listing)
    columns = [(key[1], [trace.listing.get(key, "") for trace in traces]) for key in keys]
    replicates = [stated("replicate", trace.own) for trace in traces]
    names = [""] * len(traces)

    def kinds(*cells: Sequence[str]) -> int:
        return len(set(zip(replicates, *cells, strict=True)))

    def rank(column: tuple[str, list[str]]) -> tuple[int, ...]:
        heading, cells = column
        is_other = not NAME_KEY.fullmatch(heading)
        is_aside = is_other and is_circumstance(heading, cells[0])
        order = (-kinds(cells), len(set(cells))) if is_other else ()
        return is_other, is_aside, _are_numbers(cells), *order

    for heading, cells in sorted(filter(_may_name, columns), key=rank):
        is_weak = is_circumstance(heading, cells[0]) or _are_numbers(cells)
        if any(names):
            # What differs in every row, as a well or a time does, would part true replicates.
            helps = kinds(names, cells) > kinds(names)
            helps &= not is_weak or len(set(cells)) < len(cells)
        else:
            helps = bool(NAME_KEY.fullmatch(heading)) or not is_weak or kinds(cells) > kinds()
        if helps:
            prefix = heading if _are_numbers(cells) and any(names) else ""
            names = [
                " ".join(filter(None, [name, cell and prefix, cell]))
                for name, cell in zip(names, cells, strict=True)
            ]
    return [
        replace(trace, name=name, listed=True) if name else trace
        for trace, name in zip(traces, names, strict=True)
    ]


def _may_name(column: tuple[str, list[str]]) -> bool:
    heading, cells = column
    if KEY.fullmatch(heading):
        return NAME_KEY.fullmatch(heading) is not None
    different = set(cells)
    return len(different) > 1 and not all(len(cell) > 1 and label_kind(cell) for cell in different)


def _are_numbers(cells: list[str]) -> bool:
    return bool(np.isfinite(numbers_of([cell for cell in cells if cell])).all())
