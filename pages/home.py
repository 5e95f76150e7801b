"""`/`: takes each kind of user to their job."""

import dash
from dash import dcc, html
from dash.development.base_component import Component

from components import shell
from components.blocks import columns
from components.page import Task

_PITCH = (
    "Check a colour, read a day's spectra, score a wine from its analysis or watch a model "
    "learn. Four published studies, rebuilt as tools that show their evidence."
)
_DOORS = (
    ("In the cellar", "Does my wine look like a blanc de noir?", "Check a colour", "/check"),
    (
        "In the lab",
        "A day's photometer files in, a client's report out.",
        "Read spectra",
        "/spectra",
    ),
    ("In the classroom", "What does a learning rate really do?", "Start a lesson", "/convergence"),
)


def layout(**_: object) -> Component:
    """The three doors, then every page by task."""
    hero = html.Header(
        [html.H1(["Wine, ", html.Em("measured.")]), html.P(_PITCH)], className="hero"
    )
    directory = [_group(task) for task in Task if task is not Task.MANAGE and shell.pages(task)]
    return html.Div(
        [
            hero,
            columns(*(_door(*door) for door in _DOORS), least_rem=16),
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


dash.register_page(__name__, path="/", title="Vinoscope", description=_PITCH, layout=layout)
