"""`/convergence`: gradient descent, played frame by frame."""

from contextlib import suppress
from typing import Any

from dash import Input, Output, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, card, folded, note, slot
from components.controls import button, select
from components.cultivar.convergence import form, player, results
from components.cultivar.convergence.frames import PictureChoice, run_frames
from components.cultivar.convergence.share import qr_code
from components.page import Task, page
from components.projector import room
from data.cultivar_wines import ASSAYS, cultivar_wines
from data.errors import InputError
from data.messages import Message, say
from models.cultivar import CULTIVAR
from models.cultivar.lessons import LESSONS, lesson_for
from service import registry
from service.tools import classroom

STORY, TABLES, FRAMES = "convergence-story", "convergence-tables", "convergence-frames"
FOLLOWED, PINS = "convergence-cultivar", "convergence-pins"
ADDRESS, CODE = "convergence-address", "convergence-code"
COLUMNS = {each.key: column for column, each in enumerate(ASSAYS)}

remember(**form.IDS, x=player.PAIR[0], y=player.PAIR[1], cultivar=FOLLOWED)
remember(pins=Input(PINS, "data"))
player.SCRIPT.callback("load", Input(FRAMES, "data"))


@page(
    "/convergence",
    Message("page.convergence"),
    Message("page.convergence.summary"),
    Task.LEARN,
    order=1,
)
def layout(query: Query) -> list[Component]:
    shipped = registry.pretrained(CULTIVAR)
    classes, assays = shipped.model.classes, {each.key: each.label for each in ASSAYS}
    names = {name: name for name in classes}
    x, y = LESSONS[0].pair
    views = [
        select(player.PAIR[0], say("convergence.across"), assays, query.choice("x", assays, x)),
        select(player.PAIR[1], say("convergence.up"), assays, query.choice("y", assays, y)),
        select(
            FOLLOWED,
            say("convergence.followed"),
            names,
            query.choice("cultivar", names, classes[0]),
        ),
    ]
    pictures = [
        player.picture("boundary", say("convergence.boundary"), player.legend(classes)),
        player.picture(
            "landscape",
            say("convergence.landscape"),
            say("convergence.landscape_note"),
        ),
        player.picture(
            "loss",
            say("convergence.loss_of_all", features=len(ASSAYS)),
            say("convergence.loss_note"),
        ),
        card(*form.controls(query), *views, id="convergence-settings"),
        player.picture("fall", say("convergence.fall"), say("convergence.fall_note")),
        player.picture(
            "weights",
            say("convergence.weights"),
            say("convergence.weights_note", weights=len(ASSAYS)),
        ),
        player.picture("accuracy", say("metric.accuracy"), say("convergence.accuracy_note")),
    ]
    close = html.Form(html.Button(say("shell.close"), className="button"), method="dialog")
    return [
        room(query, player.share_button()),
        html.Div(
            [
                player.lessons(),
                slot(STORY, announce=True),
                player.controls(),
                html.Div(pictures, className="pictures"),
            ],
            id="convergence-classroom",
            className="stack classroom",
            **player.SCRIPT.needed,
            **player.script_words(),
        ),
        slot(TABLES),
        html.Div(button(player.UNPIN, say("convergence.unpin"))),
        _method(),
        note(
            say("convergence.provenance", wines=shipped.manifest.data_size, version=shipped.version)
        ),
        html.Dialog([slot(CODE), close], className="share", title=say("convergence.qr_code")),
        dcc.Store(FRAMES),
        dcc.Store(ADDRESS),
        dcc.Store(PINS, data=query.text("pins")),
    ]


@callback(
    Output(FRAMES, "data"),
    Output(STORY, "children"),
    Output(TABLES, "children"),
    Output(player.UNPIN, "hidden"),
    Output(player.PIN, "children"),
    Input(PINS, "data"),
    [Input(each, "value") for each in (*player.PAIR, FOLLOWED, *form.IDS.values())],
)
def show_run(pinned: object, x: object, y: object, followed: object, *texts: object) -> Any:
    try:
        settings = form.read(texts)
    except InputError as error:
        refusal = answer(say("convergence.cannot_run"), str(error), tone="bad")
        return None, refusal, None, True, say("convergence.pin")
    model = registry.pretrained(CULTIVAR).model
    lesson, pins = lesson_for(settings), form.read_pins(pinned)
    others = {
        Message("convergence.pinned", number=number): pin
        for number, pin in enumerate(pins, start=1)
    }
    if lesson and lesson.baseline and lesson.baseline not in pins:
        others[Message("convergence.baseline")] = lesson.baseline
    pair = COLUMNS.get(str(x), 0), COLUMNS.get(str(y), 1)
    shown = PictureChoice(pair, model.classes.index(followed) if followed in model.classes else 0)
    run = classroom.run(settings, pair)
    pinned_runs = {name: classroom.run(other, pair) for name, other in others.items()}
    return (
        run_frames(cultivar_wines(), classroom.split(), run, pinned_runs, shown).to_json(),
        results.story(run),
        [
            results.comparison(
                {Message("convergence.this_run"): run} | pinned_runs, model, classroom.split()
            ),
            results.by_cultivar(run.all_features, model.classes),
        ],
        not pins,
        say("convergence.is_pinned") if settings in pins else say("convergence.pin"),
    )


@callback(
    Output(PINS, "data"),
    Input(player.PIN, "n_clicks"),
    Input(player.UNPIN, "n_clicks"),
    State(PINS, "data"),
    [State(each, "value") for each in form.IDS.values()],
    prevent_initial_call=True,
)
def pin_run(_pin: object, _unpin: object, pinned: object, *texts: object) -> str:
    if ctx.triggered_id == player.UNPIN:
        return ""
    pins = form.read_pins(pinned)
    with suppress(InputError):  # The page already says what is wrong with the run.
        pins.append(form.read(texts))
    return form.write_pins(list(dict.fromkeys(pins)))


@callback(Output(CODE, "children"), Input(ADDRESS, "data"), prevent_initial_call=True)
def show_code(address: object) -> list[Component | None]:
    return qr_code(address)


def _method() -> Component:
    return folded(
        say("convergence.method"),
        say("convergence.method.descent"),
        say("convergence.method.two_features"),
        say("convergence.method.paper"),
        say("convergence.method.frames"),
    )
