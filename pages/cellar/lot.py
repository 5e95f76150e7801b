"""One lot: where it stands, how it has moved, and all that is recorded of it."""

from collections.abc import Sequence

import numpy as np
from dash import dcc, html
from dash.development.base_component import Component
from sqlalchemy import Connection

from components.admin import download_link, entries, entry
from components.blocks import Child, answer, card, columns, folded, note
from components.cellar.forms import OPEN, REQUEST, ask
from components.cellar.history import colour_figure, path_figure, room_figure
from components.colour.legend import plane_legend
from components.colour.links import link_with
from components.controls import link_button, toolbar
from components.graph import graph
from components.notice import cautions_notice, notice
from data.lots import Lot, LotEvent, LotMeasurement
from data.messages import say
from data.messages.numbers import format_date
from pages.cellar.listing import PAGE_ROWS, pager, restore_button
from service.store import lots
from service.tools.lots import words
from service.tools.lots.requests import reference
from service.tools.lots.views import LotHistory, history

Record = LotMeasurement | LotEvent


def body(connection: Connection, id: str, start: int, *, is_own: bool) -> list[Child]:
    """The lists show a page of their records, from this one on."""
    shown = history(connection, id)
    lot, back = shown.lot, dcc.Link(say("lots.all"), href="/cellar")
    if lot.deleted:
        said = html.Div(
            [html.P(say("lots.was_deleted", name=lot.name)), restore_button(lot)],
            className="question",
        )
        return [back, notice(said, tone="caution")]
    measured = lots.latest(connection, LotMeasurement, id, most=PAGE_ROWS + 1, skipped=start)
    events = lots.latest(connection, LotEvent, id, most=PAGE_ROWS + 1, skipped=start)
    return [
        back,
        answer(
            f"{lot.name}: {words.headline(shown)}",
            note(words.about(lot, shown.is_used_up)),
            " ".join(words.explanation(shown)) or None,
            toolbar(*_actions(shown)) if is_own else None,
            tone="good" if shown.room >= 0 else "caution" if shown.room < 0 else "neutral",
        ),
        cautions_notice(words.past_limits(shown)),
        *(_figures(shown) if shown.colours else ()),
        card(html.P(" ".join(words.score_remarks(shown))), title=words.score_headline(shown)),
        columns(
            card(_entries(measured[:PAGE_ROWS], is_own=is_own), title=say("sheet.measurements")),
            card(_entries(events[:PAGE_ROWS], is_own=is_own), title=say("sheet.events")),
            least_rem=24,
        ),
        pager(start, max(len(measured), len(events)) > PAGE_ROWS, lot=id),
        _deleted(connection, lot) if is_own else None,
    ]


def _actions(shown: LotHistory) -> list[Component | None]:
    lot, fining = shown.lot, None
    if shown.room < 0:
        address = link_with(
            "/fining", shown.judged.check(-1).colour, shown.colours[-1].error, lot.litres
        )
        fining = link_button(say("blend.to_fining"), address)
    return [
        ask(say("lots.add_measurement"), OPEN, {"new": "measurement", "lot": lot.id}, "primary"),
        ask(say("lots.add_event"), OPEN, {"new": "event", "lot": lot.id}),
        fining,
        download_link(say("lots.pdf"), f"/cellar/lots/{lot.id}.pdf"),
        *_changes(lot),
    ]


def _figures(shown: LotHistory) -> list[Component | None]:
    days, judged = [each.day for each in shown.colours], shown.judged
    room = room_figure(days, judged.room, shown.events)
    path = path_figure(shown.bundle.model, days, [each.colour for each in judged.checks])
    colours = colour_figure(days, judged.checks.colours, shown.events)
    return [
        graph(
            "cellar-room", say("lots.room_title"), room, height_rem=16, note=say("lots.room_means")
        )
        if np.isfinite(judged.room).any()
        else None,
        columns(
            graph("cellar-colour", say("lots.colour_title"), colours, height_rem=19),
            graph(
                "cellar-path",
                say("lots.path"),
                path,
                height_rem=19,
                key=plane_legend(with_svm=False),
            ),
        ),
    ]


def _entries(records: Sequence[Record], *, is_own: bool) -> Child:
    listed = [_entry(each, *(_changes(each) if is_own else ())) for each in records]
    return entries(listed) if listed else note(say("lots.nothing_yet"))


def _entry(record: Record, *actions: Component) -> Component:
    day = format_date(record.day)
    if isinstance(record, LotEvent):
        return entry([f"{day} · {record.kind.label}"], words.event_text(record), *actions)
    title = " · ".join([day, *([record.colour.text] if record.colour else [])])
    analyses = say("names.all", names=words.analyses(record))
    return entry([title], " ".join([analyses, *words.kinds(record)]), *actions)


def _changes(record: Lot | Record) -> list[Component]:
    is_blend = isinstance(record, LotEvent) and record.blend
    delete = say("lots.delete_blend") if is_blend else say("lots.delete")
    return [
        ask(say("lots.correct"), OPEN, reference(record)),
        ask(delete, REQUEST, {"action": "delete", **reference(record)}),
    ]


def _deleted(connection: Connection, lot: Lot) -> Component | None:
    found: list[Record] = [
        *lots.latest(connection, LotMeasurement, lot.id, most=PAGE_ROWS, deleted=True),
        *lots.latest(connection, LotEvent, lot.id, most=PAGE_ROWS, deleted=True),
    ]
    listed = entries([_entry(each, restore_button(each)) for each in found])
    return folded(say("lots.deleted_records"), listed) if found else None
