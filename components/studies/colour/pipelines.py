"""The pipelines side by side, and one in detail."""

from collections.abc import Sequence

import numpy as np
from dash.development.base_component import Component

from components.figure import SEQUENTIAL, Figure, Trace, axis, faded, figure, rounded, series_colour
from components.table import Column, table
from data.messages import Coded, Message, say
from data.messages.numbers import localised
from models.studies.colour.results import Pipeline, PipelineResult, Setting

_PARAMETERS = {
    "C": Message("parameter.c"),
    "degree": Message("parameter.degree"),
    "gamma": Message("parameter.gamma"),
    "max_depth": Message("parameter.depth"),
    "learning_rate": Message("parameter.learning_rate"),
    "reg_lambda": Message("parameter.l2"),
    "scale_pos_weight": Message("parameter.class_ratio"),
    "n_estimators": Message("parameter.trees"),
}


class Kernel(Coded):
    """An SVM's kernel, by scikit-learn's name."""

    LINEAR = "linear"
    POLYNOMIAL = "poly"
    RBF = "rbf"
    SIGMOID = "sigmoid"


def summary_table(title: str, outcomes: Sequence[PipelineResult]) -> Component:
    """Each pipeline's best setting and its scores over the splits."""
    numbers = [say("pipelines.five_fold"), say("pipelines.test"), say("pipelines.test_sd")]
    columns = [
        Column(say("pipelines.splits"), 0),
        *(Column(name, 1) for name in numbers),
        Column(say("pipelines.test_f1"), 3),
    ]
    rows = [
        [
            each.pipeline.label,
            len(each.confusions),
            100 * each.tuned_accuracy.mean(),
            100 * each.test_accuracy.mean(),
            100 * each.test_accuracy.std(),
            each.test_f1.mean(),
            describe(each.best_setting()),
        ]
        for each in outcomes
    ]
    simulated = any(each.simulated for each in outcomes)
    return table(
        title,
        [say("pipelines.pipeline"), *columns, say("pipelines.best_setting")],
        rows,
        simulated=simulated,
    )


def leak_table(outcomes: Sequence[PipelineResult]) -> Component:
    """Five-fold accuracy with and without the scaler seeing the held-out wines."""
    rows = [
        [each.pipeline.label, *(100 * each.leak.mean(axis=0)), 100 * np.diff(each.leak).mean()]
        for each in outcomes
        if each.leak is not None
    ]
    numbers = say("pipelines.scaled_in_fold"), say("pipelines.scaled_first"), say("pipelines.gain")
    return table(
        say("pipelines.leak"),
        [say("pipelines.pipeline"), *(Column(name, 1) for name in numbers)],
        rows,
        say("pipelines.leak_note"),
        simulated=any(each.simulated for each in outcomes),
    )


def confusion_table(outcome: PipelineResult) -> Component:
    """The test part's mean counts."""
    names = say("pipelines.is_other"), say("pipelines.is_blanc_de_noir")
    calls = say("pipelines.called_other"), say("pipelines.called_blanc_de_noir")
    rows = [[name, *row] for name, row in zip(names, outcome.confusions.mean(axis=0), strict=True)]
    return table(
        say("pipelines.confusion"),
        [say("pipelines.wine_is"), *(Column(call, 1) for call in calls)],
        rows,
        say(
            "pipelines.confusion_note", wines=outcome.confusions[0].sum(), f1=outcome.test_f1.mean()
        ),
        simulated=outcome.simulated,
    )


def spread_figure(outcomes: Sequence[PipelineResult]) -> Figure:
    """Accuracy across the splits: as tuning saw it, and on the test part."""
    traces = [
        _boxes({each.pipeline.label: getattr(each, score) for each in outcomes}, name, index)
        for index, (name, score) in enumerate(
            [
                (say("pipelines.best_five_fold"), "tuned_accuracy"),
                (say("pipelines.test_part"), "test_accuracy"),
            ]
        )
    ]
    return figure(traces, boxmode="group", yaxis=axis(say("pipelines.accuracy")))


def settings_figure(outcome: PipelineResult) -> Figure:
    """The accuracy of every setting of the grid, by kernel or by depth."""
    if outcome.pipeline is Pipeline.LOGISTIC:
        groups = {say("pipelines.every_c"): outcome.scores()}
    elif outcome.pipeline is Pipeline.BOOSTING:
        groups = {
            say("pipelines.depth", depth=depth): outcome.scores(max_depth=depth)
            for depth in (1, 2, 3)
        }
    else:
        groups = {each.label: outcome.scores(kernel=each) for each in Kernel}
    boxes = _boxes({name: [mean for _, mean in scores] for name, scores in groups.items()}, "", 0)
    return figure([boxes], yaxis=axis(say("pipelines.five_fold_accuracy")), showlegend=False)


def sensitivity_figure(outcome: PipelineResult) -> Figure:
    """Accuracy over the two parameters that matter most, with the others at their best."""
    if outcome.pipeline is Pipeline.LOGISTIC:
        settings, means = zip(*outcome.scores(), strict=True)
        line = {"x": [each["C"] for each in settings], "y": _percent(means), "mode": "lines"}
        return figure(
            [line],
            xaxis=axis("C", type="log", dtick=2),
            yaxis=axis(say("pipelines.five_fold_accuracy")),
        )
    boosted = outcome.pipeline is Pipeline.BOOSTING
    x, y = ("n_estimators", "learning_rate") if boosted else ("C", "gamma")
    best = outcome.best_setting() if boosted else outcome.best_setting(kernel="rbf")
    held = {name: value for name, value in best.items() if name not in (x, y)}
    settings, means = zip(*outcome.scores(**held), strict=True)
    cells = {
        "type": "heatmap",
        "x": [localised(str(each[x])) for each in settings],
        "y": [localised(str(each[y])) for each in settings],
        "z": _percent(means),
        "texttemplate": "%{z:.1f}",
        "hoverinfo": "skip",
        "colorscale": SEQUENTIAL,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    across, up = (
        axis(str(_PARAMETERS.get(name, name)), type="category", showgrid=False) for name in (x, y)
    )
    return figure([cells], xaxis=across, yaxis=up)


def describe(setting: Setting) -> str:
    """A setting in words."""
    parts = [
        Kernel(value).label
        if name == "kernel"
        else say("parameter.setting", name=_PARAMETERS.get(name, name), value=value)
        for name, value in setting.items()
    ]
    return say("names.all", names=parts)


def _boxes(groups: dict[str, Sequence[float]], name: str, index: int) -> Trace:
    colour = series_colour(index)
    return {
        "type": "box",
        "name": name,
        "x": [label for label, shares in groups.items() for _ in shares],
        "y": _percent([share for shares in groups.values() for share in shares]),
        "marker": {"color": colour, "size": 4},
        "line": {"width": 1.5},
        "fillcolor": faded(colour, 0.25),
    }


def _percent(shares: Sequence[float]) -> list[float]:
    return rounded(100 * np.array(shares), 1)
