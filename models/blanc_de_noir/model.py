"""The verdict rule, over the style model, the colour range and the paper's SVM."""

from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.dataset import Dataset
from data.lab import Lab
from data.styles import STYLES, Style
from models.blanc_de_noir.style_model import ROSE, ColourRange, StyleModel
from models.blanc_de_noir.svm import GaussianSvm
from models.blanc_de_noir.verdict import CLEAR_OF_ROSE, FIRM, Check, Verdict

PERCENTILES = (5, 25, 50, 75, 95)
_SVM_SIDE = np.array([[1.0 if style is Style.BLANC_DE_NOIR else -1.0] for style in STYLES])


def firmness(probabilities: FloatArray, decisions: FloatArray) -> FloatArray:
    """At least 0 where a style is probable enough and the SVM agrees with it: (3, n).

    The factor brings the two to a like scale, without which their outlines come out jagged.
    """
    return np.minimum(10 * (probabilities - FIRM), _SVM_SIDE * decisions)


@dataclass(frozen=True, eq=False)
class ColourModel:
    """`percentiles` is (style, `PERCENTILES`, coordinate); `counts` is the wines of each style."""

    styles: StyleModel
    range: ColourRange
    svm: GaussianSvm
    percentiles: FloatArray
    counts: tuple[int, ...]

    def check(self, colour: Lab) -> Check:
        """The verdict on one colour."""
        return self.check_all(np.array([colour], dtype=float))[0]

    def check_all(self, colours: FloatArray) -> list[Check]:
        """The verdict on each of (n, 3) colours."""
        probabilities, decisions = self.styles.probabilities(colours), self.svm.decision(colours)
        columns = (self.range.margins(colours).T, probabilities.T, decisions)
        firm = (firmness(probabilities, decisions) >= 0).T.tolist()
        return [
            Check(Lab(*colour), Verdict.OUT_OF_RANGE, None, decision, self.range.reason(margins))
            if min(margins) < 0
            else Check(
                Lab(*colour),
                Verdict(STYLES[is_firm.index(True)]) if any(is_firm) else Verdict.BORDERLINE,
                dict(zip(STYLES, chances, strict=True)),
                decision,
            )
            for colour, margins, chances, decision, is_firm in zip(
                colours.tolist(), *(column.tolist() for column in columns), firm, strict=True
            )
        ]

    def clear_of_rose(self, colours: FloatArray) -> BoolArray:
        """Which of (n, 3) colours are in range and unlikely to be a rosé."""
        rose = self.styles.probabilities(colours)[ROSE]
        return (rose < CLEAR_OF_ROSE) & (self.range.margins(colours).min(axis=0) >= 0)

    def typical(self, style: Style) -> Lab:
        """A style's median colour."""
        return Lab(*self.percentiles[STYLES.index(style), PERCENTILES.index(50)].tolist())

    def probe(self, values: FloatArray) -> FloatArray:
        """The probabilities, range margins and decision values of (n, 3) colours."""
        parts = self.styles.probabilities, self.range.margins, self.svm.decision
        return np.vstack([part(values) for part in parts])

    def assess(self, wines: Dataset) -> dict[str, float]:
        """The shares of `verdict_shares` on labelled wines."""
        return verdict_shares(self.check_all(wines.values), list(wines.labels))


def verdict_shares(checks: list[Check], styles: list[str]) -> dict[str, float]:
    """The share of firm verdicts, and the shares of those and of the SVM's answers that are wrong.

    `firm_wrong` counts errors on the SVM's question, blanc de noir or not. `firm_wrong_style` also
    counts a white wine called a rosé, and the reverse.
    """
    truth = np.array(styles)
    verdicts = np.array([check.verdict for check in checks])
    firm = np.isin(verdicts, STYLES)
    is_blanc = truth == Style.BLANC_DE_NOIR
    wrong = (verdicts == Style.BLANC_DE_NOIR) != is_blanc
    return {
        "firm": float(firm.mean()),
        "firm_wrong": float((firm & wrong).sum() / max(firm.sum(), 1)),
        "firm_wrong_style": float((firm & (verdicts != truth)).sum() / max(firm.sum(), 1)),
        "svm_wrong": float(np.mean([check.svm_decision > 0 for check in checks] != is_blanc)),
    }
