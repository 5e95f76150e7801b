"""Panels of assays: what they cost, how well they do, and which to run."""

import math
from collections.abc import Mapping
from enum import auto

from dash.development.base_component import Component

from components import figure as fig
from components.blocks import answer, figures, note
from components.cultivar.words import WIDE_LEGEND, assay_labels, assay_names, listed, money
from components.table import Column, table
from data.arrays import FloatArray
from data.messages import Coded, say
from data.messages.numbers import format_percent
from models.cultivar.model import Study
from models.cultivar.panels import Recommendation
from models.cultivar.subject import Subject

Panel = tuple[int, ...]


class PanelName(Coded):
    """The panels that are compared."""

    YOURS = auto()
    RECOMMENDED = auto()
    PAPERS_FIVE = auto()
    EVERY_ASSAY = auto()


_MARKERS = {
    PanelName.RECOMMENDED: {"symbol": "star", "size": 16, "color": fig.ACCENT},
    PanelName.YOURS: {"symbol": "circle-open", "size": 17, "color": fig.INK, "line": {"width": 2}},
    PanelName.PAPERS_FIVE: {"symbol": "diamond", "size": 10, "color": fig.series_colour(1)},
}


def advice(
    subject: Subject, best: Recommendation, target: float, prices: FloatArray, currency: str
) -> Component:
    """The panel to run. `target` is in percent, and NaN if the least expected cost decided."""
    model = subject.study
    is_partial = subject.is_own and len(model.catalogue.panels) < 2 ** len(prices) - 1
    facts = {
        "assays": listed(assay_names(model, best.panel)),
        "panels": len(model.catalogue.panels),
    }
    falls_short = round(100 * best.accuracy, 1) < target
    if math.isnan(target):
        why = say("sparsity.cheapest_panel", **facts)
    elif falls_short:
        why = say("sparsity.misses_target", target=target, **facts)
    else:
        why = say("sparsity.meets_target", target=target, **facts)
    return answer(
        say("sparsity.run_panel", count=len(best.panel), price=money(best.price, currency)),
        why,
        figures(
            {
                say("sparsity.cross_validated"): format_percent(best.accuracy, 1),
                say("sparsity.saved"): money(prices.sum() - best.price, currency),
            }
        ),
        note(say("sparsity.partial_search")) if is_partial else None,
        note(say("sparsity.optimism", points=100 * model.catalogue.optimism)),
        tone="caution" if falls_short else "good",
    )


def frontier_table(model: Study, prices: FloatArray, currency: str) -> Component:
    """The points of the curve of best panels, by name."""
    catalogue = model.catalogue
    rows = [
        [_names(model, at), catalogue.panels[at] @ prices, 100 * catalogue.accuracies[at]]
        for at in catalogue.frontier(prices)
    ]
    price = Column(say("sparsity.panel_price", currency=currency), 2)
    accuracy = Column(say("pipelines.accuracy"), 1)
    return table(say("sparsity.frontier"), [say("sparsity.panel"), price, accuracy], rows)


def _names(model: Study, at: int) -> str:
    return ", ".join(assay_names(model, model.catalogue.assays(at)))


def trade_off(
    model: Study, panels: Mapping[PanelName, Panel], prices: FloatArray, title: str
) -> fig.Figure:
    """Accuracy against price, for the L1 path, the best panels and the named ones."""
    catalogue, path = model.catalogue, model.path
    frontier, names = catalogue.frontier(prices), assay_labels(model)
    hover = {"hovertemplate": "%{x}: %{y} %"}
    curves: list[fig.Trace] = [
        {
            "name": say("sparsity.best_found"),
            "x": fig.rounded(catalogue.panels[frontier] @ prices, 2),
            "y": fig.rounded(100 * catalogue.accuracies[frontier], 1),
            "text": ["<br>".join(names[each] for each in catalogue.assays(at)) for at in frontier],
            "hovertemplate": "%{x}: %{y} %<br>%{text}<extra></extra>",
            "mode": "lines+markers",
            "line": {"color": fig.MUTED, "dash": "dot", "shape": "hv", "width": 1.5},
        },
        {
            "name": say("sparsity.l1_curve"),
            "x": fig.rounded(path.usage @ prices, 2),
            "y": fig.rounded(100 * path.accuracy, 1),
            "mode": "lines",
            "line": {"color": fig.POSITIVE},
        },
    ]
    points: list[fig.Trace] = [
        {
            "name": name.label,
            "x": [round(float(prices[list(panel)].sum()), 2)],
            "y": [round(100 * model.scorer.accuracy(panel), 1)],
            "mode": "markers",
            "marker": _MARKERS[name],
            "cliponaxis": False,
        }
        for name, panel in panels.items()
        if name in _MARKERS
    ]
    lowest = min(catalogue.accuracies[frontier[0]], *map(model.scorer.accuracy, panels.values()))
    return fig.figure(
        [hover | trace for trace in (*curves, *points)],
        xaxis=fig.axis(title, rangemode="tozero"),
        yaxis=fig.axis(say("pipelines.accuracy"), range=[round(100 * lowest) - 2, 101]),
        legend=WIDE_LEGEND,
    )


def panel_table(
    model: Study,
    panels: Mapping[PanelName, Panel],
    prices: FloatArray,
    mistake_cost: float,
    currency: str,
) -> Component:
    """Each named panel's price, accuracy and cost in all."""
    rows = []
    for name, panel in panels.items():
        price, accuracy = prices[list(panel)].sum(), model.scorer.accuracy(panel)
        rows.append(
            [name.label, len(panel), price, 100 * accuracy, price + mistake_cost * (1 - accuracy)]
        )
    numbers = [
        Column(say("sparsity.assays"), 0),
        Column(say("sparsity.panel_price", currency=currency), 2),
        Column(say("pipelines.accuracy"), 1),
    ]
    return table(
        say("sparsity.panels"),
        [
            say("sparsity.panel"),
            *numbers,
            Column(say("sparsity.with_mistakes", currency=currency), 2),
        ],
        rows,
        say("sparsity.panels_note", protocol=model.protocol),
    )
