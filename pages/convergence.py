"""`/convergence`: gradient descent, played frame by frame."""

from contextlib import suppress
from functools import cache
from typing import Any

from dash import (
    ClientsideFunction,
    Input,
    Output,
    State,
    callback,
    clientside_callback,
    ctx,
    dcc,
    html,
)
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, card, folded, note, slot
from components.controls import button, select
from components.cultivar.convergence import results, settings, stage
from components.cultivar.convergence.film import View, film
from components.cultivar.convergence.share import qr_code
from components.page import Task, page
from data.cultivar_wines import ASSAYS, cultivar_wines
from data.errors import InputError
from models.cultivar import CULTIVAR
from models.cultivar.classroom import Deadline, try_out
from models.cultivar.lessons import LESSONS, lesson_for
from models.cultivar.split import Split, Wines
from service import registry

STORY, TABLES, FILM = "convergence-story", "convergence-tables", "convergence-film"
FOLLOWED, PINS = "convergence-cultivar", "convergence-pins"
ADDRESS, CODE = "convergence-address", "convergence-code"
COLUMNS = {each.key: column for column, each in enumerate(ASSAYS)}

remember(**settings.IDS, x=stage.PAIR[0], y=stage.PAIR[1], cultivar=FOLLOWED)
remember(pins=Input(PINS, "data"))
clientside_callback(ClientsideFunction("convergence", "load"), Input(FILM, "data"))


@page(
    "/convergence",
    "Convergence",
    "Watch gradient descent learn to tell three cultivars apart.",
    Task.CULTIVAR,
    order=4,
)
def layout(query: Query) -> list[Component]:
    shipped = registry.pretrained(CULTIVAR)
    classes, assays = shipped.model.classes, {each.key: each.label for each in ASSAYS}
    names = {name: name for name in classes}
    x, y = LESSONS[0].pair
    views = [
        select(stage.PAIR[0], "Two features: across", assays, query.choice("x", assays, x)),
        select(stage.PAIR[1], "Two features: up", assays, query.choice("y", assays, y)),
        select(FOLLOWED, "Cultivar followed", names, query.choice("cultivar", names, classes[0])),
    ]
    pictures = [
        stage.picture("boundary", "Two features", stage.legend(classes)),
        stage.picture(
            "ground",
            "Their path downhill",
            "Two weights of the cultivar followed. Darker ground is lower loss.",
        ),
        stage.picture(
            "loss",
            f"Loss, all {len(ASSAYS)} features",
            "Solid: training wines. Dashed: test wines. Grey: another run's mean.",
        ),
        card(*settings.controls(query), *views, id="convergence-settings"),
        stage.picture(
            "fall", "Rate of fall", "Training loss shed in a step. A cross marks a rise."
        ),
        stage.picture("weights", "Weights", f"All {len(ASSAYS)} of the cultivar followed."),
        stage.picture("accuracy", "Accuracy", "Solid: training wines. Dashed: test wines."),
    ]
    close = html.Form(html.Button("Close", className="button"), method="dialog")
    projecting = " projecting" if query.text("projector") == "1" else ""
    return [
        html.Div(
            [
                stage.room_buttons(),
                stage.lessons(),
                slot(STORY, announce=True),
                stage.transport(),
                html.Div(pictures, className="pictures"),
            ],
            id="convergence-classroom",
            className=f"stack classroom{projecting}",
        ),
        slot(TABLES),
        html.Div(button(stage.UNPIN, "Clear the pins")),
        _method(),
        note(
            f"This page always trains on the {shipped.manifest.data_size} public UCI wines, for "
            f"which its lessons were written. scikit-learn's rows are from model {shipped.version}."
        ),
        html.Dialog([slot(CODE), close], className="share", title="QR code"),
        dcc.Store(FILM),
        dcc.Store(ADDRESS),
        dcc.Store(PINS, data=query.text("pins")),
    ]


@callback(
    Output(FILM, "data"),
    Output(STORY, "children"),
    Output(TABLES, "children"),
    Output(stage.UNPIN, "hidden"),
    Input(PINS, "data"),
    [Input(each, "value") for each in (*stage.PAIR, FOLLOWED, *settings.IDS.values())],
)
def show_run(pinned: object, x: object, y: object, followed: object, *texts: object) -> Any:
    try:
        experiment = settings.read(texts)
    except InputError as error:
        return None, answer("This cannot be run", str(error), tone="bad"), None, True
    model, split, deadline = registry.pretrained(CULTIVAR).model, _split(), Deadline()
    lesson, pins = lesson_for(experiment), settings.read_pins(pinned)
    others = {f"Pin {number}": pin for number, pin in enumerate(pins, start=1)}
    if lesson and lesson.baseline and lesson.baseline not in pins:
        others["Baseline"] = lesson.baseline
    pair = COLUMNS.get(str(x), 0), COLUMNS.get(str(y), 1)
    view = View(pair, model.classes.index(followed) if followed in model.classes else 0)
    trial = try_out(split, experiment, pair, deadline)
    compared = {name: try_out(split, other, pair, deadline) for name, other in others.items()}
    return (
        film(cultivar_wines(), split, trial, compared, view),
        results.story(trial),
        [
            results.comparison({"This run": trial} | compared, model),
            results.by_cultivar(trial.whole, model.classes),
        ],
        not pins,
    )


@callback(
    Output(PINS, "data"),
    Input(stage.PIN, "n_clicks"),
    Input(stage.UNPIN, "n_clicks"),
    State(PINS, "data"),
    [State(each, "value") for each in settings.IDS.values()],
    prevent_initial_call=True,
)
def pin_run(_pin: object, _unpin: object, pinned: object, *texts: object) -> str:
    if ctx.triggered_id == stage.UNPIN:
        return ""
    pins = settings.read_pins(pinned)
    with suppress(InputError):  # The page already says what is wrong with the run.
        pins.append(settings.read(texts))
    return settings.write_pins(list(dict.fromkeys(pins)))


@callback(Output(CODE, "children"), Input(ADDRESS, "data"), prevent_initial_call=True)
def show_code(address: object) -> list[Component | None]:
    return qr_code(address)


@cache
def _split() -> Split:
    return Split.of(Wines.of(cultivar_wines()), registry.pretrained(CULTIVAR).model.test_rows)


def _method() -> Component:
    return folded(
        "What is being computed",
        "Each cultivar has a yes-or-no classifier, ŷ = σ(Xw + b), and its loss is the mean "
        "cross-entropy. A step subtracts the learning rate times the gradient, Xᵀ(ŷ − y) / n. That "
        "is the paper's Algorithm 1, on its split of the wines. A penalty adds λ‖w‖₁ or λ‖w‖²/2, "
        "which the contours include and the loss curves leave out.",
        "The boundary and path are a second run with the same settings and only two features, so "
        "that all of it can be seen. Its contours are drawn at the bias that it ends with.",
        "From zero weights the first loss is ln 2, where the paper reports about 1.1. The paper "
        "also finds that a rate of 0.002 diverges; on standardised wines, even 10 does not.",
        "A long run keeps about a hundred frames, closest together at the start. The step buttons "
        "move between them, and playback glides.",
    )
