"""The answer for a table of wines."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from dash.development.base_component import Component

from components.blocks import card, figures, note
from components.cultivar.words import counted, only_among
from components.table import Column, table
from models.cultivar.identifier import CONFIDENCE
from models.cultivar.model import CultivarModel

_UNLIKE, _UNDECIDED = "Unlike any", "Undecided"


class Identified(Protocol):
    """One wine of a reply."""

    name: str
    cultivar: str | None
    probabilities: dict[str, float] | None
    next_assay: str | None
    spoke_for: list[str]
    warnings: list[str]


def batch(model: CultivarModel, wines: Sequence[Identified], source: str) -> list[Component]:
    """Counts by cultivar, and a row a wine. A long table shows its start, and saves whole."""
    labels = {each.key: each.label for each in model.measurements}
    chances = [Column(f"{name} (%)", 1) for name in model.classes]
    columns = [Column("Wine"), Column("Cultivar"), *chances]
    columns += [Column("Spoke for it"), Column("What next")]
    rows = [
        [
            wine.name,
            f"{_UNDECIDED}, leaning to {wine.cultivar}" if _is_undecided(wine) else _outcome(wine),
            *(
                _percent(wine.probabilities[name]) if wine.probabilities else None
                for name in model.classes
            ),
            ", ".join(labels[key] for key in wine.spoke_for),
            f"Measure {labels[wine.next_assay]}"
            if wine.next_assay
            else " ".join(wine.warnings) or "Stop",
        ]
        for wine in wines
    ]
    counts = Counter(map(_outcome, wines))
    tally = figures({name: f"{count:,}" for name, count in counts.most_common()})
    return [
        card(tally, note(only_among(model)), title=f"{counted(len(wines), 'wine')} in {source}"),
        table("Each wine", columns, rows),
    ]


def _outcome(wine: Identified) -> str:
    return _UNDECIDED if _is_undecided(wine) else wine.cultivar or _UNLIKE


def _is_undecided(wine: Identified) -> bool:
    if wine.probabilities is None:
        return False
    return wine.next_assay is not None or max(wine.probabilities.values()) < CONFIDENCE


def _percent(probability: float) -> float:
    """Rounding must not make a certainty."""
    return min(round(100 * probability, 1), 99.9)
