"""The views that describe a data set. Each is its answer, then figures, then tables."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer, columns
from components.graph import graph
from components.studies.explore import figures
from components.table import Column, table
from data.messages.numbers import format_number, format_percent
from models.studies.explore.describe import (
    Box,
    Components,
    correlations,
    summary,
    variance_inflation,
)
from models.studies.explore.subject import Subject

_STATISTICS = ("Mean", "SD", "Least", "25 %", "Median", "75 %", "Greatest")
_BOX_NOTE = "A box holds the middle half. Dots lie over 1.5 box lengths beyond it."


def overview(subject: Subject, index: int) -> list[Component]:
    """One measurement's spread, and the summary of all."""
    variable, column = subject.variables[index], subject.columns[index]
    box = Box.of(column)
    repeats = f" Of the rows, {subject.duplicates:,} repeat another." if subject.duplicates else ""
    rows = _summary_rows(subject)
    histogram = figures.histogram_figure(column, variable.title, variable.decimals)
    by_group = figures.group_figure(subject, column, variable)
    return [
        answer(
            f"{variable.label}: half of the wines lie between {variable.format(box.q1)} and "
            f"{variable.format(box.q3)} {variable.unit}",
            f"There are {len(column):,} {subject.name}, and {len(box.outliers):,} lie far outside "
            f"that range.{repeats}",
        ),
        columns(
            graph("explore-histogram", "Histogram and density", histogram, note=_BOX_NOTE),
            graph("explore-groups", f"By {subject.grouping.label}", by_group),
            least_rem=24,
        ),
        table("Summary", ["Measurement", *(Column(name, 2) for name in _STATISTICS)], rows),
    ]


def shapes(subject: Subject) -> list[Component]:
    """Every measurement's histogram and box."""
    measurements = subject.wines.measurements
    outliers = [len(Box.of(column).outliers) for column in subject.wines.values.T]
    most = int(np.argmax(outliers))
    graphs = [
        graph(
            f"explore-shape-{each.key}",
            each.label,
            figures.histogram_figure(column, each.title, each.decimals),
            height_rem=13,
        )
        for each, column in zip(measurements, subject.wines.values.T, strict=True)
    ]
    return [
        answer(f"{measurements[most].label} has the most outliers: {outliers[most]}", _BOX_NOTE),
        columns(*graphs, least_rem=18),
    ]


def relations(subject: Subject) -> list[Component]:
    """Correlations and variance inflation."""
    labels = [each.label for each in subject.variables]
    matrix = correlations(subject.columns.T)
    pairs = sorted(combinations(range(len(labels)), 2), key=lambda pair: -abs(matrix[pair]))
    first, second = pairs[0]
    details = [f"Their correlation is {format_number(matrix[first, second], 2)}."]
    if subject.scored:
        closest = np.abs(matrix[-1, :-1]).argmax()
        r = format_number(matrix[-1, closest], 2)
        details.append(f"{labels[closest]} follows the score most closely ({r}).")
    inflation = variance_inflation(subject.wines.values)
    return [
        answer(f"The closest pair: {labels[first]} and {labels[second]}", " ".join(details)),
        graph(
            "explore-correlations",
            "Pearson's correlation",
            figures.correlation_figure(labels, matrix),
            height_rem=8 + 1.9 * len(labels),
        ),
        columns(
            table(
                "Strongest correlations",
                ["Pair", Column("r", 2)],
                [
                    [f"{labels[i]} and {labels[j]}", matrix[i, j]]
                    for i, j in pairs[: len(inflation)]
                ],
            ),
            table(
                "Variance inflation",
                ["Measurement", Column("VIF", 2), Column("Explained by the others (%)", 0)],
                [
                    [labels[i], inflation[i], 100 - 100 / inflation[i]]
                    for i in np.argsort(-inflation)
                ],
                note="Over 5, a measurement largely repeats the others, and its coefficient in a "
                "regression is unsteady.",
            ),
        ),
    ]


def principal_components(subject: Subject) -> list[Component]:
    """The wines on the first two components, and what each component is made of."""
    components = Components.of(subject.wines.values)
    held = components.shares.cumsum()
    leading = components.loadings[:4]
    loadings = figures.signed_grid(
        [f"PC{index + 1}" for index in range(len(leading))],
        [each.label for each in subject.wines.measurements],
        leading.T,
    )
    thinned = len(subject.wines) > figures.MOST_POINTS
    return [
        answer(
            f"Two components hold {format_percent(held[1])} of the variation",
            f"It takes {np.searchsorted(held, 0.9) + 1} of the {len(held)} to hold 90 %. Each "
            "measurement is standardised first, so that its unit does not matter.",
        ),
        columns(
            graph(
                "explore-scores",
                "The wines",
                figures.component_figure(subject, components),
                height_rem=26,
                note=f"Fitted on all; {figures.MOST_POINTS:,} are drawn." if thinned else None,
            ),
            graph("explore-loadings", "Loadings", loadings, height_rem=26),
            least_rem=24,
        ),
        table(
            "Variance by component",
            ["Component", Column("Share (%)", 1), Column("Running total (%)", 1)],
            [[f"PC{i + 1}", 100 * components.shares[i], 100 * held[i]] for i in range(len(held))],
        ),
    ]


@lru_cache(maxsize=8)
def _summary_rows(subject: Subject) -> list[list[str]]:
    return [
        [each.title, *(f"{value:z.{each.decimals + 1}f}" for value in summary(values))]
        for each, values in zip(subject.variables, subject.columns, strict=True)
    ]
