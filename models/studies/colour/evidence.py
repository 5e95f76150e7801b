"""How far our own verdict can be trusted: its calibration, and what being firm costs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.arrays import BoolArray, FloatArray
from data.styles import STYLES, Style
from models.colour.checks import Checks
from models.studies.colour.results import VerdictEvidence


def verdict_evidence(checks: Checks, styles: NDArray[Any]) -> VerdictEvidence:
    """From cross-validated checks and the true styles. A wine out of range is never firm."""
    chances, decisions, truth = (
        column[checks.in_range] for column in (checks.probabilities, checks.svm_decisions, styles)
    )
    is_blanc = truth == Style.BLANC_DE_NOIR
    agree = (chances.argmax(axis=1) == STYLES.index(Style.BLANC_DE_NOIR)) == (decisions > 0)
    wrong = (decisions > 0) != is_blanc
    shares = checks.shares(styles)
    return VerdictEvidence(
        firm=shares["firm"],
        firm_wrong=shares["firm_wrong"],
        svm_wrong=shares["svm_wrong"],
        calibration=_calibration(chances.ravel(), (truth[:, None] == STYLES).ravel()),
        by_probability=_trade_off(chances.max(axis=1)[agree], wrong[agree], len(styles)),
        by_margin=_trade_off(abs(decisions), wrong, len(styles)),
    )


def _calibration(chances: FloatArray, came_true: BoolArray) -> FloatArray:
    tenth = np.minimum(10 * chances, 9).astype(int)
    bins = [tenth == each for each in np.unique(tenth)]
    return np.array([[chances[b].mean(), came_true[b].mean(), b.sum()] for b in bins])


def _trade_off(confidence: FloatArray, wrong: BoolArray, total: int) -> FloatArray:
    """Calling ever more of the most confident answers firm: the share firm, and its error."""
    errors = np.cumsum(wrong[np.argsort(-confidence, kind="stable")])
    counts = np.unique(np.linspace(len(errors) / 4, len(errors), 60).astype(int).clip(min=1))
    return np.column_stack([counts / total, errors[counts - 1] / counts])
