"""The views that test a data set: ANOVA, the score's distribution, and the transforms."""

from functools import lru_cache
from itertools import chain

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer, columns
from components.graph import graph
from components.studies.explore import figures
from components.table import Column, table
from data.messages.numbers import format_number, format_percent
from models.studies.explore.describe import standardised
from models.studies.explore.results import Shape, Significance, SubjectTests
from models.studies.explore.subject import Subject
from models.studies.explore.transforms import Transform

_LEVEL = 0.05


def differences(subject: Subject, tested: SubjectTests) -> list[Component]:
    """One-way ANOVA of each measurement across the groups, strongest first."""
    wines = subject.wines
    tests = [each.anova for each in tested.measurements]
    order = sorted(range(len(tests)), key=lambda index: -tests[index].explained)
    heads = [Column("F", 2), Column("p", 0), Column("η² (%)", 1), Column("Kruskal-Wallis p", 0)]
    rows = [
        [each.label, test.fisher.statistic, _p(test.fisher), 100 * test.explained, _p(test.kruskal)]
        for each, test in zip(wines.measurements, tests, strict=True)
    ]
    note = "η² is the share of a measurement's variance that lies between the groups."
    if tested.score:
        heads.append(Column("F by the paper's method", 2))
        for row, statistic in zip(rows, tested.score.published_anova, strict=True):
            row.append(statistic)
        note += (
            " The paper compares a measurement's column with the score column, which shows only "
            "that their means differ. Duplicate rows make every p a little too small."
        )
    best, clear = order[0], sum(test.fisher.p < _LEVEL / len(tests) for test in tests)
    graphs = [
        graph(
            f"explore-anova-{place}",
            wines.measurements[index].label,
            figures.group_figure(subject, wines.values[:, index], wines.measurements[index]),
            height_rem=16,
        )
        for place, index in enumerate(order[:3])
    ]
    return [
        answer(
            f"{wines.measurements[best].label} differs most by {subject.grouping.label}",
            f"The {subject.grouping.label} accounts for {format_percent(tests[best].explained)} "
            f"of its variance. Of the {len(tests)} measurements, {clear} differ by more than "
            "chance (5 % level, with Bonferroni's correction).",
        ),
        columns(*graphs, least_rem=18),
        table("One-way ANOVA", ["Measurement", *heads], [rows[i] for i in order], note),
    ]


def score_fits(subject: Subject, tested: SubjectTests) -> list[Component]:
    """Five distributions fitted to the score."""
    if tested.score is None:
        return [answer("These wines have no score", "Choose the red or the white wines.")]
    fits, shapiro = tested.score.fits, tested.score.shapiro
    drawn = figures.fit_figure(subject.columns[-1], tested.score.grid, fits)
    closest = min(fits, key=lambda fit: fit.kolmogorov.statistic)
    kept = sum(fit.kolmogorov.p >= _LEVEL for fit in fits)
    rows = [
        [
            fit.name,
            fit.kolmogorov.statistic,
            _p(fit.kolmogorov),
            fit.anderson if np.isfinite(fit.anderson) else "∞",
            ", ".join(f"{name} {format_number(at, 3)}" for name, at in fit.parameters.items()),
        ]
        for fit in fits
    ]
    tests = [Column("Kolmogorov-Smirnov D", 3), Column("p", 0), Column("Anderson-Darling A²", 1)]
    return [
        answer(
            f"{kept or 'None'} of the five distributions can describe the score",
            f"{closest.name} comes closest. Scores are whole numbers, and no smooth curve can "
            "follow their steps.",
        ),
        graph("explore-fits", "Fitted distributions", drawn),
        table(
            "Tests of fit",
            ["Distribution", *tests, "Parameters"],
            rows,
            f"Shapiro-Wilk tests the normal alone: W {shapiro.statistic:.3f}, p {_p(shapiro)}. "
            "Each p assumes a continuous variable and parameters known in advance, so it is rough.",
        ),
    ]


def transformed(
    subject: Subject, tested: SubjectTests, index: int, transform: Transform
) -> list[Component]:
    """One measurement before and after a transform, and the tests of all."""
    variable, column = subject.variables[index], subject.columns[index]
    tests = tested.measurements[index]
    before, after = tests.before, tests.after[transform]
    details = [
        f"The transform takes skewness from {format_number(before.skewness, 2)} to "
        f"{format_number(after.skewness, 2)}; a symmetric shape has 0. Shapiro-Wilk "
        f"{'rejects' if after.shapiro.p < _LEVEL else 'does not reject'} a normal distribution "
        "afterwards."
    ]
    if shift := transform.shift(column):
        details.append(f"The values were first raised by {shift:g}, to start at 1.")
    if transform is Transform.BOX_COX:
        details.append(f"λ is {format_number(tests.power, 2)}.")
    sides = {
        "Before": (column, variable.title, variable.decimals),
        "After": (standardised(transform.apply(column, tests.power)), "Transformed (SD)", 1),
    }
    drawings = {"histogram": figures.histogram_figure, "Q-Q plot": figures.quantile_figure}
    pairs = [
        [
            graph(f"explore-{side}-{row}", f"{side}: {name}", draw(*drawn), height_rem=16)
            for side, drawn in sides.items()
        ]
        for row, (name, draw) in enumerate(drawings.items())
    ]
    closer = after.shapiro.statistic > before.shapiro.statistic
    headline = f"{variable.label} {'comes closer to' if closer else 'moves away from'} normal"
    return [
        answer(headline, " ".join(details)),
        *(columns(*pair) for pair in pairs),
        _shape_table(subject, tested, transform),
    ]


@lru_cache(maxsize=32)
def _shape_table(subject: Subject, tested: SubjectTests, transform: Transform) -> Component:
    tests = (("Skewness", 2), ("Kurtosis", 2), ("Shapiro-Wilk W", 3), ("Shapiro-Wilk p", 0))
    heads = [
        Column(f"{name} {side}", decimals)
        for name, decimals in (*tests, ("Levene p", 0))
        for side in ("before", "after")
    ]
    rows = [
        [each.label, *chain(*zip(_cells(of.before), _cells(of.after[transform]), strict=True))]
        for each, of in zip(subject.wines.measurements, tested.measurements, strict=True)
    ]
    note = (
        "Kurtosis is the excess over a normal distribution's. A small Levene p says that the "
        f"spread differs by {subject.grouping.label}."
    )
    if tested.score and transform is Transform.LOG:
        heads.append(Column("Levene W by the paper's method", 2))
        for row, statistic in zip(rows, tested.score.published_levene, strict=True):
            row.append(statistic)
        note += " The paper compares a column with its own logarithm, which is always narrower."
    return table("Every measurement", ["Measurement", *heads], rows, note)


def _cells(shape: Shape) -> tuple[object, ...]:
    tests = shape.shapiro.statistic, _p(shape.shapiro), _p(shape.levene)
    return shape.skewness, shape.kurtosis, *tests


def _p(outcome: Significance) -> str:
    if outcome.p < 1e-300:
        return "<1e-300"
    return f"{outcome.p:.3f}" if outcome.p >= 0.001 else f"{outcome.p:.1e}"
