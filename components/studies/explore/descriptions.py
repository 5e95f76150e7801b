"""The views that describe a data set. Each is its answer, then figures, then tables."""

from itertools import combinations

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer, columns
from components.graph import graph
from components.studies.explore import figures
from components.table import Column, table
from data.messages import Message, say
from data.messages.language import cached_by_language
from data.messages.numbers import format_number
from models.studies.explore.describe import (
    Box,
    Components,
    correlations,
    summary,
    variance_inflation,
)
from models.studies.explore.subject import PublicSet

_STATISTICS = (
    Message("column.mean"),
    Message("explore.sd"),
    Message("explore.least"),
    Message("explore.first_quartile"),
    Message("explore.median"),
    Message("explore.third_quartile"),
    Message("explore.greatest"),
)


def overview(subject: PublicSet, index: int) -> list[Component]:
    """One measurement's spread, and the summary of all."""
    variable, column = subject.variables[index], subject.columns[index]
    box = Box.of(column)
    details = [
        say("explore.outliers", total=len(column), wines=subject.name, count=len(box.outliers))
    ]
    if subject.duplicates:
        details.append(say("explore.duplicates", count=subject.duplicates))
    rows = _summary_rows(subject)
    histogram = figures.histogram_figure(column, variable.title, variable.decimals)
    by_group = figures.group_figure(subject, column, variable)
    return [
        answer(
            say(
                "explore.middle_half",
                name=variable.name,
                low=variable.format(box.q1),
                high=variable.format(box.q3),
                unit=variable.unit,
            ),
            " ".join(details),
        ),
        columns(
            graph(
                "explore-histogram",
                say("explore.histogram"),
                histogram,
                note=say("explore.box_note"),
            ),
            graph("explore-groups", say("explore.by_group", grouping=subject.grouping), by_group),
            least_rem=24,
        ),
        table(
            say("explore_view.summary"),
            [say("column.measurement"), *(Column(str(name), 2) for name in _STATISTICS)],
            rows,
        ),
    ]


def shapes(subject: PublicSet) -> list[Component]:
    """Every measurement's histogram and box."""
    measurements = subject.wines.measurements
    outliers = [len(Box.of(column).outliers) for column in subject.wines.values.T]
    most = [each.name for each, n in zip(measurements, outliers, strict=True) if n == max(outliers)]
    graphs = [
        graph(
            f"explore-shape-{each.key}",
            each.name,
            figures.histogram_figure(column, each.title, each.decimals),
            height_rem=13,
        )
        for each, column in zip(measurements, subject.wines.values.T, strict=True)
    ]
    headline = say("explore.most_outliers", names=most, count=len(most), outliers=max(outliers))
    return [answer(headline, say("explore.box_note")), columns(*graphs, least_rem=18)]


def relations(subject: PublicSet) -> list[Component]:
    """Correlations and variance inflation."""
    labels = [each.name for each in subject.variables]
    matrix = correlations(subject.columns.T)
    pairs = sorted(combinations(range(len(labels)), 2), key=lambda pair: -abs(matrix[pair]))
    first, second = pairs[0]
    details = [say("explore.their_correlation", r=matrix[first, second])]
    details += [
        say("explore.as_close", first=labels[i], second=labels[j], r=matrix[i, j])
        for i, j in pairs[1:]
        if abs(matrix[i, j]).round(2) == abs(matrix[first, second]).round(2)
    ]
    if subject.scored:
        closest = np.abs(matrix[-1, :-1]).argmax()
        details.append(say("explore.follows_score", name=labels[closest], r=matrix[-1, closest]))
    inflation = variance_inflation(subject.wines.values)
    headline = say("explore.closest_pair", first=labels[first], second=labels[second])
    return [
        answer(headline, " ".join(details)),
        graph(
            "explore-correlations",
            say("explore.pearson"),
            figures.correlation_figure(labels, matrix),
            height_rem=8 + 1.9 * len(labels),
            least_width_rem=10 + 2.6 * len(labels),
        ),
        columns(
            table(
                say("explore.strongest"),
                [say("explore.pair"), Column("r", 2)],
                [
                    [say("explore.pair_of", first=labels[i], second=labels[j]), matrix[i, j]]
                    for i, j in pairs[: len(inflation)]
                ],
            ),
            table(
                say("explore.inflation"),
                [
                    say("column.measurement"),
                    Column(say("explore.vif"), 2),
                    Column(say("explore.explained"), 0),
                ],
                [
                    [labels[i], inflation[i], 100 - 100 / inflation[i]]
                    for i in np.argsort(-inflation)
                ],
                note=say("explore.inflation_note"),
            ),
        ),
    ]


def principal_components(subject: PublicSet) -> list[Component]:
    """The wines on the first two components, and what each component is made of."""
    components = Components.of(subject.wines.values)
    held = components.shares.cumsum()
    names = [say("explore.pc", number=index + 1) for index in range(len(held))]
    loadings = figures.signed_grid(
        names[:4], [each.name for each in subject.wines.measurements], components.loadings[:4].T
    )
    thinned = len(subject.wines) > figures.MOST_POINTS
    return [
        answer(
            say("explore.two_components", share=held[1]),
            say(
                "explore.components_needed", needed=np.searchsorted(held, 0.9) + 1, total=len(held)
            ),
        ),
        columns(
            graph(
                "explore-scores",
                say("explore.wines"),
                figures.component_figure(subject, components),
                height_rem=26,
                note=say("explore.thinned", drawn=figures.MOST_POINTS) if thinned else None,
            ),
            graph("explore-loadings", say("explore.loadings"), loadings, height_rem=26),
            least_rem=24,
        ),
        table(
            say("explore.variance"),
            [
                say("explore.component"),
                Column(say("explore.share"), 1),
                Column(say("explore.running_total"), 1),
            ],
            [[names[i], 100 * components.shares[i], 100 * held[i]] for i in range(len(held))],
        ),
    ]


@cached_by_language(8)
def _summary_rows(subject: PublicSet) -> list[list[str]]:
    return [
        [
            each.title,
            *(format_number(value, max(each.decimals + 1, 2)) for value in summary(values)),
        ]
        for each, values in zip(subject.variables, subject.columns, strict=True)
    ]
