"""The pipelines side by side, and one in detail."""

from collections.abc import Sequence

import numpy as np
from dash.development.base_component import Component

from components.figure import SEQUENTIAL, Figure, Trace, axis, faded, figure, rounded, series_colour
from components.table import Column, table
from models.studies.colour.results import Outcome, Pipeline, Setting

_KERNELS = {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF", "sigmoid": "Sigmoid"}
_PARAMETERS = {
    "gamma": "γ",
    "max_depth": "depth",
    "learning_rate": "learning rate",
    "reg_lambda": "L2",
    "scale_pos_weight": "class ratio",
    "n_estimators": "trees",
}
_ACCURACY = "Five-fold accuracy (%)"


def summary_table(title: str, outcomes: Sequence[Outcome]) -> Component:
    """Each pipeline's best setting and its scores over the splits."""
    numbers = ["Five-fold (%)", "Test (%)", "Test SD"]
    columns = [Column("Splits", 0), *(Column(name, 1) for name in numbers), Column("Test F1", 3)]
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
    return table(title, ["Pipeline", *columns, "Best setting overall"], rows, simulated=simulated)


def leak_table(outcomes: Sequence[Outcome]) -> Component:
    """Five-fold accuracy with and without the scaler seeing the held-out wines."""
    rows = [
        [each.pipeline.label, *(100 * each.leak.mean(axis=0)), 100 * np.diff(each.leak).mean()]
        for each in outcomes
        if each.leak is not None
    ]
    columns = [Column(name, 1) for name in ("Scaled in the fold (%)", "Scaled first (%)", "Gain")]
    note = "Five-fold accuracy at the paper's settings. A leak would show as a gain."
    title, simulated = "Does scaling before the split leak?", any(o.simulated for o in outcomes)
    return table(title, ["Pipeline", *columns], rows, note, simulated=simulated)


def confusion_table(outcome: Outcome) -> Component:
    """The test part's mean counts."""
    names = ["Not blanc de noir", "Blanc de noir"]
    rows = [[name, *row] for name, row in zip(names, outcome.confusions.mean(axis=0), strict=True)]
    return table(
        "Confusion matrix",
        ["The wine is", *(Column(f"Called {name.lower()}", 1) for name in names)],
        rows,
        f"Mean counts among a split's {outcome.confusions[0].sum()} test wines. "
        f"F1 is {outcome.test_f1.mean():.3f}.",
        simulated=outcome.simulated,
    )


def spread_figure(outcomes: Sequence[Outcome]) -> Figure:
    """Accuracy across the splits: as tuning saw it, and on the test part."""
    traces = [
        _boxes({each.pipeline.label: getattr(each, score) for each in outcomes}, name, index)
        for index, (name, score) in enumerate(
            [("Best five-fold", "tuned_accuracy"), ("Test part", "test_accuracy")]
        )
    ]
    return figure(traces, boxmode="group", yaxis=axis("Accuracy (%)"))


def settings_figure(outcome: Outcome) -> Figure:
    """The accuracy of every setting of the grid, by kernel or by depth."""
    if outcome.pipeline is Pipeline.LOGISTIC:
        groups = {"All values of C": outcome.scores()}
    elif outcome.pipeline is Pipeline.BOOSTING:
        groups = {f"Depth {depth}": outcome.scores(max_depth=depth) for depth in (1, 2, 3)}
    else:
        groups = {name: outcome.scores(kernel=kernel) for kernel, name in _KERNELS.items()}
    boxes = _boxes({name: [mean for _, mean in scores] for name, scores in groups.items()}, "", 0)
    return figure([boxes], yaxis=axis(_ACCURACY), showlegend=False)


def sensitivity_figure(outcome: Outcome) -> Figure:
    """Accuracy over the two parameters that matter most, with the others at their best."""
    if outcome.pipeline is Pipeline.LOGISTIC:
        settings, means = zip(*outcome.scores(), strict=True)
        line = {"x": [each["C"] for each in settings], "y": _percent(means), "mode": "lines"}
        return figure([line], xaxis=axis("C", type="log", dtick=2), yaxis=axis(_ACCURACY))
    boosted = outcome.pipeline is Pipeline.BOOSTING
    x, y = ("n_estimators", "learning_rate") if boosted else ("C", "gamma")
    best = outcome.best_setting() if boosted else outcome.best_setting(kernel="rbf")
    held = {name: value for name, value in best.items() if name not in (x, y)}
    settings, means = zip(*outcome.scores(**held), strict=True)
    cells = {
        "type": "heatmap",
        "x": [str(each[x]) for each in settings],
        "y": [str(each[y]) for each in settings],
        "z": _percent(means),
        "texttemplate": "%{z:.1f}",
        "hoverinfo": "skip",
        "colorscale": SEQUENTIAL,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    across, up = (
        axis(_PARAMETERS.get(name, name), type="category", showgrid=False) for name in (x, y)
    )
    return figure([cells], xaxis=across, yaxis=up)


def describe(setting: Setting) -> str:
    """A setting in words."""
    return ", ".join(
        _KERNELS[value] if name == "kernel" else f"{_PARAMETERS.get(name, name)} {value:.4g}"
        for name, value in setting.items()
    )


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
