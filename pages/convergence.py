"""`/convergence`: gradient descent, played frame by frame."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from dash import Input, Output, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, card, folded, in_one_piece, note, slot
from components.controls import button, select
from components.cultivar.classroom import notebook
from components.cultivar.classroom.cells.convergence import convergence_cells
from components.cultivar.classroom.own_table import SEALED, ClassroomPage
from components.cultivar.convergence import form, player, results
from components.cultivar.convergence.frames import run_frames
from components.cultivar.convergence.share import qr_code
from components.page import Task, page
from data.errors import InputError
from data.messages import Message, say
from models.cultivar.classroom import PictureChoice, RunSettings
from models.cultivar.lessons import LESSONS, lesson_for
from models.cultivar.logistic import Method
from models.cultivar.subject import Subject
from service.tools import classroom

STORY, TABLES, FRAMES = "convergence-story", "convergence-tables", "convergence-frames"
FOLLOWED, PINS = "convergence-cultivar", "convergence-pins"
ADDRESS, CODE = "convergence-address", "convergence-code"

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
    return PAGE.layout(query, lambda: classroom.descended(None), player.share_button())


def body(query: Query, subject: Subject) -> list[Component | None]:
    classes, keys = subject.study.classes, _keys(subject)
    assays = {each.key: each.name for each in subject.study.measurements}
    shown = _shown_in(query, subject)
    views = [
        select(player.PAIR[0], say("convergence.across"), assays, keys[shown.pair[0]]),
        select(player.PAIR[1], say("convergence.up"), assays, keys[shown.pair[1]]),
        select(
            FOLLOWED, say("convergence.followed"), {c: c for c in classes}, classes[shown.cultivar]
        ),
    ]
    legend = player.legend(classes)
    pictures = [
        player.picture("boundary", say("convergence.boundary"), legend, say("convergence.marks")),
        player.picture(
            "landscape",
            say("convergence.landscape"),
            say("convergence.landscape_note"),
        ),
        player.picture(
            "loss",
            say("convergence.loss_of_all", features=len(assays)),
            legend,
            say("convergence.loss_note"),
        ),
        card(*form.controls(query), *views, id="convergence-settings"),
        player.picture("fall", say("convergence.fall"), legend, say("convergence.fall_note")),
        player.picture(
            "weights",
            say("convergence.weights"),
            say("convergence.weights_note", weights=len(assays)),
        ),
        player.picture("accuracy", say("metric.accuracy"), say("convergence.accuracy_note")),
    ]
    close = html.Form(html.Button(say("shell.close"), className="button"), method="dialog")
    return [
        html.Div(
            [
                player.lessons(with_views=not subject.is_own),
                note(say("convergence.lessons_own")) if subject.is_own else None,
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
        html.Div(button(player.UNPIN, say("convergence.unpin")), className="unpin"),
        in_one_piece(_method(subject)),
        note(say("convergence.provenance", wines=bundle.manifest.data_size, version=bundle.version))
        if (bundle := subject.bundle)
        else None,
        html.Dialog([slot(CODE), close], className="share", title=say("convergence.qr_code")),
        dcc.Store(FRAMES),
        dcc.Store(ADDRESS),
        dcc.Store(PINS, data=query.text("pins")),
    ]


PAGE = ClassroomPage("convergence", body, classroom.own_table)


@callback(
    Output(FRAMES, "data"),
    Output(STORY, "children"),
    Output(TABLES, "children"),
    Output(player.UNPIN, "hidden"),
    Output(player.PIN, "children"),
    Input(PINS, "data"),
    [Input(each, "value") for each in (*player.PAIR, FOLLOWED, *form.IDS.values())],
    SEALED,
)
def show_run(pinned: object, x: object, y: object, followed: object, *values: object) -> Any:
    *texts, sealed = values
    subject, pins = classroom.descended(sealed), form.read_pins(pinned)
    shown = _shown(subject, x, y, followed)
    try:
        settings = form.read(texts)
        others = _beside(settings, pins)
        (run, *beside), loss_map = classroom.runs(subject, [settings, *others.values()], shown)
    except InputError as error:
        refusal = answer(say("convergence.cannot_run"), str(error), tone="bad")
        return None, in_one_piece(refusal), None, not pins, say("convergence.pin")
    pinned_runs = dict(zip(others, beside, strict=True))
    return (
        run_frames(subject, run, loss_map, pinned_runs, shown).to_json(),
        in_one_piece(results.story(run, subject)),
        in_one_piece(
            results.comparison({Message("convergence.this_run"): run} | pinned_runs, subject),
            results.by_cultivar(run.all_features, subject.study.classes),
        ),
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


@notebook.serves("/convergence")
def write_notebook(query: Query, sealed: str) -> Iterable[notebook.Cell]:
    subject = classroom.descended(sealed)
    shown = _shown_in(query, subject)
    settings = form.read(form.in_address(query))
    others = _beside(settings, form.read_pins(query.text("pins")))
    (run, *beside), _ = classroom.runs(subject, [settings, *others.values()], shown)
    return convergence_cells(subject, run, dict(zip(map(str, others), beside, strict=True)), shown)


def _beside(settings: RunSettings, pins: list[RunSettings]) -> dict[Message, RunSettings]:
    """The runs that this one is compared with: the pins, and its lesson's baseline."""
    others = {
        Message("convergence.pinned", number=number): pin
        for number, pin in enumerate(pins, start=1)
    }
    if (lesson := lesson_for(settings)) and lesson.baseline and lesson.baseline not in pins:
        others[Message("convergence.baseline")] = lesson.baseline
    return others


def _keys(subject: Subject) -> list[str]:
    return [each.key for each in subject.study.measurements]


def _shown_in(query: Query, subject: Subject) -> PictureChoice:
    return _shown(subject, query.text("x"), query.text("y"), query.text("cultivar"))


def _shown(subject: Subject, x: object, y: object, followed: object) -> PictureChoice:
    """An own table opens on the two measurements that have the most weight."""
    keys, classes = _keys(subject), subject.study.classes
    heaviest = [keys[each] for each in subject.study.fits[Method.L2].ranking[:2]]
    usual = heaviest if subject.is_own else LESSONS[0].pair
    across, up = (keys.index(k if k in keys else u) for k, u in zip((x, y), usual, strict=True))
    return PictureChoice((across, up), classes.index(followed) if followed in classes else 0)


def _method(subject: Subject) -> Component:
    return folded(
        say("convergence.method"),
        say("convergence.method.descent"),
        say("convergence.method.two_features"),
        None if subject.is_own else say("convergence.method.paper"),
        say("convergence.method.frames"),
    )
