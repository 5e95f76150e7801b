"""A confusion matrix: the truth in rows, and a model's answers in columns."""

from collections.abc import Sequence

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.figure import ACCENT
from data.messages.numbers import format_number


def confusion_matrix(
    names: Sequence[str], counts: np.ndarray, caption: str, colour: str = ACCENT
) -> Component:
    """Counts of shape (k, k). Right answers are tinted with `colour`, and wrong ones outlined."""

    def cell(truth: int, answer: int) -> Component:
        count = round(float(counts[truth, answer]))
        kind = "right" if truth == answer else "wrong"
        return html.Td(format_number(count, 0), className=kind if count else None)

    heading = html.Tr([html.Td(), *(html.Th(name, scope="col") for name in names)])
    rows = [
        html.Tr([html.Th(name, scope="row"), *(cell(truth, at) for at in range(len(names)))])
        for truth, name in enumerate(names)
    ]
    parts = [html.Caption(caption), html.Tbody([heading, *rows])]
    return html.Table(parts, className="confusion", style={"--colour": colour})
