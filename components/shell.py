"""What surrounds every page: the document, the navigation, and the two switches."""

import json
from pathlib import Path
from typing import Any

import dash
from dash import Input, dcc, html
from dash.development.base_component import Component

from components import scripts
from components.blocks import in_one_piece
from components.page import Task
from components.scripts import Script
from data.messages import say
from data.messages.catalogue import language_names
from data.messages.language import language

ADDRESS, REVISIT = "address", "revisit"
# Dash redraws a page only when the address differs from the one that it last saw. The address
# also changes behind its back (see `remember`), so address.js asks for a redraw through this.
ROUTING_INPUTS: dict[str, Any] = {"_revisit": Input(REVISIT, "data")}
_SCRIPT, _FRESHNESS = Script("shell.js"), Script("freshness.js")
# Dash starts once the shell's scripts have run. It looks for the words of the comment.
RENDERER = f'import("{_SCRIPT.url}").then(({{ start }}) => start()); // new DashRenderer'


def index_html() -> str:
    """The HTML document around the app."""
    template = (Path(__file__).parent / "index.html").read_text(encoding="utf-8")
    return template.replace("{%modules%}", scripts.head(_SCRIPT))


def with_words(document: str) -> str:
    """The HTML document with the few words that it has of its own."""
    document = document.replace("{%language%}", language.get())
    return document.replace("{%noscript%}", say("shell.noscript"))


def pages(task: Task | None = None) -> list[dict[str, Any]]:
    """Every page that can be visited, or those of one task, in order."""
    known = [page for page in dash.page_registry.values() if "not_found" not in page["module"]]
    return [page for page in known if task in (None, page.get("task"))]


def layout() -> Component:
    """The shell, around whichever page the address names."""
    return html.Div(
        [
            in_one_piece(
                html.A(say("shell.skip"), href="#page", className="skip-link"),
                html.Header([_bar(), _navigation(), _languages()], className="masthead"),
            ),
            html.Main(dash.page_container, id="page", tabIndex=-1),
            in_one_piece(*_banners()),
            dcc.Location(ADDRESS, refresh="callback-nav"),
            dcc.Store(REVISIT),
        ],
        className="shell",
        style={  # What the stylesheet writes on a stale result.
            "--waiting": json.dumps(say("shell.waiting"), ensure_ascii=False),
            "--out-of-date": json.dumps(say("shell.out_of_date"), ensure_ascii=False),
        },
    )


def _banners() -> list[Component]:
    return [
        _banner(
            "result",
            html.Button(say("shell.try_again"), **_FRESHNESS.action("tryAgain")),
            unanswered=say("shell.unanswered"),
            faded=say("shell.result_unanswered"),
            refused=say("shell.result_refused", cause="{cause}"),
        ),
        _banner(
            "action",
            html.Button(say("shell.close"), **_FRESHNESS.action("dismissFailure")),
            unanswered=say("shell.action_unanswered"),
            refused="{cause}",
        ),
    ]


def _banner(of: str, button: Component, **texts: str) -> Component:
    """It shows once freshness.js has put one of the texts into it."""
    kind = f"connection-lost of-{of}"
    return html.Div([html.Span(), button], className=kind, role="alert", **scripts.words(**texts))


def _bar() -> Component:
    return html.Div(
        [
            dcc.Link(
                [html.Img(src="/assets/logo.svg", alt=""), "Vinoscope"], href="/", className="brand"
            ),
            _icon_button("theme", "toggleTheme", say("shell.theme")),
            _icon_button("menu", "toggleMenu", say("shell.menu")),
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
                html.P(task.label, className="eyebrow"),
                *(dcc.Link(str(page["heading"]), href=page["path"]) for page in pages(task)),
            ]
        )
        for task in Task
        if pages(task)
    ]
    return html.Nav(groups, className="navigation")


def _languages() -> Component:
    buttons = [
        html.Button(name, lang=code, **_switch_to(code)) for code, name in language_names().items()
    ]
    return html.Div(buttons, className="languages")


def _switch_to(code: str) -> dict[str, Any]:
    pressed = {"aria-pressed": json.dumps(code == language.get())}
    return pressed | Script("language.js").action("switchLanguage", language=code)


_SCRIPT.callback("markCurrentPage", Input(ADDRESS, "pathname"))
