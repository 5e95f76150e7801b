"""All that the Python code knows of Dash beyond its documented names.

Each item says why it is here, and has a test in tests/pages/test_dash_adapter.py. The browser's
side is dash.js.
"""

from typing import Any, ClassVar

from dash import Dash
from dash.development.base_component import Component
from dash.exceptions import DependencyException
from dash.fingerprint import check_fingerprint
from flask import Request, Response, abort, request
from pydantic import BaseModel, Field, ValidationError

from data.messages import say

CALLBACK_PATH = "/_dash-update-component"
_LIBRARIES_PATH = "/_dash-component-suites/"
_ANY_PAGE = "/<path:path>"


class _OurOwn(Component):
    """1. A component of our own: dash.js says why.

    These are the attributes that Dash's generator gives a component's class. It needs Node.
    """

    _namespace = "vinoscope_components"
    PROPERTIES: ClassVar[tuple[str, ...]]

    def __init__(self, **properties: Any) -> None:
        self._prop_names = list(self.PROPERTIES)
        self._valid_wildcard_attributes = []
        self.available_properties, self.available_wildcard_properties = self._prop_names, []
        super().__init__(**properties)


class Graph(_OurOwn):
    """A Plotly figure."""

    _type, PROPERTIES = "Graph", ("id", "figure", "clickData", "className", "style")


class TextTable(_OurOwn):
    """A table of texts. `numbers` marks the columns that are set right."""

    _type, PROPERTIES = "TextTable", ("headings", "numbers", "rows")


class Markup(_OurOwn):
    """Elements that are drawn as one component, and so are no callback's input or output."""

    _type, PROPERTIES = "Markup", ("content",)


def script_name(incoming: Request) -> str:
    """2. The script that a request is for, under which it is kept once compressed; or nothing.

    Dash serves a library under any fingerprint, so each new one would be another copy to keep.
    """
    if (incoming.endpoint or "").startswith(_LIBRARIES_PATH):
        return check_fingerprint(incoming.path)[0]
    return incoming.path if incoming.blueprint == "scripts" else ""


class _Property(BaseModel):
    id: str | dict[str, str | float | bool]
    property: str


class _Call(BaseModel):
    output: str
    outputs: list[_Property | list[_Property]] | _Property = []
    inputs: list[_Property | list[_Property]]
    state: list[_Property | list[_Property]] = []
    changed: list[str] = Field(alias="changedPropIds")


def guard(app: Dash, pages: set[str]) -> None:
    """3. Give Dash's own routes the right statuses.

    They answer 500 to what is no call of a callback and for an unknown component file, and 200
    for an address that is none of `pages`.
    """
    app.server.register_error_handler(
        DependencyException, lambda _: (say("shell.no_such_file"), 404)
    )

    @app.server.before_request
    def require_a_call() -> None:
        is_call = request.path == CALLBACK_PATH and request.method == "POST"
        if is_call and not _fits(request.get_json(), app.callback_map):
            abort(400)

    @app.server.after_request
    def mark_unknown_address(response: Response) -> Response:
        if request.endpoint == _ANY_PAGE and request.path.rstrip("/") not in pages:
            response.status_code = 404
        return response


def _fits(body: object, callbacks: dict[str, Any]) -> bool:
    try:
        call = _Call.model_validate(body)
    except ValidationError:
        return False
    known = callbacks.get(call.output, {})
    sent = len(call.inputs), len(call.state)
    return "callback" in known and sent == (len(known["inputs"]), len(known["state"]))
