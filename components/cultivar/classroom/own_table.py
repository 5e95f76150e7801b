"""The place to drop a class's own table, and what was read from it. See own_table.js."""

from collections import Counter
from collections.abc import Callable, Sequence

from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

from components.address import Query
from components.blocks import card, note, slot
from components.controls import action_button, select, toolbar
from components.cultivar.classroom import notebook
from components.notice import cautions_notice, notice
from components.projector import room
from components.scripts import Script, words
from components.upload import drop_button, in_progress
from data.limits import UPLOAD_BYTES
from data.messages import Message, say
from data.own_table import MOST_CLASSES, MOST_MEASUREMENTS, MOST_ROWS
from models.cultivar.model import Study
from models.cultivar.subject import OwnTable, Subject

Body = Callable[[Query, Subject], Sequence[Component | None]]

_SEALED, _SETTINGS, _LABEL = "own-table-sealed", "own-table-settings", "own-table-label"
SEALED = State(_SEALED, "data")
"""The visitor's table, for `service.tools.classroom`, or nothing on the wines."""

_SCRIPT = Script("cultivar/classroom/own_table.js")
_SCRIPT.callback("open", Output(_SEALED, "data"), Input(_SETTINGS, "data"))
_SCRIPT.callback("chooseLabel", Input(_LABEL, "value"), prevent_initial_call=True)


class ClassroomPage:
    """A page whose `body` is about some wines, or about the table that its address names."""

    def __init__(self, name: str, body: Body, unseal: Callable[[object], OwnTable]) -> None:
        self._slot, self._body = f"{name}-body", body

        @callback(
            Output(self._slot, "children"),
            Input(_SEALED, "data"),
            State(_SETTINGS, "data"),
            prevent_initial_call=True,
        )
        def show_table(sealed: object, settings: object) -> list[Component | None]:
            table = unseal(sealed)
            query = Query(settings if isinstance(settings, dict) else {})
            return [_account(table), *(body(query, table.subject) if table.study else ())]

    def layout(
        self, query: Query, wines: Callable[[], Subject], *buttons: Component
    ) -> list[Component]:
        """`buttons` join the room's. An own table's body comes once the browser sends it."""
        body = slot(self._slot)
        body.children = None if "table" in query else self._body(query, wines())
        own = action_button(say("own_table.button"), _SCRIPT.action("toggle"))
        take_home = notebook.button(_SCRIPT.action("saveNotebook"))
        return [
            room(query, own, take_home, *buttons),
            _intake(),
            body,
            dcc.Store(_SEALED, data=""),  # Without any, a store takes back what it last held.
            dcc.Store(_SETTINGS, data=dict(query.settings)),
        ]


def _intake() -> Component:
    hint = say(
        "own_table.hint", rows=MOST_ROWS, measurements=MOST_MEASUREMENTS, classes=MOST_CLASSES
    )
    return html.Div(
        [
            html.Div(className="own-table-said", role="alert"),
            in_progress(_SCRIPT.action("cancel")),
            drop_button(say("own_table.drop"), hint, **_SCRIPT.action("choose")),
            html.Div(className="toolbar"),
        ],
        id="own-table",
        className="stack",
        hidden=True,
        **words(
            absent=say("own_table.absent"),
            unkept=say("own_table.unkept"),
            several=say("own_table.several"),
            use=say("own_table.use", name="{name}"),
            forget=say("own_table.forget", name="{name}"),
            leave=say("own_table.leave"),
            unanswered=say("batch.unanswered"),
            cancelled=say("own_table.cancelled"),
            tooLarge=say("request.too_large", megabytes=UPLOAD_BYTES // 10**6),
            mostBytes=str(UPLOAD_BYTES),
        ),
    )


def _account(table: OwnTable) -> Component:
    """What was read, what was left out, and the ways to change either."""
    leave = action_button(say("own_table.leave"), _SCRIPT.action("leave"))
    return card(
        toolbar(
            html.H2(table.name, className="subject"),
            select(_LABEL, say("own_table.label"), table.labels, table.id),
            leave,
        ),
        _contents(table, table.study) if table.study else notice(str(table.refusal), tone="bad"),
        cautions_notice(list(map(str, table.notes))),
        note(say("own_table.stays")),
        id="own-table-account",
    )


def _contents(table: OwnTable, study: Study) -> Component:
    sizes = Counter(study.scorer.wines.codes.tolist())
    classes = [
        Message("own_table.class_size", name=name, rows=sizes[code])
        for code, name in enumerate(study.classes)
    ]
    return html.P(
        say(
            "own_table.read",
            used=sizes.total(),
            rows=table.row_count,
            classes=classes,
            measured=len(study.measurements),
            names=[each.name for each in study.measurements],
        )
    )
