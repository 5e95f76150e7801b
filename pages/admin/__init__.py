"""`/admin`: retrain on a lab's own wines, compare, activate and roll back."""

import uuid
from typing import Any

from dash import Output, dcc, html
from dash.development.base_component import Component

from components.address import Query, link
from components.admin import tabs
from components.blocks import answer, columns, folded, slot
from components.page import Task, page
from components.studies.age import older_data_notice
from components.table import table
from data.errors import UnavailableError
from data.messages import Message, say
from models.bundle import BundleError
from models.colour import BLANC_DE_NOIR
from models.family import Family
from pages.admin import access, training, versions, wines
from pages.guarded import CHANGED, FAMILY, FAULT, ON_CHANGE, THE_FAMILY, message_place, view
from service import registry
from service.access import guard
from service.registry import live
from service.registry.families import families, family_named, studies_of
from service.registry.versions import content
from service.store import history
from service.store.location import StoreError

STATUS, HISTORY = "admin-status", "admin-history"
_EVENTS_SHOWN = 50


@page("/admin", Message("page.admin"), Message("page.admin.summary"), Task.MANAGE, order=1)
def layout(query: Query) -> list[Component]:
    try:
        if (who := guard.signed_in()) is None:
            return [access.door(query.text("setup"))]
    except StoreError as error:
        rest = say("admin.others_go_on")
        return [answer(say("admin.cannot_store"), str(error), rest, tone="caution")]
    family = families()[query.choice("model", families(), BLANC_DE_NOIR.name)]
    parts = [
        html.Div([_model_tabs(family), access.signed_in_as(who)], className="admin-bar"),
        *_study_tabs(family),
        message_place(FAULT),
        slot(STATUS),
        *_steps(family),
        folded(say("admin.history"), slot(HISTORY)),
        access.password_change(),
        dcc.Store(FAMILY, data=family.name),
        dcc.Store(CHANGED),
    ]
    # Without a new key the stores would outlive a change of model, and repeat their requests.
    return [html.Div(parts, className="stack", key=uuid.uuid4().hex)]


def _address(family: Family[Any]) -> str:
    return link("/admin", model=family.name)


def _model_tabs(family: Family[Any]) -> Component:
    links = {_address(each): str(each.title) for each in families().values() if not each.study_of}
    return tabs(say("admin.models"), links, _address(family.study_of or family))


def _study_tabs(family: Family[Any]) -> list[Component]:
    model = family.study_of or family
    links = {_address(study): str(study.title) for study in studies_of(model)}
    both = {_address(model): say("admin.the_model"), **links}
    return (
        [tabs(say("admin.model_and_studies"), both, _address(family), minor=True)] if links else []
    )


def _steps(family: Family[Any]) -> list[Component]:
    if family.study_of:
        return [training.study_section(family), versions.section(family, 2)]
    first = columns(wines.section(family), training.section(family), least_rem=24)
    return [first, versions.section(family, 3)]


@view(Output(STATUS, "children"), Output(HISTORY, "children"), ON_CHANGE, THE_FAMILY)
def show_status(_: object, name: str) -> tuple[Any, Component]:
    live.refresh()
    events = [(each.when, each.who, str(each.what)) for each in history.latest(_EVENTS_SHOWN)]
    earlier = say("admin.whole_history") if events[_EVENTS_SHOWN - 1 :] else None
    family = family_named(name)
    try:
        status = _status(family)
        content(family, registry.active(family).version)
    except BundleError as error:  # This server still answers with its own copy.
        status = [answer(say("admin.will_be_lost"), str(error), tone="bad")]
    except UnavailableError as error:
        status = [answer(say("admin.no_answers"), str(error), tone="bad")]
    heads = say("history.when"), say("history.who"), say("history.what")
    return status, table(say("admin.latest_changes"), heads, events, earlier)


def _status(family: Family[Any]) -> list[Any]:
    bundle = registry.active(family)
    is_pretrained = registry.is_pretrained(bundle.version)
    headline = say("admin.pretrained_active") if is_pretrained else say("admin.own_active")
    facts = {"family": family.title, "version": bundle.version, "wines": bundle.manifest.data_size}
    if is_pretrained:
        detail = say("admin.on_builtin", **facts)
    elif registry.training_rows(bundle) is None:
        detail = say("admin.on_private", **facts)
    else:
        detail = say("admin.on_public", **facts)
    outdated = [
        str(study.title)
        for study in studies_of(family)
        if not study.of_papers
        and registry.active(study).manifest.data_digest != bundle.manifest.data_digest
    ]
    advice = say("admin.outdated_studies", studies="; ".join(outdated)) if outdated else None
    studied = None if family.of_papers else family.study_of
    return [
        answer(headline, detail, advice),
        older_data_notice(bundle, registry.active(studied)) if studied else None,
    ]
