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
from data.messages import Message
from models.bundle import BundleError
from models.colour import BLANC_DE_NOIR
from models.family import Family
from pages.admin import access, training, versions, wines
from pages.admin.guarded import CHANGED, FAMILY, FAULT, ON_CHANGE, THE_FAMILY, message_place, view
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
        rest = "The other pages go on with the models that are loaded."
        return [answer("Admin cannot store anything", str(error), rest, tone="caution")]
    family = families()[query.choice("model", families(), BLANC_DE_NOIR.name)]
    parts = [
        html.Div([_model_tabs(family), access.signed_in_as(who)], className="admin-bar"),
        *_study_tabs(family),
        message_place(FAULT),
        slot(STATUS),
        *_steps(family),
        folded("History", slot(HISTORY)),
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
    return tabs("Models", links, _address(family.study_of or family))


def _study_tabs(family: Family[Any]) -> list[Component]:
    model = family.study_of or family
    links = {_address(study): str(study.title) for study in studies_of(model)}
    both = {_address(model): "The model", **links}
    return [tabs("The model and its studies", both, _address(family), minor=True)] if links else []


def _steps(family: Family[Any]) -> list[Component]:
    if family.study_of:
        return [training.study_section(family), versions.section(family, 2)]
    first = columns(wines.section(family), training.section(family), least_rem=24)
    return [first, versions.section(family, 3)]


@view(Output(STATUS, "children"), Output(HISTORY, "children"), ON_CHANGE, THE_FAMILY)
def show_status(_: object, name: str) -> tuple[Any, Component]:
    live.refresh()
    events = [(each.when, each.who, str(each.what)) for each in history.latest(_EVENTS_SHOWN)]
    earlier = (
        "The command “vinoscope model history” lists them all."
        if events[_EVENTS_SHOWN - 1 :]
        else None
    )
    family = family_named(name)
    try:
        status = _status(family)
        content(family, registry.active(family).version)
    except BundleError as error:  # This server still answers with its own copy.
        status = [answer("The active version will be lost at a restart", str(error), tone="bad")]
    except UnavailableError as error:
        status = [answer("The active version gives no answers", str(error), tone="bad")]
    return status, table("Latest changes", ["When", "Who", "What"], events, earlier)


def _status(family: Family[Any]) -> list[Any]:
    bundle = registry.active(family)
    size = f"{bundle.manifest.data_size:,} wines"
    if registry.is_pretrained(bundle.version):
        headline, detail = "The pretrained version is active", f"the {size} that are built in"
    else:
        seen = "are private" if registry.training_rows(bundle) is None else "visitors can see"
        headline, detail = "Your own version is active", f"{size}, which {seen}"
    outdated = [
        str(study.title)
        for study in studies_of(family)
        if not study.of_papers
        and registry.active(study).manifest.data_digest != bundle.manifest.data_digest
    ]
    advice = (
        f"Studies that ran on other wines, and that you can run again above: {'; '.join(outdated)}."
        if outdated
        else None
    )
    studied = None if family.of_papers else family.study_of
    return [
        answer(headline, f"{family.title}: {bundle.version}, fitted on {detail}.", advice),
        older_data_notice(bundle, registry.active(studied)) if studied else None,
    ]
