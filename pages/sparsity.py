"""`/sparsity`: which assays does an L1 penalty keep, and which are worth their price?"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from dash import Input, Output, callback, ctx, dcc, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import (
    Child,
    answer,
    beside,
    card,
    columns,
    folded,
    in_one_piece,
    inline,
    note,
    slot,
)
from components.controls import choice, choices, readout_id, select, slider
from components.cultivar import forms, panels, penalty
from components.cultivar.classroom import notebook
from components.cultivar.classroom.cells.sparsity import sparsity_cells
from components.cultivar.classroom.own_table import SEALED, ClassroomPage
from components.cultivar.panels import Panel, PanelName
from components.cultivar.weights import heat_map, heat_map_size
from components.cultivar.words import provenance
from components.figure import Figure, blank, plain
from components.graph import graph
from components.number_field import message_id, number_field, read_fields
from components.page import Task, page
from data import cultivar_wines
from data.arrays import FloatArray
from data.measurements import Measurement
from data.messages import Message, say
from models.cultivar.identifier import ASSAY_PRICE
from models.cultivar.model import Study, papers_five
from models.cultivar.panels import MISTAKE_COST, Recommendation
from models.cultivar.subject import Subject
from service.tools import classroom

LOG_C, SHOWN, SUMMARY = "sparsity-c", "sparsity-cultivar", "sparsity-summary"
L1_PATH, L2_PATH, KEPT = "sparsity-l1", "sparsity-l2", "sparsity-kept"
SHRINKAGE, COMPARISON = "sparsity-shrinkage", "sparsity-comparison"
PANEL, MISTAKE, PRICE = "sparsity-panel", "sparsity-mistake", "sparsity-price"
ADVICE, PRESETS, COMPARED = "sparsity-advice", "sparsity-presets", "sparsity-compared"
AGAINST, TRADE_OFF = "sparsity-against", "sparsity-trade-off"
TARGET, FRONTIER = "sparsity-target", "sparsity-frontier"
PRICES = forms.every(PRICE)
OWN_PRICE, OWN_MISTAKE_COST = 1.0, 100.0  # A measurement is worth one point of accuracy.

remember(cultivar=SHOWN, panel=PANEL, mistake=MISTAKE, target=TARGET, against=AGAINST)
forms.remember_prices(PRICE)
forms.SCRIPT.callback("rememberC", Input(LOG_C, "value"), prevent_initial_call=True)


@page("/sparsity", Message("page.sparsity"), Message("page.sparsity.summary"), Task.LEARN, order=3)
def layout(query: Query) -> list[Component]:
    return PAGE.layout(query, lambda: classroom.studied(None))


def body(query: Query, subject: Subject) -> list[Component | None]:
    model, (price, cost) = subject.study, _starting_point(subject)
    places = [0, 1, -1, _place_in(query, subject)]
    low, second, high, start = np.log10(model.path.Cs[places]).round(9).tolist()
    names = {name: name for name in model.classes}
    assays = {each.key: each.name for each in model.measurements}
    axes = {"price": say("sparsity.against_price"), "assays": say("sparsity.against_assays")}
    starting_point = note(say("sparsity.starting_point", cost=cost, price=price))
    return [
        beside(
            card(
                slider(
                    LOG_C, say("cultivar.penalty"), low, high, round(second - low, 9) - 1e-9, start
                ),
                note(say("sparsity.penalty_note")),
                select(
                    SHOWN,
                    say("sparsity.paths_of"),
                    names,
                    query.choice("cultivar", names, model.classes[0]),
                ),
            ),
            slot(SUMMARY, announce=True),
        ),
        columns(
            graph(L1_PATH, say("sparsity.l1_paths")),
            graph(L2_PATH, say("sparsity.l2_paths")),
            least_rem=24,
        ),
        columns(
            graph(KEPT, say("sparsity.kept_or_zeroed"), **heat_map_size(model)),
            slot(SHRINKAGE),
            least_rem=24,
        ),
        slot(COMPARISON),
        html.H2(say("sparsity.worth"), className="part-heading"),
        slot(ADVICE),
        beside(
            card(
                starting_point,
                number_field(MISTAKE, _mistake_field(), query.text("mistake", f"{cost:g}")),
                number_field(TARGET, _target_field(), query.text("target")),
                note(say("sparsity.target_note")),
                choices(PANEL, PanelName.YOURS.label, assays, _panel_in(query, model)),
                html.Div(id=PRESETS, className="presets"),
                choice(
                    AGAINST, say("sparsity.against"), axes, query.choice("against", axes, "price")
                ),
            ),
            graph(TRADE_OFF, say("sparsity.trade_off")),
            slot(COMPARED),
        ),
        folded(say("sparsity.prices"), forms.price_fields(PRICE, model.measurements, query, price)),
        folded(say("sparsity.frontier"), slot(FRONTIER)),
        _method(subject),
        provenance(subject.bundle) if subject.bundle else None,
    ]


PAGE = ClassroomPage("sparsity", body, classroom.own_table)


@callback(
    [Output(each, "figure") for each in (L1_PATH, L2_PATH, KEPT)],
    Output(readout_id(LOG_C), "children"),
    [Output(each, "children") for each in (SUMMARY, SHRINKAGE, COMPARISON)],
    Input(LOG_C, "value"),
    Input(SHOWN, "value"),
    SEALED,
)
def show_penalty(log_C: object, shown: object, sealed: object) -> list[Any]:
    model = classroom.studied(sealed).study
    place = model.path.nearest(10 ** Query({"C": str(log_C)}).number("C", -1, -9, 9))
    cultivar = model.classes.index(shown) if shown in model.classes else 0
    return [
        *penalty.path_figures(model, cultivar, place),
        heat_map(model, model.path.l1[place].weights, range(len(model.measurements))),
        say("sparsity.c", C=float(f"{model.path.Cs[place]:.2g}")),
        in_one_piece(penalty.summary(model, place)),
        in_one_piece(penalty.shrinkage(model, cultivar, place)),
        in_one_piece(penalty.comparison(model, place)),
    ]


@callback(
    [Output(each, "children") for each in (ADVICE, PRESETS, COMPARED, FRONTIER)],
    Output(TRADE_OFF, "figure"),
    Output(message_id(MISTAKE), "children"),
    Output(message_id(TARGET), "children"),
    Output(message_id(PRICES), "children"),
    Input(PRICES, "value"),
    Input(forms.currency_id(PRICE), "value"),
    Input(MISTAKE, "value"),
    Input(TARGET, "value"),
    Input(PANEL, "value"),
    Input(AGAINST, "value"),
    SEALED,
)
def show_panels(
    typed_prices: list[str],
    currency: str,
    typed_mistake: str,
    typed_target: str,
    picked: object,
    against: object,
    sealed: object,
) -> list[Any]:
    subject = classroom.studied(sealed)
    model = subject.study
    nothing: list[Figure | None] = [None, None, None, blank()]
    if not forms.is_current(ctx.inputs_list[0], model.measurements):
        return [forms.outdated(), *nothing, "", "", [""] * len(typed_prices)]
    fields = [_mistake_field(), *forms.price_list(model.measurements)]
    amounts, (message, *price_messages) = read_fields(fields, [typed_mistake, *typed_prices])
    target, (target_message,) = read_fields([_target_field()], [typed_target], optional=True)
    messages = [message, target_message, price_messages]
    if amounts is None or target is None:
        waiting = answer(say("sparsity.none_yet"), say("sparsity.correct"))
        return [waiting, *nothing, *messages]
    mistake_cost, prices = amounts[0], np.array(amounts[1:])
    keys = picked if isinstance(picked, list) else []
    best, named = _named_panels(model, keys, prices, mistake_cost, target[0])
    presets = [
        forms.preset(name.label, {PANEL: _keys(model, panel)})
        for name, panel in named.items()
        if name is not PanelName.YOURS
    ]
    return [
        in_one_piece(panels.advice(subject, best, target[0], prices, currency)),
        [html.Span(say("sparsity.start_from")), *presets],
        in_one_piece(panels.panel_table(model, named, prices, mistake_cost, currency)),
        in_one_piece(panels.frontier_table(model, prices, currency)),
        panels.trade_off(model, named, np.ones(len(prices)), say("sparsity.assays_axis"))
        if against == "assays"
        else panels.trade_off(
            model, named, prices, say("sparsity.price_axis", currency=plain(str(currency)))
        ),
        *messages,
    ]


@notebook.serves("/sparsity")
def write_notebook(query: Query, sealed: str) -> Iterable[notebook.Cell]:
    subject = classroom.studied(sealed)
    model, (price, cost) = subject.study, _starting_point(subject)
    typed = forms.prices_in(query, len(model.measurements), price)
    prices = list(map(Measurement.parse, forms.price_list(model.measurements), typed))
    cost = _mistake_field().parse(query.text("mistake", f"{cost:g}"))
    target = _target_field().read(query.text("target"))
    _, named = _named_panels(model, _panel_in(query, model), np.array(prices), cost, target)
    followed = model.classes.index(query.choice("cultivar", model.classes, model.classes[0]))
    compared = {name.label: panel for name, panel in named.items()}
    return sparsity_cells(
        subject, _place_in(query, subject), followed, compared, prices, cost, target
    )


def _starting_point(subject: Subject) -> tuple[float, float]:
    """A measurement's price and a mistake's cost, until the user gives theirs."""
    return (OWN_PRICE, OWN_MISTAKE_COST) if subject.is_own else (ASSAY_PRICE, MISTAKE_COST)


def _place_in(query: Query, subject: Subject) -> int:
    path = subject.study.path
    return path.nearest(query.number("C", subject.parameters["l1_C"], path.Cs[0], path.Cs[-1]))


def _panel_in(query: Query, model: Study) -> list[str]:
    example = _keys(model, papers_five(model.measurements) or (0,))
    return query.choices("panel", [each.key for each in model.measurements], example)


def _named_panels(
    model: Study, keys: Collection[object], prices: FloatArray, mistake_cost: float, target: float
) -> tuple[Recommendation, dict[PanelName, Panel]]:
    """The advice, and the panels that it is compared with. `target` is in percent, or NaN."""
    best = (
        model.catalogue.recommend(prices, mistake_cost)
        if np.isnan(target)
        else model.catalogue.cheapest(prices, target / 100)
    )
    named = {
        PanelName.YOURS: tuple(i for i, each in enumerate(model.measurements) if each.key in keys),
        PanelName.RECOMMENDED: best.panel,
        PanelName.PAPERS_FIVE: papers_five(model.measurements),
        PanelName.EVERY_ASSAY: tuple(range(len(prices))),
    }
    return best, {name: panel for name, panel in named.items() if panel}


def _mistake_field() -> Measurement:
    return replace(cultivar_wines.PRICE, label=say("sparsity.mistake_cost"), unit="")


def _target_field() -> Measurement:
    return Measurement("target", say("sparsity.target"), "%", 1, 1, 100)


def _keys(model: Study, panel: Panel) -> list[str]:
    return [model.measurements[assay].key for assay in panel]


def _method(subject: Subject) -> Component:
    model, logistic = subject.study, subject.study.logistic_accuracy
    scoring = (
        say("sparsity.method.panels_and_five", protocol=model.protocol, **logistic)
        if "five" in logistic
        else say("sparsity.method.panels", protocol=model.protocol, **logistic)
    )
    of_wines: list[Child] = []
    if subject.bundle:
        metrics = subject.bundle.manifest.metrics
        adaptive = say(
            "sparsity.method.adaptive",
            assays=metrics["adaptive_assays"],
            accuracy=metrics["adaptive_accuracy"],
        )
        link = html.P(inline(adaptive, dcc.Link, href="/identify"))
        of_wines = [say("sparsity.method.defaults"), link]
    return folded(say("sparsity.method"), say("sparsity.method.paths"), scoring, *of_wines)
