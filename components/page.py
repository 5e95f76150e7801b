"""How a module in `pages` becomes a page."""

from collections.abc import Callable, Sequence
from enum import auto

import dash
from dash import Input, dcc, html
from dash.development.base_component import Component

from components.address import Query, revisit_on
from components.notice import notice
from data.errors import UnavailableError
from data.messages import Coded, Message, say

Layout = Callable[[Query], Sequence[Component | None]]

_RETRY, _RETRY_MS = "page-retry", 4000
revisit_on(Input(_RETRY, "n_intervals"))


class Task(Coded):
    """The groups of the navigation, in order."""

    CELLAR = auto()
    LAB = auto()
    LEARN = auto()
    EVIDENCE = auto()
    MANAGE = auto()


def page(
    path: str, name: Message, summary: Message, task: Task, order: int
) -> Callable[[Layout], Layout]:
    """Register a layout under its heading. `order` is its place among the pages of its task."""

    def register(layout: Layout) -> Layout:
        # `_revisit` is one of the shell's `ROUTING_INPUTS`, and no setting.
        def framed(_revisit: object = None, **settings: str | list[str]) -> Component:
            heading = [
                html.P(task.label, className="eyebrow"),
                html.H1(str(name)),
                html.P(str(summary), className="page-summary"),
            ]
            try:
                body = layout(Query(settings))
            except UnavailableError as error:
                said = say("shell.result_refused", cause=error.message)
                body = [notice(said, tone="bad"), dcc.Interval(id=_RETRY, interval=_RETRY_MS)]
            return html.Div(
                [html.Header(heading, className="page-heading"), *body],
                className="page",
                key=path,
            )

        dash.register_page(
            layout.__module__,
            path=path,
            title=lambda **_: say("page.title", name=name),
            description=lambda **_: str(summary),
            order=order,
            layout=framed,
            task=task,
            heading=name,
            summary=summary,
        )
        return layout

    return register
