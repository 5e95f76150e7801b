"""`/`: takes each kind of user to their job."""

import dash
from dash import dcc, html
from dash.development.base_component import Component

from components import shell
from components.blocks import columns, inline
from components.page import Task
from data.messages import say


def layout(**_: object) -> Component:
    """The three doors, then every page by task."""
    heading = html.H1(inline(say("home.heading"), html.Em))
    hero = html.Header([heading, html.P(say("home.pitch"))], className="hero")
    doors = [
        _door(say("home.cellar"), say("home.cellar.question"), say("home.cellar.go"), "/check"),
        _door(say("home.lab"), say("home.lab.question"), say("home.lab.go"), "/spectra"),
        _door(say("home.class"), say("home.class.question"), say("home.class.go"), "/convergence"),
    ]
    directory = [_group(task) for task in Task if task is not Task.MANAGE and shell.pages(task)]
    return html.Div(
        [
            hero,
            columns(*doors, least_rem=16),
            columns(*directory, least_rem=15),
        ],
        className="page home",
    )


def _door(place: str, question: str, action: str, path: str) -> Component:
    parts = [html.P(place, className="eyebrow"), html.H2(question), html.Span(f"{action} →")]
    return dcc.Link(parts, href=path, className="panel door")


def _group(task: Task) -> Component:
    entries = [
        html.Li(
            [
                dcc.Link(str(page["heading"]), href=page["path"]),
                html.P(str(page["summary"]), className="note"),
            ]
        )
        for page in shell.pages(task)
    ]
    return html.Section([html.H2(task.label), html.Ul(entries)], className="directory")


dash.register_page(
    __name__, path="/", title="Vinoscope", description=lambda: say("home.pitch"), layout=layout
)
