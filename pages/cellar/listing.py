"""The list of lots."""

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component
from sqlalchemy import Connection

from components.address import link
from components.admin import download_link
from components.blocks import Child, answer, card, folded, note
from components.cellar.forms import OPEN, REQUEST, SCRIPT, ask, day_field, lot_title
from components.cellar.intake import file_intake, intake_words
from components.controls import action_button, link_button, toolbar
from components.scripts import words
from data.lots import Lot, LotEvent, LotMeasurement
from data.messages import say
from data.messages.names import some_of
from data.messages.numbers import format_date, format_number
from data.tanks import MOST_TANKS
from service.store import lots
from service.tools.lots.requests import reference
from service.tools.lots.views import Cellar, Direction, Standing, cellar
from service.tools.lots.words import about, cellar_headline

PAGE_ROWS = 30
_ARROWS = {Direction.PINKER: "↗", Direction.STEADY: "→", Direction.PALER: "↘"}


def body(connection: Connection, start: int, *, is_own: bool) -> list[Child]:
    """The answer, and a page of the lots from this one on."""
    shown = cellar(connection)
    standings, actions = shown.standings, toolbar(*_actions(shown)) if is_own else None
    if not standings:
        return [answer(say("lots.none_yet"), say("lots.begin"), actions), _deleted(connection)]
    at_risk = [lot.name for lot in shown.at_risk]
    rows = [_row(shown, each, is_own=is_own) for each in standings[start : start + PAGE_ROWS]]
    names = html.P(str(some_of(at_risk))) if at_risk else None
    return [
        answer(
            cellar_headline(shown),
            names,
            actions,
            tone="caution" if at_risk else "good" if shown.clear else "neutral",
        ),
        card(
            html.Ul(rows, className="lots-list"),
            pager(start, start + PAGE_ROWS < len(standings)),
            note(say("lots.room_means")),
        ),
        _deleted(connection) if is_own else None,
    ]


def restore_button(record: Lot | LotMeasurement | LotEvent) -> Component:
    """Brings back what was deleted."""
    return ask(say("lots.bring_back"), REQUEST, {"action": "restore", **reference(record)})


def intake() -> Component:
    """Where files are dropped."""
    zone = file_intake(
        "lots", say("sheet.drop"), say("lots.drop_hint"), day_field(None, say("lots.day_otherwise"))
    )
    store = html.Button(say("lots.take_tables"), className="button primary")
    waiting = [html.P(say("lots.check_columns")), store]
    return html.Div(
        card(
            zone,
            html.Div(waiting, className="lots-waiting question", hidden=True),
            title=say("lots.add_many"),
        ),
        className="lots-intake",
        **words(**intake_words()),
    )


def pager(start: int, has_more: bool, **settings: str) -> Component | None:
    """Links to the rows before and after these."""
    steps = [(say("lots.previous"), start - PAGE_ROWS)] * (start > 0)
    steps += [(say("lots.next"), start + PAGE_ROWS)] * has_more
    links = [
        link_button(label, link("/cellar", **settings, **{"from": max(to, 0)}))
        for label, to in steps
    ]
    return toolbar(*links) if links else None


def _actions(shown: Cellar) -> list[Component | None]:
    """All are the lots that hold wine. While fewer than two do, Blend asks for the volumes."""
    measured = [each.lot for each in reversed(shown.standings) if each.row is not None]
    holding = [lot for lot in measured if lot.litres]
    full = [lot.id for lot in (holding if len(holding) > 1 else measured)]
    blending = SCRIPT.action("blendTicked", all=",".join(full[:MOST_TANKS]))
    return [
        ask(say("lots.new"), OPEN, {"new": "lot"}, "primary"),
        action_button(say("lots.blend"), blending) if len(full) > 1 else None,
        download_link(say("lots.export"), "/cellar/lots.xlsx") if shown.standings else None,
    ]


def _row(shown: Cellar, standing: Standing, *, is_own: bool) -> Component:
    lot, row, moved = standing.lot, standing.row, standing.direction
    tick = html.Label(
        [
            dbc.Input(type="checkbox", name=lot.id, className="form-check-input"),
            html.Span(lot.name, className="visually-hidden"),
        ]
    )
    colour = "transparent" if row is None else shown.judged.check(row).colour.hex
    verdict = say("lots.not_measured") if row is None else str(shown.judged.label(row))
    is_used_up = lot.id in shown.used_up
    day = format_date(standing.day) if standing.day else ""
    when = say("lots.expected_on", day=standing.day) if standing.expected else day
    cells = [
        html.Span(className="blend-swatch", style={"background": colour}),
        html.Span([html.Strong(lot.name), html.Small(about(lot, is_used_up))]),
        html.Span([html.Strong(verdict, className="verdict"), html.Small(when)]),
        html.Span(
            [
                html.Strong(
                    "" if standing.room is None else format_number(standing.room, 2, signed=True)
                ),
                html.Small(f"{_ARROWS[moved]} {moved.label}" if moved else ""),
            ]
        ),
    ]
    tone = (
        "" if standing.room is None or is_used_up else "at-risk" if standing.is_at_risk else "clear"
    )
    ticked = tick if is_own and row is not None else html.Span() if is_own else None
    return html.Li([ticked, dcc.Link(cells, href=link("/cellar", lot=lot.id))], className=tone)


def _deleted(connection: Connection) -> Component | None:
    found = lots.listed(connection, deleted=True)[:PAGE_ROWS]
    rows = [
        html.Div(
            [
                html.P(lot_title(each)),
                restore_button(each),
            ],
            className="question",
        )
        for each in found
    ]
    return folded(say("lots.deleted_lots"), *rows) if rows else None
