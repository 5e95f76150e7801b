"""`/`: what needs attention, the way back to recent work, and every page by who uses it."""

import dash
from dash import Input, Output, dcc, html
from dash.development.base_component import Component

from components import shell
from components.address import link
from components.blocks import answer, inline, note, slot
from components.controls import link_button, toolbar
from components.page import Task
from components.recent import recent_work
from data.messages import Message, say
from pages.guarded import view
from service.access import guard
from service.store.database import reading
from service.store.location import StoreError
from service.tools.lots.views import cellar
from service.tools.lots.words import cellar_headline

AT_RISK = "cellar-at-risk"
_MOST_LOTS = 8
_PURPOSES = {
    Task.CELLAR: Message("home.cellar"),
    Task.LAB: Message("home.lab"),
    Task.LEARN: Message("home.learn"),
    Task.EVIDENCE: Message("home.evidence"),
}


def layout(**_: object) -> Component:
    """Only an admin's page has a place for the lots."""
    heading = html.H1(inline(say("home.heading"), html.Em))
    start = link_button(say("home.go"), "/check")
    return html.Div(
        [
            html.Header([heading, html.P(say("home.pitch")), start], className="hero"),
            slot(AT_RISK) if _is_signed_in() else None,
            recent_work(),
            html.Div(list(map(_group, _PURPOSES))),
        ],
        className="page home",
    )


@view(Output(AT_RISK, "children"), Input(AT_RISK, "id"), errors=AT_RISK)
def show_lots_at_risk(_: object) -> Component | None:
    with reading() as connection:
        shown = cellar(connection)
    if not (shown.at_risk or shown.clear):
        return None
    links = [link_button(e.name, link("/cellar", lot=e.id)) for e in shown.at_risk[:_MOST_LOTS]]
    onward = toolbar(*links, link_button(say("home.all_lots"), "/cellar", "primary"))
    return answer(cellar_headline(shown), onward, tone="caution" if links else "good")


def _is_signed_in() -> bool:
    try:
        return guard.signed_in() is not None
    except StoreError:  # Lots and Admin say what is wrong.
        return False


def _group(task: Task) -> Component:
    entries = [
        html.Li(
            dcc.Link(
                [html.Strong(str(page["heading"])), note(str(page["summary"]))], href=page["path"]
            )
        )
        for page in shell.pages(task)
    ]
    heading = html.Div([html.H2(task.label), note(str(_PURPOSES[task]))])
    return html.Section([heading, html.Ul(entries)], className="directory")


dash.register_page(
    __name__, path="/", title="Vinoscope", description=lambda: say("home.pitch"), layout=layout
)
