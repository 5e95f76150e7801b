"""Setting the first password, signing in and out, and changing the password."""

import time

from dash import Input, State, dcc, html, set_props
from dash.development.base_component import Component
from flask import request

from components.admin import form, text_field, with_commands
from components.blocks import card, folded, note
from components.controls import button, toolbar
from components.notice import notice
from components.scripts import Script
from components.shell import ADDRESS, REVISIT
from data.errors import InputError
from data.messages import say
from pages.guarded import FAULT, action, message_place, text
from service.access import guard, password

NAME, PASSWORD, NEW, AGAIN = "admin-name", "admin-password", "admin-new", "admin-again"
TOKEN, SAID = "admin-token", "admin-access-said"
SET_UP, SIGN_IN, SIGN_OUT = "admin-set-up", "admin-sign-in", "admin-sign-out"
_WORKSHEET = Script("cellar/worksheet.js")
CHANGE = "admin-change-password"
_FROM_LOTS, _FROM_LOTS_SECONDS = "vinoscope_from_lots", 15 * 60


def door(token: str, lots_query: str | None = None) -> Component:
    """What someone who is not signed in sees. From Lots, the set-up link leads back there."""
    name = text_field(NAME, say("access.name"), "username", say("access.name_hint"))
    if password.is_set():
        title = say("access.sign_in")
        fields = [name, text_field(PASSWORD, say("access.password"), "current-password")]
        parts = [form(*fields, button(SIGN_IN, title, primary=True))]
    elif password.is_set_up_token(token):
        title = say("access.choose")
        go = button(SET_UP, say("access.set"), primary=True)
        parts = [dcc.Store(TOKEN, data=token), form(name, *_new_password_fields(), go)]
    else:
        if lots_query is not None:
            guard.send_cookie(_FROM_LOTS, lots_query, _FROM_LOTS_SECONDS)
        title = say("access.no_password")
        parts = [
            with_commands(say("access.ways")),
            *([notice(say("access.wrong_link"), tone="bad")] if token else []),
        ]
    return html.Div(card(*parts, message_place(SAID), title=title), className="admin-door")


def signed_in_as(who: str) -> Component:
    """The admin's name, and the way out."""
    return toolbar(
        note(say("access.signed_in_as", who=who)),
        button(SIGN_OUT, say("access.sign_out"), **_WORKSHEET.action("forgetLots")),
    )


def password_change() -> Component:
    """The form for a new password."""
    current = text_field(PASSWORD, say("access.current"), "current-password")
    return folded(
        say("access.change"),
        form(current, *_new_password_fields(), button(CHANGE, say("access.change_it"))),
        message_place(SAID),
    )


def _new_password_fields() -> list[Component]:
    hint = say("access.length", least=password.LEAST_LENGTH)
    return [
        text_field(NEW, say("password.new"), "new-password", hint),
        text_field(AGAIN, say("access.again"), "new-password"),
    ]


def _values(*fields: str) -> list[State]:
    return [State(field, "value") for field in fields]


@action(
    SAID, Input(SET_UP, "n_clicks"), State(TOKEN, "data"), *_values(NAME, NEW, AGAIN), door=True
)
def set_up(_: int, token: str, name: str, new: str, again: str) -> None:
    password.set_first(text(token), _typed_twice(new, again), guard.display_name(text(name)))
    guard.sign_in(text(new), text(name))
    if (query := request.cookies.get(_FROM_LOTS)) is None:
        set_props(ADDRESS, {"search": ""})
    else:
        set_props(ADDRESS, {"href": f"/cellar?{query}".removesuffix("?")})


@action(SAID, Input(SIGN_IN, "n_clicks"), *_values(NAME, PASSWORD), door=True)
def sign_in(_: int, name: str, typed: str) -> None:
    guard.sign_in(text(typed), text(name))
    _draw_page_again()


@action(FAULT, Input(SIGN_OUT, "n_clicks"), redraw=False)
def sign_out(who: str, _: int) -> None:
    guard.sign_out()
    _draw_page_again()


@action(SAID, Input(CHANGE, "n_clicks"), *_values(PASSWORD, NEW, AGAIN), redraw=False)
def change_password(who: str, _: int, current: str, new: str, again: str) -> None:
    password.verify(text(current), guard.client())
    password.change(_typed_twice(new, again), who)
    _draw_page_again()


def _typed_twice(new: str, again: str) -> str:
    if new != again:
        raise InputError("password.differ")
    return text(new)


def _draw_page_again() -> None:
    set_props(REVISIT, {"data": time.time()})
