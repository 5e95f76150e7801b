"""`/blend`: the largest clear blend, a blend by hand, or the closest to a colour."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from dash import Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from components.address import Query, link, remember
from components.blocks import answer, card, columns, folded, slot
from components.cellar.blend import blend_answer, blend_figure, order_table
from components.cellar.forms import lot_title
from components.cellar.worksheet import (
    SHEET,
    Cell,
    colour_cells,
    connect,
    worksheet,
)
from components.colour.legend import plane_legend
from components.controls import button, choice, toolbar
from components.figure import blank
from components.graph import graph
from components.number_field import field_group, message_id, number_field, read_fields
from components.page import Task, page
from data.errors import InputError
from data.lab import LAB, Lab
from data.lots import Lot
from data.messages import Coded, Message, say
from data.messages.numbers import format_by_spec
from data.tanks import VOLUME, tank_key
from models.colour.blend.order import MARGIN, USUAL_MARGIN
from service.access import guard
from service.store import lots
from service.store.database import reading
from service.tools.blend import Blended, Clearing, Matching, Mixing, Question, blend
from service.tools.lots.edits import tank_of
from service.tools.measured import Measured, linked_colour, stored
from service.tools.worksheets import ANY, RANGE, SheetRow, as_tanks, rows_in, typed_tanks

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
            [fields.pop("margin"), html.P(say("blend.margin_hint"), className="note")],
            className="for-largest",
        ),
        html.Div(
            [
                field_group(*list(fields.values())[:3], least_rem=5),
                fields["litres"],
                html.P(say("blend.target_hint"), className="note"),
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
        more=[dcc.Link(say("blend.from_lots"), href="/cellar", className="button")],
    )
    return [
        slot(ANSWER, announce=True),
        html.Div([asking, tanks], className="stack blend-form"),
        columns(
            slot(ORDER),
            html.Div(
                [
                    graph(PLANE, say("blend.plane"), note=say("blend.plane_note")),
                    plane_legend(with_svm=False),
                ],
                className="stack",
            ),
            least_rem=24,
        ),
        folded(say("blend.method"), say("blend.method.mixing"), say("blend.method.search")),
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
        rows = rows_in(data)
        tanks, faults = typed_tanks(rows, by_hand=asked == BlendQuestion.BY_HAND)
        marks = {
            "faults": faults,
            "litres": {at: (t.litres, t.available) for at, t in tanks.items()},
        }
        if not tanks:
            raise InputError("blend.begin")
        if faults or question is None:
            raise InputError("sheet.correct")
        blended = blend(as_tanks(rows, tanks), question)
    except InputError as error:
        return [*messages, marks, answer(say("blend.none_yet"), str(error)), None, blank()]
    assert blended.order is not None  # There are tanks.
    order, said = blended.order, (blended.headline, blended.explanation, blended.cautions)
    actions = toolbar(*_actions(blended, rows, dict(zip(tanks, order.litres, strict=True))))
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
def save_order(clicks: int | None, data: object, asked: str, *typed: str) -> Any:
    rows, (question, _) = rows_in(data), _question(asked, typed)
    tanks, faults = typed_tanks(rows, by_hand=asked == BlendQuestion.BY_HAND)
    if not (clicks and tanks and question) or faults:
        return no_update
    blended = blend(as_tanks(rows, tanks), question)
    return dcc.send_bytes(b"".join(blended.export("pdf")), "cellar-order.pdf")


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
    blended: Blended, rows: Sequence[SheetRow], litres: Mapping[int, int]
) -> list[Component | None]:
    by_hand = SHEET.action(
        "adjust",
        cell="take",
        texts=json.dumps({at: str(each) for at, each in litres.items()}),
        control=QUESTION,
        value=BlendQuestion.BY_HAND,
    )
    adjust = html.Button(say("blend.adjust"), className="button", **by_hand)
    if not blended.is_order:
        return [adjust, dcc.Link(say("blend.to_fining"), href="/fining", className="button")]
    ids = {at: rows[at].lot for at, each in litres.items() if each}
    record = link("/cellar", blend=",".join(f"{id}:{litres[at]}" for at, id in ids.items()))
    return [
        button(SAVE, say("blend.save"), primary=True),
        None if isinstance(blended.question, Mixing) else adjust,
        dcc.Link(say("blend.record"), href=record, className="button")
        if all(ids.values())
        else None,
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
    """The lots that the address names, for whoever may see them. Namesakes show their vintage."""
    if not (query.text("lots") and guard.signed_in()):
        return []
    ids = query.text("lots").split(",")
    with reading() as connection:
        found: list[Lot] = [lot for lot in lots.listed(connection) if lot.id in ids]
        keys = Counter(tank_key(lot.name) for lot in found)
        return [
            Measured.of(
                tank_of(connection, lot),
                lot=lot.id,
                name=lot_title(lot) if keys[tank_key(lot.name)] > 1 else lot.name,
            )
            for lot in found
        ]
