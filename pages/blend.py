"""`/blend`: the largest clear blend, a blend by hand, or the closest to a colour."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from dash import Input, Output, State, callback, dcc, html, no_update, set_props
from dash.development.base_component import Component

from components.address import Query, link, remember
from components.blocks import answer, card, columns, folded, note, slot
from components.cellar.blend import blend_answer, blend_figure, order_table
from components.cellar.worksheet import (
    SHEET,
    Cell,
    colour_cells,
    connect,
    worksheet,
)
from components.colour.legend import plane_legend
from components.colour.links import link_with
from components.controls import action_button, choice, link_button, toolbar
from components.figure import blank
from components.graph import graph
from components.number_field import field_group, message_id, number_field, read_fields
from components.page import Task, page
from data.errors import InputError, MessageError
from data.lab import LAB, Lab
from data.messages import Coded, Message, say
from data.messages.numbers import format_by_spec
from data.tanks import MOST_TANKS, VOLUME
from models.colour.blend.order import MARGIN, USUAL_MARGIN
from service.access import guard
from service.store.database import reading
from service.tools.blend import Blended, Clearing, Matching, Mixing, Question, blend
from service.tools.lots.blending import Renewal, as_measured, parts_text, renewal
from service.tools.measured import Measured, linked_colour, stored
from service.tools.worksheets.rows import SheetRow, rows_in
from service.tools.worksheets.tanks import ANY, RANGE, as_tanks, typed_tanks

QUESTION, ANSWER, ORDER, PLANE = "blend-question", "blend-answer", "blend-order", "blend-plane"
SAVE, PDF, ROWS = "blend-save", "blend-pdf", "blend-rows"
SETTINGS = {"margin": MARGIN, **{f"to_{axis.key}": axis for axis in LAB}, "litres": VOLUME}
FIELDS = {name: f"blend-{name}" for name in SETTINGS}
EXAMPLE = (
    (4000, 98.6, -0.1, 4.3),
    (2500, 98.1, 0.7, 4.9),
    (3000, 97.3, 1.9, 5.1),
    (1200, 95.4, 4.8, 5.6),
)

connect("blend", ANSWER)
remember(question=QUESTION, **FIELDS)


class BlendQuestion(Coded):
    """What the page is asked."""

    LARGEST = "largest"
    BY_HAND = "by_hand"
    TARGET = "target"


@page("/blend", Message("page.blend"), Message("page.blend.summary"), Task.CELLAR, order=3)
def layout(query: Query) -> list[Component]:
    fields = {
        name: number_field(
            FIELDS[name],
            each,
            query.text(name, format_by_spec(USUAL_MARGIN, "g") * (each is MARGIN)),
        )
        for name, each in SETTINGS.items()
    }
    questions = {each: each.label for each in BlendQuestion}
    asking = card(
        choice(
            QUESTION,
            say("blend.question"),
            questions,
            query.choice("question", questions, BlendQuestion.LARGEST),
        ),
        html.Div(
            [fields.pop("margin"), note(say("blend.margin_hint"))],
            className="for-largest",
        ),
        html.Div(
            [
                field_group(*list(fields.values())[:3], least_rem=5),
                fields["litres"],
                note(say("blend.target_hint")),
            ],
            className="for-target",
        ),
    )
    tanks = worksheet(
        "blend",
        say("blend.tanks"),
        _cells(),
        add=say("blend.add"),
        drop_hint=say("blend.drop_hint"),
        example=[
            {"name": say("lots.tank", number=n), "volume": litres, **Lab(*colour)._asdict()}
            for n, (litres, *colour) in enumerate(EXAMPLE, start=1)
        ],
        incoming=stored([*linked_colour(query.text), *_lots_in(query)]),
        more=[link_button(say("blend.from_lots"), "/cellar")],
    )
    return [
        slot(ANSWER, announce=True),
        html.Div([asking, tanks], className="stack blend-form"),
        columns(
            slot(ORDER),
            graph(
                PLANE,
                say("blend.plane"),
                note=say("blend.plane_note"),
                key=plane_legend(with_svm=False),
            ),
            least_rem=24,
        ),
        folded(say("blend.method"), say("blend.method.mixing"), say("blend.method.search")),
        # Dash would send every row to a button's callback each time that the answer draws it.
        html.Button(id=SAVE, hidden=True),
        dcc.Download(PDF),
    ]


@callback(
    [Output(message_id(field), "children") for field in FIELDS.values()],
    Output("blend-faults", "data"),
    Output(ANSWER, "children"),
    Output(ORDER, "children"),
    Output(PLANE, "figure"),
    Input(ROWS, "data"),
    Input(QUESTION, "value"),
    [Input(field, "value") for field in FIELDS.values()],
    prevent_initial_call=True,
)
def show_blend(data: object, asked: str, *typed: str) -> list[Any]:
    question, messages = _question(asked, typed)
    marks: dict[str, Any] = {}
    try:
        blended, rows = _blended(data, asked, question, marks)
    except MessageError as error:
        return [*messages, marks, answer(say("blend.none_yet"), str(error)), None, blank()]
    assert blended.order is not None  # There are tanks.
    order, said = blended.order, (blended.headline, blended.explanation, blended.cautions)
    actions = toolbar(*_actions(blended, rows, dict(zip(rows, order.litres, strict=True))))
    shown = blend_answer(*said, order, actions, is_order=blended.is_order)
    table = order_table(order) if blended.is_order else None
    return [*messages, marks, shown, table, blend_figure(order)]


@callback(
    Output(PDF, "data"),
    Input(SAVE, "n_clicks"),
    State(ROWS, "data"),
    State(QUESTION, "value"),
    [State(field, "value") for field in FIELDS.values()],
    prevent_initial_call=True,
)
def save_order(_: int, data: object, asked: str, *typed: str) -> Any:
    """If a lot has changed since the answer was drawn, the page answers anew instead."""
    marks: dict[str, Any] = {}
    with suppress(MessageError):
        blended = _blended(data, asked, _question(asked, typed)[0], marks)[0]
        if not marks["renewed"]:
            return dcc.send_bytes(b"".join(blended.export("pdf")), say("download.order") + ".pdf")
    set_props(ROWS, {"data": data})
    return no_update


def _blended(
    data: object, asked: str, question: Question | None, marks: dict[str, Any]
) -> tuple[Blended, dict[int, SheetRow]]:
    """The blend, and each tank's row. Even without one, `marks` gets what the sheet must show."""
    sent = rows_in(data)
    renewed, gone = _renewal(sent[:MOST_TANKS])
    rows = [renewed.get(at, row) for at, row in enumerate(sent)]
    tanks, faults = typed_tanks(rows, by_hand=asked == BlendQuestion.BY_HAND)
    marks |= {
        "faults": faults | {at: {"name": str(why)} for at, why in gone.items()},
        "litres": {at: (tank.litres, tank.available) for at, tank in tanks.items()},
        "renewed": [(sent[at].cells, row.stored()) for at, row in renewed.items()],
    }
    if not tanks:
        raise InputError("blend.begin")
    if marks["faults"] or question is None:
        raise InputError("sheet.correct")
    return blend(as_tanks(rows, tanks), question), {at: rows[at] for at in tanks}


