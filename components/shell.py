"""What surrounds every page: the document, the navigation and the theme switch."""

from pathlib import Path
from typing import Any

import dash
from dash import Input, dcc, html
from dash.development.base_component import Component

from components import scripts
from components.page import Task
from components.scripts import Script

# Dash redraws a page only when the address differs from the one that it last saw. The address
# also changes behind its back (see `remember`), so address.js asks for a redraw through this.
ROUTING_INPUTS: dict[str, Any] = {"_revisit": Input("revisit", "data")}
ADDRESS = "address"
_SCRIPT, _FRESHNESS = Script("shell.js"), Script("freshness.js")
# Dash starts once the shell's scripts have run. It looks for the words of the comment.
RENDERER = f'import("{_SCRIPT.url}").then(({{ start }}) => start()); // new DashRenderer'


def index_html() -> str:
    """The HTML document around the app."""
    template = (Path(__file__).parent / "index.html").read_text(encoding="utf-8")
    return template.replace("{%modules%}", scripts.head(_SCRIPT))


def pages(task: Task | None = None) -> list[dict[str, Any]]:
    """Every page that can be visited, or those of one task, in order."""
    known = [page for page in dash.page_registry.values() if "not_found" not in page["module"]]
    return [page for page in known if task in (None, page.get("task"))]


def layout() -> Component:
    """The shell, around whichever page the address names."""
    return html.Div(
        [
            html.A("Skip to the page", href="#page", className="skip-link"),
            html.Header([_bar(), _navigation()], className="masthead"),
            html.Main(dash.page_container, id="page", tabIndex=-1),
            _failure(
                "result",
                "The server did not answer, so the faded results are out of date.",
                "Try again",
                "tryAgain",
            ),
            _failure(
                "action",
                "The server did not answer, so that may not have been done.",
                "Close",
                "dismissFailure",
            ),
            dcc.Location(ADDRESS, refresh="callback-nav"),
            dcc.Store("revisit"),
        ],
        className="shell",
    )


def _failure(of: str, words: str, label: str, action: str) -> Component:
    parts = [html.Span(words), html.Button(label, **_FRESHNESS.action(action))]
    return html.Div(parts, className=f"connection-lost of-{of}", role="alert")


def _bar() -> Component:
    return html.Div(
        [
            dcc.Link(
                [html.Img(src="/assets/logo.svg", alt=""), "Vinoscope"], href="/", className="brand"
            ),
            _icon_button("theme", "toggleTheme", "Switch between light and dark"),
            _icon_button("menu", "toggleMenu", "Menu"),
        ],
        className="bar",
    )


def _icon_button(name: str, action: str, label: str) -> Component:
    attributes = {"aria-label": label, **_SCRIPT.action(action)}
    return html.Button(title=label, className=f"icon-button {name}-button", **attributes)


def _navigation() -> Component:
    groups = [
        html.Div(
            [
                html.P(task, className="eyebrow"),
                *(dcc.Link(page["name"], href=page["path"]) for page in pages(task)),
            ]
        )
        for task in Task
        if pages(task)
    ]
    return html.Nav(groups, className="navigation")


_SCRIPT.callback("markCurrentPage", Input(ADDRESS, "pathname"))
