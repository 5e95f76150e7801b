"""The verdicts on many colours, as columns, and a view of one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, objects, repeated
from data.columnar import Columnar
from data.lab import LAB, Lab
from data.messages import Message
from data.messages.numbers import format_probability
from data.styles import STYLES, Style
from data.wording import both
from models.colour.hues import BEYOND_RANGE, colour_labels
from models.colour.style_model import ROSE
from models.colour.verdict import (
    CLEAR_OF_ROSE,
    LABELS,
    VERDICTS,
    Reason,
    Verdict,
    VerdictLabel,
)

_REASONS = tuple(
    map(
        Message,
        (
            "reason.too_light",
            "reason.colourless",
            "reason.bluish",
            "reason.far",
            "reason.no_colour",
        ),
    )
)
_MEANINGS = {
    VerdictLabel.WHITE: Message("meaning.white"),
    VerdictLabel.BLANC_DE_NOIR: Message("meaning.blanc_de_noir"),
    VerdictLabel.ROSE: Message("meaning.rose"),
    VerdictLabel.NEAR_ROSE: Message("meaning.near_rose"),
    VerdictLabel.EITHER_PALE: Message("meaning.either_pale"),
    VerdictLabel.NEEDS_SCAN: Message("meaning.needs_scan"),
    **BEYOND_RANGE,
}
_HEADLINES = {
    VerdictLabel.WHITE: Message("headline.white"),
    VerdictLabel.BLANC_DE_NOIR: Message("headline.blanc_de_noir"),
    VerdictLabel.ROSE: Message("headline.rose"),
    **{each: Message("headline.colour", colour=each) for each in BEYOND_RANGE},
}
_BORDERLINE = VERDICTS.index(Verdict.BORDERLINE)
_EITHER_PALE = LABELS.index(VerdictLabel.EITHER_PALE)
_LEANINGS, _ANSWERS = objects([*STYLES, None]), objects([False, True, None])


@dataclass(frozen=True, eq=False)
class Checks(Columnar):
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

    @cached_property
    def in_range(self) -> BoolArray:
        """Which colours have probabilities."""
        return self.reasons < 0

    @property
    def has_colour(self) -> BoolArray:
        """Which have a colour, and so a verdict."""
        return self.reasons != Reason.NO_COLOUR

    @cached_property
    def clear_of_rose(self) -> BoolArray:
        """Which colours are in range and unlikely to be a rosé."""
        return self.in_range & (self.probabilities[:, ROSE] < CLEAR_OF_ROSE)

    @property
    def at_risk(self) -> BoolArray:
        """Which colours are in range and may well be a rosé."""
        return self.in_range & (self.probabilities[:, ROSE] >= CLEAR_OF_ROSE)

    @cached_property
    def labels(self) -> IntArray:
        """Each verdict's place in `LABELS`. A far colour has its name, unless it is a slip."""
        is_pale = self.clear_of_rose & (self.verdicts == _BORDERLINE)
        labels = np.where(is_pale, _EITHER_PALE, self.verdicts)
        if not self.in_range.all():
            is_far = np.isin(self.reasons, (Reason.FAR, Reason.BLUISH)) & np.isnan(self.meant[:, 0])
            labels[is_far] = colour_labels(self.colours[is_far])
        return labels

    @cached_property
    def leanings(self) -> ObjectArray:
        """The most probable `Style`, or None out of range."""
        return _LEANINGS[np.where(self.in_range, self.probabilities.argmax(axis=1), -1)]

    @cached_property
    def published_svm(self) -> ObjectArray:
        """Whether the paper's SVM says blanc de noir. Out of range it means nothing: None."""
        return _ANSWERS[np.where(self.in_range, self.svm_decisions > 0, -1)]

    @cached_property
    def why_out_of_range(self) -> ObjectArray:
        """For each colour no message or one, with any slipped decimal point that explains it."""
        found = repeated((), len(self))
        for row in (~self.in_range).nonzero()[0].tolist():
            why, colours = _REASONS[self.reasons[row]], (self.colours[row], self.meant[row])
            for axis, typed, meant in zip(LAB, *(each.tolist() for each in colours), strict=True):
                if meant == meant and meant != typed:
                    why = both(why, Message("reason.slip", name=axis.label, meant=meant))
            found[row] = (why,)
        return found

    def __iter__(self) -> Iterator["Check"]:
        return (Check(self, row) for row in range(len(self)))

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


@dataclass(frozen=True, eq=False)
class Check:
    """One row of `Checks`, with the words in which a page or a report gives it."""

    checks: Checks
    row: int

    @property
    def colour(self) -> Lab:
        """What was checked."""
        return Lab(*self.checks.colours[self.row].tolist())

    @property
    def has_colour(self) -> bool:
        """Whether there is one. Without it, `colour` is NaN and `verdict` means nothing."""
        return bool(self.checks.has_colour[self.row])

    @property
    def verdict(self) -> Verdict:
        """The answer, as the API's code."""
        return VERDICTS[self.checks.verdicts[self.row]]

    @property
    def probabilities(self) -> dict[Style, float] | None:
        """Each style's, unless the colour is out of range."""
        chances = dict(zip(STYLES, self.checks.probabilities[self.row].tolist(), strict=True))
        return chances if self.checks.in_range[self.row] else None

    @property
    def leaning(self) -> Style | None:
        """The most probable style."""
        return self.checks.leanings[self.row]

    @property
    def published_svm(self) -> bool | None:
        """Whether the paper's SVM calls it a blanc de noir."""
        return self.checks.published_svm[self.row]

    @property
    def clear_of_rose(self) -> bool:
        """Whether it is in range, with little chance of being taken for a rosé."""
        return bool(self.checks.clear_of_rose[self.row])

    @property
    def chances(self) -> dict[str, str]:
        """The probabilities, to show under their labels."""
        found = self.probabilities or {}
        return {Verdict(style).label: format_probability(p) for style, p in found.items()}

    @property
    def label(self) -> VerdictLabel:
        """What the verdict is called."""
        return LABELS[self.checks.labels[self.row]]

    @property
    def headline(self) -> str:
        """The label as a heading."""
        return str(_HEADLINES.get(self.label, self.label.message))

    @property
    def meaning(self) -> str:
        """What the verdict means for a wine to be sold as a blanc de noir."""
        return str(_MEANINGS.get(self.label) or self.checks.why_out_of_range[self.row][0])


def _share(marked: BoolArray, among: BoolArray) -> float:
    return float(marked[among].mean()) if among.any() else 0.0
