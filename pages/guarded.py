"""How each callback of Admin and Lots is registered: checked on the server, its errors shown."""

import functools
import time
from collections.abc import Callable
from typing import Any

from dash import Input, State, callback, html, no_update, set_props
from dash.development.base_component import Component

from components.admin import message
from data.errors import MessageError
from service.access import guard

FAMILY, CHANGED, FAULT = "admin-family", "admin-changed", "admin-fault"
THE_FAMILY = State(FAMILY, "data")
ON_CHANGE = Input(CHANGED, "data")

Handler = Callable[..., Any]


def view(*dependencies: Any, errors: str = FAULT, **options: Any) -> Callable[[Handler], Handler]:
    """A callback for admins alone. A `MessageError` becomes a message in the place `errors`."""

    def register(handler: Handler) -> Handler:
        @functools.wraps(handler)
        def guarded(*values: Any) -> Any:
            try:
                guard.require_admin()
                return handler(*values)
            except MessageError as error:
                set_props(errors, {"children": message(str(error), "bad")})
                return no_update

        return callback(*dependencies, **options)(guarded)

    return register


def action(
    messages: str, *dependencies: Any, door: bool = False, redraw: bool = True
) -> Callable[[Handler], Handler]:
    """A callback that changes something, and then has every view drawn again.

    The handler gets the admin's name first, and returns what to say in the place `messages`. At a
    `door`, where nobody is signed in yet, only the request's origin is checked.
    """

    def register(handler: Handler) -> Handler:
        @functools.wraps(handler)
        def guarded(*values: Any) -> None:
            try:
                guard.require_same_origin()
                who = () if door else (guard.require_admin(),)
                if not values[0]:  # The control was drawn or cleared, not used.
                    return
                said = handler(*who, *values)
                shown = message(said, "good") if said else None
            except MessageError as error:
                shown = message(str(error), "bad")
            set_props(messages, {"children": shown})
            if redraw and not door:
                set_props(CHANGED, {"data": time.time()})

        return callback(*dependencies, prevent_initial_call=True)(guarded)

    return register


def message_place(id: str) -> Component:
    """Where a callback's message appears."""
    return html.Div(id=id, className="stack", role="status")


def requested(request: object) -> str:
    """The value that a `request_button` has sent."""
    return text(request.get("value") if isinstance(request, dict) else None)


def text(value: object) -> str:
    """A field's text, whatever was posted in its place."""
    typed = value if isinstance(value, str) else ""
    return typed.replace("\0", "").encode(errors="replace").decode()  # As a database can hold it.
