"""The 14 models of Table 14."""

from operator import attrgetter

from dash.development.base_component import Component

from components.blocks import answer, columns, folded
from components.graph import graph
from components.studies.ensemble.figures import DUPLICATES_TOGETHER, SAME_SPLIT, estimate_figure
from components.table import Column, table
from data.messages.numbers import format_percent
from models.bundle import Bundle
from models.studies.ensemble.published import TABLE_14, is_as_published
from models.studies.ensemble.results import ComparedModel, MeanAndInterval, ModelRanking

# By the name of its field: each metric's title, axis, and the format of its ticks.
_METRICS = {
    "accuracy": ("Accuracy", "Exactly right", ".0%"),
    "rmse": ("RMSE", "Error, in points", ".1f"),
}
ESTIMATE_COLUMNS = [
    Column(title, 4)
    for name in (SAME_SPLIT, DUPLICATES_TOGETHER)
    for title in (name, "95 % interval")
]
INTERVALS = "Bars are 95 % intervals. The dotted line is what doing nothing achieves."


def comparison_view(bundle: Bundle[ModelRanking]) -> list[Component]:
    """The answer, then a figure and a table for each metric."""
    study = bundle.model
    ranked = sorted(study.models, key=attrgetter("twins_together.accuracy.value"), reverse=True)
    rows = (*ranked, study.baseline)
    printed = TABLE_14 if is_as_published(bundle) else {}
    graphs, tables = [], []
    for metric, (title, axis_title, tickformat) in _METRICS.items():
        published = {name: float(getattr(row, metric)) for name, row in printed.items()}
        same = {row.name: getattr(row.same_split, metric) for row in rows}
        fair = {row.name: getattr(row.twins_together, metric) for row in rows}
        drawn = estimate_figure(axis_title, published, same, fair, tickformat)
        graphs.append(graph(f"models-{metric}", title, drawn, height_rem=33, note=INTERVALS))
        heads = [Column("Model"), Column("Published", 4), *ESTIMATE_COLUMNS]
        cells = [
            [
                name.label,
                published.get(name, "–"),
                *with_interval(same[name]),
                *with_interval(fair[name]),
            ]
            for name in fair
        ]
        tables.append(table(f"{title} in figures", heads, cells))
    return [
        _answer(study, ranked),
        columns(*graphs, least_rem=26),
        *tables,
        folded(
            "How the models are compared",
            "The quality paper (Table 14) holds back 20 % of the red wines once, and rounds every "
            "prediction to a whole score before both metrics. So do we. It gives no settings, so "
            "each model has its library's defaults, on standardised measurements where scale "
            "matters. Its ridge equation uses seven measurements that it chose on the test wines.",
            "A wine that appears twice can be remembered instead of predicted. Our second figure "
            f"comes from {bundle.manifest.parameters['repeats']} × 5-fold cross-validation in "
            "which duplicates share a fold. Intervals come from resampling the tested wines: they "
            "do not include the luck of the training.",
        ),
    ]


def with_interval(estimate: MeanAndInterval) -> tuple[float, str]:
    """The two cells of a figure and its interval."""
    return estimate.value, f"{estimate.low:.3f}–{estimate.high:.3f}"


def _answer(study: ModelRanking, ranked: list[ComparedModel]) -> Component:
    best = ranked[0].twins_together.accuracy
    close = sum(each.twins_together.accuracy.value >= best.low for each in ranked[1:])
    nothing = study.baseline.twins_together.accuracy.value
    leader = max(ranked, key=attrgetter("same_split.accuracy.value"))
    return answer(
        f"The best of the {len(ranked)} gets {format_percent(best.value)} of new scores right",
        f"That is {ranked[0].name.label}, with {close} of the others inside its interval. "
        f"Always giving the commonest score gets {format_percent(nothing)}.",
        f"On the paper's split {leader.name.label} leads with "
        f"{format_percent(leader.same_split.accuracy.value)}, but there {study.tested_twins} of "
        f"the {study.tested} test wines have a duplicate in training. With duplicates in one fold "
        f"it gets {format_percent(leader.twins_together.accuracy.value)}.",
    )
