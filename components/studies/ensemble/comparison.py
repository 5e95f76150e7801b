"""The 14 models of Table 14."""

from operator import attrgetter

from dash.development.base_component import Component

from components.blocks import answer, columns, folded
from components.graph import graph
from components.studies.ensemble.figures import DUPLICATES_TOGETHER, SAME_SPLIT, estimate_figure
from components.table import Column, table
from data.messages import Message, say
from models.bundle import Bundle
from models.studies.ensemble.published import TABLE_14, is_as_published
from models.studies.ensemble.results import ComparedModel, MeanAndInterval, ModelRanking

# By the name of its field: the titles of each metric's figure, axis and table, and its ticks.
_METRICS = {
    "accuracy": (
        Message("metric.accuracy"),
        Message("models.exactly_right"),
        Message("models.accuracy_table"),
        ".0%",
    ),
    "rmse": (Message("column.rmse"), Message("models.error"), Message("models.rmse_table"), ".1f"),
}


def comparison_view(bundle: Bundle[ModelRanking]) -> list[Component]:
    """The answer, then a figure and a table for each metric."""
    study = bundle.model
    ranked = sorted(study.models, key=attrgetter("twins_together.accuracy.value"), reverse=True)
    rows = (*ranked, study.baseline)
    printed = TABLE_14 if is_as_published(bundle) else {}
    graphs, tables = [], []
    for metric, (title, axis_title, table_title, tickformat) in _METRICS.items():
        published = {name: float(getattr(row, metric)) for name, row in printed.items()}
        same = {row.name: getattr(row.same_split, metric) for row in rows}
        fair = {row.name: getattr(row.twins_together, metric) for row in rows}
        drawn = estimate_figure(str(axis_title), published, same, fair, tickformat)
        graphs.append(
            graph(
                f"models-{metric}", str(title), drawn, height_rem=33, note=say("models.intervals")
            )
        )
        heads = [
            Column(say("column.model")),
            Column(say("column.published"), 4),
            *estimate_columns(),
        ]
        cells = [
            [
                name.label,
                published.get(name, "–"),
                *with_interval(same[name]),
                *with_interval(fair[name]),
            ]
            for name in fair
        ]
        tables.append(table(str(table_title), heads, cells))
    return [
        _answer(study, ranked),
        columns(*graphs, least_rem=26),
        *tables,
        folded(
            say("models.how"),
            say("models.method.split"),
            say("models.method.duplicates", repeats=bundle.manifest.parameters["repeats"]),
        ),
    ]


def estimate_columns() -> list[Column]:
    """The headings of our two figures and their intervals."""
    interval = say("models.interval")
    return [
        Column(title, 4)
        for name in (SAME_SPLIT, DUPLICATES_TOGETHER)
        for title in (str(name), interval)
    ]


def with_interval(estimate: MeanAndInterval) -> tuple[float, str]:
    """The two cells of a figure and its interval."""
    return estimate.value, say("models.span", low=estimate.low, high=estimate.high)


def _answer(study: ModelRanking, ranked: list[ComparedModel]) -> Component:
    best = ranked[0].twins_together.accuracy
    close = sum(each.twins_together.accuracy.value >= best.low for each in ranked[1:])
    nothing = study.baseline.twins_together.accuracy.value
    leader = max(ranked, key=attrgetter("same_split.accuracy.value"))
    return answer(
        say("models.headline", models=len(ranked), share=best.value),
        say("models.best", name=ranked[0].name, close=close, baseline=nothing),
        say(
            "models.leader",
            name=leader.name,
            share=leader.same_split.accuracy.value,
            count=study.tested_twins,
            tested=study.tested,
            fair=leader.twins_together.accuracy.value,
        ),
    )
