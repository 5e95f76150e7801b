"""The widgets of Admin."""

from collections.abc import Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from components.blocks import Child, Tone, note
from components.controls import labelled
from components.notice import notice
from components.scripts import Script

SCRIPT = Script("admin.js")


def text_field(id: str, label: str, autocomplete: str, hint: str | None = None) -> Component:
    """A field for a name or a password, as `autocomplete` tells the browser."""
    kind = "password" if "password" in autocomplete else "text"
    entry = dbc.Input(id=id, type=kind, value="", autocomplete=autocomplete)
    return labelled([label, html.Span(hint, className="unit") if hint else None], entry)


def form(*children: Child) -> Component:
    """Fields whose button Enter presses. admin.js keeps the browser from sending the form."""
    return html.Form(list(children), className="stack admin-form", **SCRIPT.needed)


def request_button(
    store: str,
    value: str,
    label: str,
    *,
    primary: bool = False,
    confirm: str | None = None,
    disabled: bool = False,
) -> Component:
    """A button that puts `{"value": value}` into a `dcc.Store`, once `confirm` is agreed to."""
    data = SCRIPT.action("request", store=store, value=value) | SCRIPT.needed
    data |= {"data-confirm": confirm} if confirm else {}
    kind = "button primary" if primary else "button"
    return html.Button(label, className=kind, disabled=disabled, **data)


def download_link(label: str, href: str) -> Component:
    """A link that saves a file, and looks like a button."""
    return html.A(label, href=href, download="", className="button")


def tabs(label: str, links: Mapping[str, str], current: str, *, minor: bool = False) -> Component:
    """Links by address, of which one is where the user is."""
    chips = [
        dcc.Link(text, href=href, className="chip current" if href == current else "chip")
        for href, text in links.items()
    ]
    named: dict[str, Any] = {"aria-label": label}
    return html.Nav(chips, className="chips admin-tabs" + " minor" * minor, **named)


def step(number: int, title: str, *children: Child) -> Component:
    """A numbered panel."""
    heading = html.H2([html.Span(number, className="step-number"), title])
    return html.Section([heading, *children], className="panel admin-step")


def message(text: str, tone: Tone) -> Component:
    """A notice that may name a command."""
    return notice(with_commands(text), tone=tone)


def with_commands(text: str) -> Component:
    """A paragraph, in which a command between backticks is set as code."""
    return html.P([html.Code(part) if at % 2 else part for at, part in enumerate(text.split("`"))])


def badge(text: str, tone: Tone = "neutral") -> Component:
    """A word of status."""
    return html.Span(text, className=f"admin-badge {tone}")


def entry(
    title: list[Child], detail: str, *actions: Child, below: Child = None, chosen: bool = False
) -> Component:
    """One of a list: what it is, a line about it, and its buttons."""
    words = html.Div([html.P(title, className="entry-title"), note(detail)])
    parts = [words, html.Div(list(actions), className="toolbar"), below]
    return html.Div(parts, className="admin-entry chosen" if chosen else "admin-entry")


def entries(items: list[Component]) -> Component | None:
    """A list of entries, or nothing."""
    return html.Div(items, className="admin-entries") if items else None
