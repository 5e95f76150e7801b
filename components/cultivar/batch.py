"""The answer for a table of wines."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from dash.development.base_component import Component

from components.blocks import card, figures
from components.cultivar.words import counted
from components.table import Column, table
from models.cultivar.model import CultivarModel

_UNLIKE = "Unlike any"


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
            wine.cultivar or _UNLIKE,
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
    counts = Counter(wine.cultivar or _UNLIKE for wine in wines)
    tally = figures({name: f"{count:,}" for name, count in counts.most_common()})
    return [
        card(tally, title=f"{counted(len(wines), 'wine')} in {source}"),
        table("Each wine", columns, rows),
    ]


def _percent(probability: float) -> float:
    """Rounding must not make a certainty."""
    return min(round(100 * probability, 1), 99.9)
