"""Messages that stand beside a result, or in its place."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from components.blocks import Child, Tone, paragraphs
from data.errors import Problem
from data.messages import say

_MOST_SHOWN = 20


def notice(*children: Child, tone: Tone = "neutral") -> Component:
    """A message. A bad one interrupts a screen reader."""
    role = "alert" if tone == "bad" else None
    return html.Div(paragraphs(*children), className=f"notice {tone}", role=role)


def cautions_notice(texts: Sequence[str]) -> Component | None:
    """A list of things to know, or nothing."""
    return notice(html.Ul(list(map(html.Li, texts))), tone="caution") if texts else None


def problems(refused: Sequence[Problem]) -> Component | None:
    """What was refused and why, or nothing."""
    if not refused:
        return None
    items = [html.Li(str(problem)) for problem in refused[:_MOST_SHOWN]]
    more = len(refused) - _MOST_SHOWN
    return notice(html.Ul(items), say("notice.more", more=more) if more > 0 else None, tone="bad")
