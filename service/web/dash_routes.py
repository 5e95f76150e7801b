"""Dash's own routes trust what is posted to them, and answer nonsense with a 500."""

from typing import Any

from dash import Dash
from dash.exceptions import DependencyException
from flask import abort, request
from pydantic import BaseModel, Field, ValidationError

CALLBACK_PATH = "/_dash-update-component"


class _Property(BaseModel):
    id: str | dict[str, str | float | bool]
    property: str


class _Call(BaseModel):
    output: str
    outputs: list[_Property | list[_Property]] | _Property = []
    inputs: list[_Property | list[_Property]]
    state: list[_Property | list[_Property]] = []
    changed: list[str] = Field(alias="changedPropIds")


def guard(app: Dash) -> None:
    """Answer 400 to what is no call of a callback, and 404 for an unknown component file."""
    app.server.register_error_handler(DependencyException, lambda _: ("No such file.", 404))

    @app.server.before_request
    def require_a_call() -> None:
        is_call = request.path == CALLBACK_PATH and request.method == "POST"
        if is_call and not _fits(request.get_json(), app.callback_map):
            abort(400)


def _fits(body: object, callbacks: dict[str, Any]) -> bool:
    try:
        call = _Call.model_validate(body)
    except ValidationError:
        return False
    known = callbacks.get(call.output, {})
    sent = len(call.inputs), len(call.state)
    return "callback" in known and sent == (len(known["inputs"]), len(known["state"]))
