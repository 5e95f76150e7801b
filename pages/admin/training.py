"""Step 2: choosing the wines and the settings, and starting a job."""

from typing import Any

from dash import ALL, Input, Output, State, dcc, html, no_update
from dash.development.base_component import Component

from components.admin import step
from components.blocks import folded, note
from components.controls import button, choices
from components.number_field import field_group, number_field
from data.errors import InputError
from data.messages import say
from models.family import Family
from pages.admin import jobs
from pages.guarded import ON_CHANGE, THE_FAMILY, action, message_place, text, view
from service import registry
from service.registry import family_named
from service.retraining import actions, training_set
from service.retraining.options import (
    DEFAULT_HOLD_BACK,
    hold_back_field,
    parse_settings,
    setting_fields,
)
from service.store import uploads

SOURCES, OFFERED, HELD = "admin-sources", "admin-offered", "admin-hold-back"
SETTING, TRAIN, RERUN, SAID = "admin-setting", "admin-train", "admin-rerun", "admin-training-said"
BUILTIN = "builtin"
SETTINGS = State({"type": SETTING, "key": ALL}, "value"), State({"type": SETTING, "key": ALL}, "id")


def section(family: Family[Any]) -> Component:
    """The form that trains a model, and its jobs."""
    return step(
        2,
        say("train.title"),
        choices(SOURCES, say("train.sources"), {}, []),
        folded(
            say("train.settings"),
            _settings(family, number_field(HELD, hold_back_field(), str(DEFAULT_HOLD_BACK))),
            note(say("train.settings_note")),
        ),
        button(TRAIN, say("train.start"), primary=True),
        message_place(SAID),
        *jobs.parts(),
        dcc.Store(OFFERED),
    )


def study_section(family: Family[Any]) -> Component:
    """The form that runs a study again, and its jobs."""
    return step(
        1,
        say("train.study"),
        html.P(
            say("train.on_active_wines") if not family.of_papers else say("train.on_papers_data")
        ),
        _settings(family),
        button(RERUN, say("train.start_study"), primary=True),
        message_place(SAID),
        *jobs.parts(),
    )


def _settings(family: Family[Any], *first: Component) -> Component:
    fields = [
        number_field({"type": SETTING, "key": field.key}, field, default)
        for field, default in setting_fields(family).items()
    ]
    return field_group(*first, *fields, least_rem=12)


@view(
    Output(SOURCES, "options"),
    Output(SOURCES, "value"),
    Output(OFFERED, "data"),
    ON_CHANGE,
    State(OFFERED, "data"),
    THE_FAMILY,
)
def offer_wines(_: object, before: object, name: str) -> Any:
    """The newest table is ticked, as it was stored. Ticks stay until the tables change."""
    family = family_named(name)
    tables, builtin = uploads.listed(family), registry.builtin_wines(family)
    offered = [builtin is not None, *(each.at for each in tables)]
    if offered == before:
        return no_update
    options: list[dict[str, Any]] = [
        {"value": each.id, "label": say("train.table", name=each.name, wines=each.size)}
        for each in tables
    ]
    label = say("train.builtin", wines=len(builtin)) if builtin else say("train.builtin_lacking")
    options.append({"value": BUILTIN, "label": label, "disabled": builtin is None})
    ticked = [each.id for each in tables[:1]]
    if builtin and (not tables or tables[0].with_builtin):
        ticked.append(BUILTIN)
    return options, ticked, offered


@action(
    SAID,
    Input(TRAIN, "n_clicks"),
    State(SOURCES, "value"),
    State(HELD, "value"),
    THE_FAMILY,
    *SETTINGS,
)
def train(who: str, _: int, ticked: object, held: object, name: str, *typed: list[Any]) -> None:
    family, chosen = family_named(name), ticked if isinstance(ticked, list) else []
    settings = parse_settings(family, _by_key(*typed))
    tables = [(t.name, uploads.wines(t)) for t in uploads.listed(family) if t.id in chosen]
    if len(tables) + (BUILTIN in chosen) < len(chosen):
        raise InputError("admin.tables_changed")
    hold_back = hold_back_field().parse(text(held))
    wines = training_set.assemble(family, tables, BUILTIN in chosen, hold_back)
    actions.start_job(family, wines, settings, who)


@action(SAID, Input(RERUN, "n_clicks"), THE_FAMILY, *SETTINGS)
def rerun_study(who: str, _: int, name: str, *typed: list[Any]) -> None:
    family = family_named(name)
    settings = parse_settings(family, _by_key(*typed))
    actions.start_job(family, training_set.for_study(family), settings, who)


def _by_key(texts: list[Any], ids: list[Any]) -> dict[str, object]:
    return {text(id["key"]): text(typed) for id, typed in zip(ids, texts, strict=True)}
