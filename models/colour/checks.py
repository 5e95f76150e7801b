"""The verdicts on many colours, as columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from data.arrays import BoolArray, FloatArray, IntArray
from data.lab import Lab
from data.styles import STYLES, Style
from models.colour.style_model import ROSE
from models.colour.verdict import CLEAR_OF_ROSE, Check, Reason, Verdict

VERDICTS = tuple(Verdict)


@dataclass(frozen=True, eq=False)
class Checks:
    """A row a colour. Iterating gives each as a `Check`.

    `verdicts` indexes `VERDICTS`. `reasons` holds a `Reason`, or −1 in range. `probabilities`,
    (n, 3), means nothing out of range. `meant`, (n, 3), is NaN unless a decimal point has slipped.
    """

    colours: FloatArray
    verdicts: IntArray
    probabilities: FloatArray
    svm_decisions: FloatArray
    reasons: IntArray
    meant: FloatArray

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The rows of all parts, in order."""
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    @property
    def in_range(self) -> BoolArray:
        """Which colours have probabilities."""
        return self.reasons < 0

    @property
    def clear_of_rose(self) -> BoolArray:
        """Which colours are in range and unlikely to be a rosé."""
        return self.in_range & (self.probabilities[:, ROSE] < CLEAR_OF_ROSE)

    def __iter__(self) -> Iterator[Check]:
        columns = (column.tolist() for column in vars(self).values())
        for colour, verdict, chances, decision, reason, meant in zip(*columns, strict=True):
            yield Check(
                Lab(*colour),
                VERDICTS[verdict],
                dict(zip(STYLES, chances, strict=True)) if reason < 0 else None,
                decision,
                None if reason < 0 else Reason(reason),
                None if meant[0] != meant[0] else Lab(*meant),
            )

    def shares(self, styles: NDArray[Any]) -> dict[str, float]:
        """How the verdicts compare with the wines' true styles.

        `firm_wrong` counts firm errors on the SVM's question, blanc de noir or not.
        `firm_wrong_style` also counts a white wine called a rosé, and the reverse.
        """
        verdicts = np.array(VERDICTS)[self.verdicts]
        firm, is_blanc = np.isin(verdicts, STYLES), styles == Style.BLANC_DE_NOIR
        return {
            "firm": float(firm.mean()),
            "firm_wrong": _share((verdicts == Style.BLANC_DE_NOIR) != is_blanc, firm),
            "firm_wrong_style": _share(verdicts != styles, firm),
            "rose_clear": _share(self.clear_of_rose, styles == Style.ROSE),
            "blanc_de_noir_clear": _share(self.clear_of_rose, is_blanc),
            "svm_wrong": float(np.mean((self.svm_decisions > 0) != is_blanc)),
        }


def _share(marked: BoolArray, among: BoolArray) -> float:
    return float(marked[among].mean()) if among.any() else 0.0
