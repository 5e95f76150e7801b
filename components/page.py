"""How a module in `pages` becomes a page."""

from collections.abc import Callable, Sequence
from enum import StrEnum

import dash
from dash import Input, dcc, html
from dash.development.base_component import Component

from components.address import Query, revisit_on
from components.notice import notice
from data.errors import UnavailableError
from data.messages import say

Layout = Callable[[Query], Sequence[Component | None]]

_RETRY, _RETRY_MS = "page-retry", 4000
revisit_on(Input(_RETRY, "n_intervals"))


class Task(StrEnum):
    """The groups of the navigation, in order."""

    COLOUR = "Judge colour"
    QUALITY = "Raise quality"
    CULTIVAR = "Tell cultivars"
    EVIDENCE = "Weigh the evidence"
    MANAGE = "Manage"


def page(path: str, name: str, summary: str, task: Task, order: int) -> Callable[[Layout], Layout]:
    """Register a layout under its heading. `order` is its place among the pages of its task."""

    def register(layout: Layout) -> Layout:
        def framed(**settings: str | list[str]) -> Component:
            heading = [html.P(task, className="eyebrow"), html.H1(name), html.P(summary)]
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
            name=name,
            title=f"{name} · Vinoscope",
            description=summary,
            order=order,
            layout=framed,
            task=task,
        )
        return layout

    return register