def _question(asked: str, typed: Sequence[str]) -> tuple[Question | None, list[str]]:
    """With a message for each field, of which only the question's own are read."""
    margin, *target, litres = typed
    if asked == BlendQuestion.BY_HAND:
        return Mixing(), [""] * len(FIELDS)
    if asked != BlendQuestion.TARGET:
        values, messages = read_fields([MARGIN], [margin])
        return Clearing(*values) if values else None, [*messages, *[""] * (len(FIELDS) - 1)]
    colour, messages = read_fields(LAB, target)
    volume, more = read_fields([VOLUME], [litres], optional=True)
    if colour is None or volume is None:
        return None, ["", *messages, *more]
    return Matching(Lab(*colour), round(volume[0]) if volume[0] >= 0 else None), [""] * len(FIELDS)


def _actions(
    blended: Blended, rows: Mapping[int, SheetRow], litres: Mapping[int, int]
) -> list[Component | None]:
    by_hand = SHEET.action(
        "adjust",
        cell="take",
        texts=json.dumps({at: str(each) for at, each in litres.items()}),
        control=QUESTION,
        value=BlendQuestion.BY_HAND,
    )
    adjust = action_button(say("blend.adjust"), by_hand)
    if tank := blended.to_fine:
        fining = link_with("/fining", tank.colour, tank.error, tank.litres)
        return [adjust, link_button(say("blend.fine_tank", name=tank.name), fining)]
    if not blended.is_order:
        return [adjust]
    parts = [(rows[at].measured or Measured(), each) for at, each in litres.items() if each]
    record = link("/cellar", blend=parts_text(parts))
    return [
        action_button(say("blend.save"), SHEET.action("press", id=SAVE), "primary"),
        None if isinstance(blended.question, Mixing) else adjust,
        link_button(say("blend.record"), record) if all(each.lot for each, _ in parts) else None,
    ]


def _cells() -> list[Cell]:
    locks = {
        ANY: say("lock.any"),
        "in": say("lock.in"),
        "out": say("lock.out"),
        RANGE: say("lock.range"),
    }
    return [
        Cell("name", say("column.tank"), is_number=False),
        Cell("volume", say("column.litres")),
        *colour_cells(),
        Cell("lock", say("lock.title"), options=locks),
        Cell("range", say("lock.litres"), placeholder="200-800"),
        Cell("take", say("column.gives"), has_slider=True, placeholder=say("lock.in")),
    ]


def _lots_in(query: Query) -> list[Measured]:
    """The lots that the address names, for whoever may see them."""
    if not (query.text("lots") and guard.signed_in()):
        return []
    with reading() as connection:
        return list(as_measured(connection, query.text("lots").split(",")).values())


def _renewal(rows: Sequence[SheetRow]) -> Renewal:
    """Lots are private, so a visitor's rows cannot be compared with them."""
    private = {at: Message("blend.lot_private") for at, row in enumerate(rows) if row.lot}
    if not (private and guard.signed_in()):
        return Renewal({}, private)
    with reading() as connection:
        return renewal(connection, rows)
