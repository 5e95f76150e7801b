"""The views that test a data set: ANOVA, the score's distribution, and the transforms."""

from itertools import chain

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer, columns
from components.graph import graph
from components.studies.explore import figures
from components.table import Column, table
from data.messages import Message, say
from data.messages.language import cached_by_language
from data.messages.numbers import format_by_spec
from models.studies.explore.describe import standardised
from models.studies.explore.results import Shape, Significance, SubjectTests
from models.studies.explore.subject import PublicSet
from models.studies.explore.transforms import Transform

_LEVEL = 0.05
_PARAMETERS = {
    "shape": Message("parameter.shape"),
    "location": Message("parameter.location"),
    "scale": Message("parameter.scale"),
}


def differences(subject: PublicSet, tested: SubjectTests) -> list[Component]:
    """One-way ANOVA of each measurement across the groups, strongest first."""
    wines = subject.wines
    tests = [each.anova for each in tested.measurements]
    order = sorted(range(len(tests)), key=lambda index: -tests[index].explained)
    heads = [Column("F", 2), Column("p", 0), Column("η² (%)", 1), Column(say("anova.kruskal"), 0)]
    rows = [
        [each.name, test.fisher.statistic, _p(test.fisher), 100 * test.explained, _p(test.kruskal)]
        for each, test in zip(wines.measurements, tests, strict=True)
    ]
    notes = [say("anova.note")]
    if tested.score:
        heads.append(Column(say("anova.published"), 2))
        for row, statistic in zip(rows, tested.score.published_anova, strict=True):
            row.append(statistic)
        notes.append(say("anova.published_note"))
    best, clear = order[0], sum(test.fisher.p < _LEVEL / len(tests) for test in tests)
    graphs = [
        graph(
            f"explore-anova-{place}",
            wines.measurements[index].name,
            figures.group_figure(subject, wines.values[:, index], wines.measurements[index]),
            height_rem=16,
        )
        for place, index in enumerate(order[:3])
    ]
    return [
        answer(
            say("anova.headline", name=wines.measurements[best].name, grouping=subject.grouping),
            say(
                "anova.explained",
                grouping=subject.grouping,
                share=tests[best].explained,
                total=len(tests),
                count=clear,
            ),
        ),
        columns(*graphs, least_rem=18),
        table(
            say("anova.table"),
            [say("column.measurement"), *heads],
            [rows[i] for i in order],
            " ".join(notes),
        ),
    ]


def score_fits(subject: PublicSet, tested: SubjectTests) -> list[Component]:
    """Five distributions fitted to the score."""
    if tested.score is None:
        return [answer(say("fits.no_score"), say("fits.choose_scored"))]
    fits, shapiro = tested.score.fits, tested.score.shapiro
    drawn = figures.fit_figure(subject.columns[-1], tested.score.grid, fits)
    closest = min(fits, key=lambda fit: fit.kolmogorov.statistic)
    kept = sum(fit.kolmogorov.p >= _LEVEL for fit in fits)
    rows = [
        [
            figures.distribution_name(fit),
            fit.kolmogorov.statistic,
            _p(fit.kolmogorov),
            fit.anderson if np.isfinite(fit.anderson) else "∞",
            say(
                "names.all",
                names=[
                    say("parameter.fitted", name=_PARAMETERS[name], value=at)
                    for name, at in fit.parameters.items()
                ],
            ),
        ]
        for fit in fits
    ]
    tests = [Column(say("fits.kolmogorov"), 3), Column("p", 0), Column(say("fits.anderson"), 1)]
    return [
        answer(
            say("fits.some", kept=kept) if kept else say("fits.none"),
            say("fits.closest", name=figures.distribution_name(closest)),
        ),
        graph("explore-fits", say("fits.figure"), drawn),
        table(
            say("fits.table"),
            [say("fits.distribution"), *tests, say("fits.parameters")],
            rows,
            say("fits.note", w=shapiro.statistic, p=_p(shapiro)),
        ),
    ]


def transformed(
    subject: PublicSet, tested: SubjectTests, index: int, transform: Transform
) -> list[Component]:
    """One measurement before and after a transform, and the tests of all."""
    variable, column = subject.variables[index], subject.columns[index]
    tests = tested.measurements[index]
    before, after = tests.before, tests.after[transform]
    details = [
        say("transforms.skewness", before=before.skewness, after=after.skewness),
        say("transforms.rejected") if after.shapiro.p < _LEVEL else say("transforms.not_rejected"),
    ]
    if shift := transform.shift(column):
        details.append(say("transforms.shifted", shift=shift))
    if transform is Transform.BOX_COX:
        details.append(say("transforms.power", power=tests.power))
    given = column, variable.title, variable.decimals
    changed = standardised(transform.apply(column, tests.power)), say("transforms.axis"), 1
    histogram, quantiles = figures.histogram_figure, figures.quantile_figure
    drawings = {
        "before-0": (say("transforms.histogram_before"), histogram(*given)),
        "after-0": (say("transforms.histogram_after"), histogram(*changed)),
        "before-1": (say("transforms.qq_before"), quantiles(*given)),
        "after-1": (say("transforms.qq_after"), quantiles(*changed)),
    }
    graphs = [graph(f"explore-{id}", *each, height_rem=16) for id, each in drawings.items()]
    if after.shapiro.statistic > before.shapiro.statistic:
        headline = say("transforms.closer", name=variable.name)
    else:
        headline = say("transforms.further", name=variable.name)
    return [
        answer(headline, " ".join(details)),
        columns(*graphs[:2]),
        columns(*graphs[2:]),
        _shape_table(subject, tested, transform),
    ]


@cached_by_language(32)
def _shape_table(subject: PublicSet, tested: SubjectTests, transform: Transform) -> Component:
    tests = [
        (Message("shape.skewness"), 2),
        (Message("shape.kurtosis"), 2),
        (Message("shape.shapiro_w"), 3),
        (Message("shape.shapiro_p"), 0),
        (Message("shape.levene_p"), 0),
    ]
    heads = [
        Column(title, decimals)
        for name, decimals in tests
        for title in (say("shape.before", name=name), say("shape.after", name=name))
    ]
    rows = [
        [each.name, *chain(*zip(_cells(of.before), _cells(of.after[transform]), strict=True))]
        for each, of in zip(subject.wines.measurements, tested.measurements, strict=True)
    ]
    notes = [say("shape.note", grouping=subject.grouping)]
    if tested.score and transform is Transform.LOG:
        heads.append(Column(say("shape.published"), 2))
        for row, statistic in zip(rows, tested.score.published_levene, strict=True):
            row.append(statistic)
        notes.append(say("shape.published_note"))
    return table(say("shape.table"), [say("column.measurement"), *heads], rows, " ".join(notes))


def _cells(shape: Shape) -> tuple[object, ...]:
    tests = shape.shapiro.statistic, _p(shape.shapiro), _p(shape.levene)
    return shape.skewness, shape.kurtosis, *tests


def _p(outcome: Significance) -> str:
    if outcome.p < 1e-300:
        return "<1e-300"
    return format_by_spec(outcome.p, ".3f" if outcome.p >= 0.001 else ".1e")
