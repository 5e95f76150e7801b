"""An equation to read and copy, its residuals, and how its rivals did."""

from statistics import NormalDist

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.blocks import columns, note
from components.controls import action_button, toolbar
from components.figure import ACCENT, INK, MUTED, Figure, Trace, axis, faded, figure, rounded
from components.graph import graph
from components.quality.settings import SCRIPT
from components.table import Column, table
from data.chemistry import CHEMISTRY
from data.messages import say
from models.quality.formula import as_spreadsheet_formula, as_text
from models.quality.model import Background, Record
from models.quality.paper import Table13Row, rank_subsets
from models.quality.ridge import Equation
from models.quality.subsets import SIZES, SUBSETS

_MOST_POINTS = 800


def equation_view(equation: Equation) -> list[Component]:
    """The equation as text, with buttons that copy it."""
    text = as_text(equation)
    versions = [
        (say("equation.copy_text"), text),
        (say("equation.copy_formula"), as_spreadsheet_formula(equation)),
        (say("equation.copy_commas"), as_spreadsheet_formula(equation, ",")),
    ]
    buttons = (
        action_button(label, SCRIPT.action("copy", text=version)) for label, version in versions
    )
    return [
        toolbar(*buttons),
        note(say("equation.cells", names=[each.name for each in CHEMISTRY])),
        html.Pre(text, className="equation", tabIndex=0),
    ]


def residual_views(record: Record, *, show_wines: bool) -> Component:
    """Cross-validated residuals. Without `show_wines`, only their quantiles are drawn."""
    return columns(
        graph(
            "surfaces-residuals", say("equation.residuals"), _residual_figure(record, show_wines)
        ),
        graph("surfaces-qq", say("equation.qq_plot"), _qq_figure(record)),
    )


def leaderboard(background: Background, trials: tuple[Table13Row, ...]) -> list[Component]:
    """The best subset of each size, all the subsets, and the equations of other degrees."""
    errors, accuracies = background.subset_errors, background.subset_accuracies
    ranked = rank_subsets(errors, accuracies)
    leaders = ranked[np.unique(SIZES[ranked], return_index=True)[1]]
    accuracy, rounded_rmse = say("equation.test_accuracy"), say("equation.rounded_rmse")
    grouped_rmse = say("equation.grouped_rmse")
    metrics = [(grouped_rmse, errors)]
    if accuracies is not None:
        metrics = [(accuracy, accuracies), (rounded_rmse, errors)]
    title, values = metrics[0]
    spread = SIZES + 0.6 * (np.arange(len(SIZES)) % 13 / 12 - 0.5)
    every: Trace = {
        "x": rounded(spread, 2),
        "y": rounded(values),
        "name": say("equation.every_subset"),
    }
    every |= {"mode": "markers", "marker": {"size": 3, "color": faded(MUTED, 0.45)}}
    best: Trace = {
        "x": SIZES[leaders],
        "y": rounded(values[leaders], 4),
        "name": say("equation.best_of_size"),
    }
    chosen: Trace = {
        "x": SIZES[ranked[:1]],
        "y": rounded(values[ranked[:1]], 4),
        "name": say("column.chosen"),
    }
    chosen |= {"mode": "markers", "marker": {"symbol": "star", "size": 15, "color": INK}}
    traces = [every | {"hoverinfo": "skip"}, best | {"line": {"color": ACCENT}}, chosen]
    picture = figure(
        traces, xaxis=axis(say("equation.measurements_used"), dtick=1), yaxis=axis(title)
    )
    return [
        graph("surfaces-subsets", say("equation.all_subsets", subsets=len(SUBSETS)), picture),
        table(
            say("equation.best_subsets"),
            [
                say("equation.size"),
                say("equation.measurements"),
                *(Column(name, 4) for name, _ in metrics),
            ],
            [(SIZES[i], _names(SUBSETS[i]), *(m[i] for _, m in metrics)) for i in leaders],
            note=say("equation.lucky_winner"),
        ),
        table(
            say("equation.trials"),
            [
                say("column.model"),
                Column(say("equation.degree"), 0),
                Column(say("equation.measurements"), 0),
                *(Column(name, 4) for name in (accuracy, rounded_rmse, grouped_rmse)),
            ],
            [
                (_name(t), t.degree, t.size, t.accuracy, t.rounded_rmse, t.grouped_rmse)
                for t in trials
            ],
            note=say("equation.trials_note"),
        ),
    ]


def _name(trial: Table13Row) -> str:
    return say("equation.ridge") if trial.penalty else say("equation.linear")


def _names(subset: tuple[int, ...]) -> str:
    return ", ".join(CHEMISTRY[column].name for column in subset)


def _residual_figure(record: Record, show_wines: bool) -> Figure:
    middles = rounded([part.mean() for part in np.array_split(record.predicted, 10)], 2)
    parts = np.array_split(record.residuals, 10)
    low, high = (rounded([np.quantile(part, q) for part in parts], 2) for q in (0.05, 0.95))
    band: Trace = {
        "x": middles + middles[::-1],
        "y": low + high[::-1],
        "name": say("equation.middle"),
    }
    band |= {"fill": "toself", "fillcolor": faded(ACCENT, 0.12), "mode": "none"}
    mean: Trace = {
        "x": middles,
        "y": rounded([part.mean() for part in parts], 2),
        "name": say("column.mean"),
    }
    traces = [band, mean | {"line": {"color": ACCENT}}]
    if show_wines:
        some = slice(None, None, len(record.predicted) // _MOST_POINTS + 1)
        dots = {"x": rounded(record.predicted[some], 2), "y": rounded(record.residuals[some], 2)}
        marker = {"size": 4, "color": faded(MUTED, 0.4)}
        traces.insert(0, dots | {"mode": "markers", "marker": marker, "name": say("sheet.wines")})
    return figure(
        traces, xaxis=axis(say("equation.predicted")), yaxis=axis(say("equation.tasters_minus"))
    )


def _qq_figure(record: Record) -> Figure:
    shares = np.linspace(0.005, 0.995, 100)
    normal = NormalDist(record.residuals.mean(), record.residuals.std())
    expected = rounded([normal.inv_cdf(share) for share in shares])
    ends = [expected[0], expected[-1]]
    found = {"x": expected, "y": rounded(np.quantile(record.residuals, shares))}
    traces = [
        {"x": ends, "y": ends, "mode": "lines", "line": {"color": MUTED, "dash": "dot"}},
        found | {"mode": "markers", "marker": {"size": 5, "color": ACCENT}},
    ]
    axes = {"xaxis": axis(say("equation.normal_quantile")), "yaxis": axis(say("equation.residual"))}
    return figure(traces, showlegend=False, **axes)
