"""`/cellar`: the lots. They are private, so a visitor sees a simulated cellar."""

import time
import uuid
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from dash import Input, Output, State, ctx, dcc, html, set_props
from dash.development.base_component import Component

from components.address import Query, link
from components.blocks import Child, folded, slot
from components.cellar.forms import ANSWERS, OPEN, REQUEST, SCRIPT, ask
from components.notice import notice
from components.page import Task, page
from data.errors import InputError
from data.lab import Lab
from data.messages import Message, say
from pages.admin import access
from pages.cellar import editors, listing, lot
from pages.guarded import FAULT, message_place, text, view
from service.access import guard
from service.store.database import reading, transaction
from service.store.location import StoreError
from service.tools.held import received
from service.tools.lots.requests import add_measured, carry_out
from service.tools.lots.simulated import simulated_cellar
from service.tools.measured import Measured

SHOWN, BODY, EDITOR, SAID = "cellar-shown", "cellar-body", "cellar-editor", "cellar-said"
ARRIVING, ADDRESS, INTAKE = "cellar-arriving", "cellar-address", "cellar-intake"
WAITING, DOOR = "cellar-waiting", "cellar-door"

SCRIPT.callback(
    "mount", Output("cellar-mounted", "data"), Input("cellar-drawn", "data"), given=[ARRIVING]
)
SCRIPT.callback(
    "askToSignIn",
    Output("cellar-greeted", "data"),
    Input("cellar-visited", "data"),
    given=[WAITING, DOOR],
)
SCRIPT.callback("showAddress", Input(ADDRESS, "data"), prevent_initial_call=True)
for _place in (EDITOR, SAID):
    SCRIPT.callback("reveal", Input(_place, "children"), given=[_place], prevent_initial_call=True)


@page("/cellar", Message("page.cellar"), Message("page.cellar.summary"), Task.CELLAR, order=2)
def layout(query: Query) -> list[Component]:
    shown = {"lot": query.text("lot"), "from": query.text("from")}
    try:
        who = guard.signed_in()
    except StoreError as error:
        return _for_visitors(shown, notice(str(error), tone="caution"))
    if who is None:
        is_asked = any(map(query.text, ("L", "blend", "setup")))
        colour = {name: query.text(name) for name in (*Lab._fields, "error") if name in query}
        door = access.door(query.text("setup"), urlencode(colour))
        waiting = html.Div(
            notice(say("lots.wines_wait"), tone="caution"), id=WAITING, hidden="L" not in colour
        )
        return [
            waiting,
            *_for_visitors(shown, folded(say("lots.sign_in"), door, id=DOOR, open=is_asked)),
            dcc.Store("cellar-visited", data=time.time()),
            dcc.Store("cellar-greeted"),
        ]
    with reading() as connection:
        editor = editors.for_address(connection, query)
    parts = [
        html.Div([message_place(FAULT), message_place(SAID)], className="cellar-said"),
        html.Div(editor, id=EDITOR, className="stack"),
        slot(BODY),
        html.Div(listing.intake(), id=INTAKE, hidden=bool(shown["lot"])),
        access.signed_in_as(who),
        dcc.Store(SHOWN, data=shown),
        dcc.Store("cellar-drawn", data=time.time()),
        *map(dcc.Store, (REQUEST, OPEN, ANSWERS, ARRIVING, ADDRESS, "cellar-mounted")),
    ]
    # Without a new key the stores would outlive a change of address, and repeat their requests.
    return [html.Div(parts, className="stack", key=uuid.uuid4().hex)]


@view(Output(BODY, "children"), Output(INTAKE, "hidden"), Input(SHOWN, "data"))
def show_lots(shown: object) -> tuple[list[Child], bool]:
    fields = _texts(shown)
    with reading() as connection:
        return _body(connection, fields, is_own=True), bool(fields.get("lot"))


@view(Input(OPEN, "data"), errors=SAID, prevent_initial_call=True)
def open_form(request: object) -> None:
    with reading() as connection:
        _open(editors.opened(connection, _fields(request)))


@view(Input(REQUEST, "data"), State(SHOWN, "data"), errors=SAID, prevent_initial_call=True)
def change_lots(request: object, shown: object) -> None:
    """A form that is refused stays as it was typed, beside the lots as they now are."""
    set_props(SHOWN, {"data": _texts(shown) | {"at": str(time.time())}})
    with transaction() as connection:
        done = carry_out(connection, _fields(request), guard.require_admin())
    undo = ask(say("batch.undo"), REQUEST, done.undo) if done.undo else None
    _finish(done.said, undo, done.lot or _texts(shown).get("lot", ""))


@view(Input(ARRIVING, "data"), Input(ANSWERS, "data"), errors=SAID, prevent_initial_call=True)
def add_to_lots(wines: object, answers: object) -> None:
    given = _fields(answers) if ctx.triggered_id == ANSWERS else {}
    with transaction() as connection:
        added = add_measured(
            connection, received(list[Measured], wines or []), given, guard.require_admin()
        )
        question = added.unknown and editors.unknown_names(connection, added.unknown, given)
    if question:
        _open(question)
    else:
        _finish(added.said, None, "")


def _open(form: Child) -> None:
    """What was said of the last change would seem to be said of this one."""
    set_props(EDITOR, {"children": form})
    set_props(SAID, {"children": None})


def _finish(said: Sequence[Message], undo: Child, shown_lot: str) -> None:
    told = html.Div([html.P(" ".join(map(str, said))), undo], className="question")
    set_props(SAID, {"children": notice(told, tone="good")})
    set_props(EDITOR, {"children": None})
    set_props(SHOWN, {"data": {"lot": shown_lot, "at": str(time.time())}})
    set_props(ADDRESS, {"data": link("/cellar", lot=shown_lot) if shown_lot else "/cellar"})


def _for_visitors(shown: dict[str, str], door: Component) -> list[Component]:
    with simulated_cellar() as connection:
        body = _body(connection, shown, is_own=False)
    label = notice(html.P([html.Strong(say("lots.simulated")), " ", say("lots.private")]))
    return [label, door, html.Div(body, className="stack")]


def _body(connection: Any, shown: dict[str, str], *, is_own: bool) -> list[Child]:
    start = int(shown["from"][:7]) if shown.get("from", "").isdecimal() else 0
    try:
        if shown.get("lot"):
            return lot.body(connection, shown["lot"], start, is_own=is_own)
    except InputError:
        missing = notice(say("lots.no_such_lot"), tone="caution") if is_own else None
        return [missing, *listing.body(connection, 0, is_own=is_own)]
    return listing.body(connection, start, is_own=is_own)


def _fields(request: object) -> dict[str, str]:
    return _texts(request.get("fields") if isinstance(request, dict) else None)


def _texts(posted: object) -> dict[str, str]:
    """A form's fields, whatever was posted in their place."""
    return {name: text(value) for name, value in posted.items()} if isinstance(posted, dict) else {}
