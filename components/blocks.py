"""The blocks that pages are laid out with."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from dash import html
from dash.development.base_component import Component

from components.dash_adapter import Markup
from data.messages.numbers import format_probability

Child = Component | str | None
Tone = Literal["good", "caution", "bad", "neutral"]


def card(*children: Child, title: str | None = None, **attributes: Any) -> Component:
    """A raised panel."""
    heading = [html.H2(title)] if title else []
    return html.Section([*heading, *children], className="panel", **attributes)


def columns(*children: Child, least_rem: int = 20) -> Component:
    """Equal columns, as many as fit at this least width."""
    return html.Div(list(children), className="columns", style={"--least": f"{least_rem}rem"})


def beside(controls: Child, *results: Child) -> Component:
    """Controls in a narrow column with their results beside them, or below on a phone."""
    return html.Div([controls, html.Div(list(results), className="stack")], className="beside")


def slot(id: str, *, announce: bool = False) -> Component:
    """A place that a callback fills. With `announce`, screen readers read out each change."""
    return html.Div(id=id, className="stack result", role="status" if announce else None)


def in_one_piece(*children: Child) -> Component:
    """Parts without ids, as one component. Dash works on each that it has at every change."""
    return Markup(content=children)


def answer(headline: str, *details: Child, tone: Tone = "neutral") -> Component:
    """A page's answer in plain words. A detail given as text becomes a paragraph."""
    return html.Section([html.H2(headline), *paragraphs(*details)], className=f"answer {tone}")


def figures(values: Mapping[str, str]) -> Component:
    """A row of key figures, by label."""
    pairs = [html.Div([html.Dt(label), html.Dd(value)]) for label, value in values.items()]
    return html.Dl(pairs, className="figures")


def chances(bars: Iterable[tuple[str, float, str]]) -> Component:
    """A bar for each label, probability and colour."""
    return html.Div(
        [
            html.Div(
                [html.Span(label), html.Strong(format_probability(probability))],
                style={"--share": f"{probability:.1%}", "--colour": colour},
            )
            for label, probability, colour in bars
        ],
        className="chances",
    )


def folded(title: str, *children: Child, id: str | None = None, open: bool = False) -> Component:
    """A section that can be closed. With an `id`, its `open` property can drive a callback."""
    body = html.Div(paragraphs(*children), className="stack")
    named: dict[str, Any] = {"id": id} if id else {}
    return html.Details([html.Summary(title), body], className="panel folded", open=open, **named)


def folds(*sections: Child) -> Component:
    """Folded sections as one list."""
    return html.Div(list(sections), className="folds")


def note(text: str) -> Component:
    """Small print."""
    return html.P(text, className="note")


def inline(text: str, element: Callable[..., Component], **attributes: Any) -> list[Child]:
    """One sentence, with the part that it has in [brackets] as a link or another element."""
    before, inside, after = re.split(r"[][]", text)
    return [before, element(inside, **attributes), after]


def paragraphs(*children: Child) -> list[Component]:
    """The children without None, and with each text as a paragraph."""
    return [html.P(c) if isinstance(c, str) else c for c in children if c is not None]
