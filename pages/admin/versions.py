"""Step 3: each version beside the active one, and activating, exporting and importing."""

from typing import Any

from dash import Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from components.admin import badge, download_link, entries, entry, request_button, step
from components.blocks import columns, folded, note, slot
from components.controls import toolbar
from components.notice import notice
from components.table import Column, table
from components.upload import upload
from data.errors import MessageError, UnavailableError
from data.messages import say
from models.bundle import Bundle
from models.family import Family
from pages.admin.wines import uploaded
from pages.guarded import ON_CHANGE, THE_FAMILY, action, message_place, requested, view
from service import registry
from service.registry import family_named, live, versions
from service.retraining import actions
from service.retraining.comparison import Comparison
from service.retraining.metrics import metric_rows
from service.retraining.options import setting_fields

LIST, DETAIL, SAID = "admin-versions", "admin-detail", "admin-versions-said"
CHOOSE, ACTIVATE, BUNDLE = "admin-choose", "admin-activate", "admin-bundle"
SHARE, HIDE, NEWEST = "admin-share", "admin-hide", "admin-newest"
_FEW_WINES = 30


def section(family: Family[Any], number: int) -> Component:
    """The list of versions, with the chosen one's figures beside it."""
    importing = folded(
        say("versions.import"), upload(BUNDLE, say("versions.drop"), say("versions.drop_hint"))
    )
    return step(
        number,
        say("versions.title"),
        message_place(SAID),
        columns(slot(DETAIL), html.Div([slot(LIST), importing], className="stack"), least_rem=24),
        *(dcc.Store(store) for store in (CHOOSE, ACTIVATE, SHARE, HIDE, NEWEST)),
    )


@view(
    Output(LIST, "children"),
    Output(DETAIL, "children"),
    Output(NEWEST, "data"),
    ON_CHANGE,
    Input(CHOOSE, "data"),
    State(NEWEST, "data"),
    THE_FAMILY,
)
def show_versions(_: object, request: object, before: object, name: str) -> tuple[Any, ...]:
    """The newest version is shown until another is chosen, and again when a newer one arrives."""
    live.refresh()
    family = family_named(name)
    stored, active = versions.listed(family), registry.active_version(family)
    public = {each.name for each in stored if each.public}
    about = {
        each.name: f"{say('source.on', source=each.source)} · {each.who} · {each.when}"
        for each in stored
    }
    about[registry.pretrained(family).version] = say("versions.shipped")
    newest = next(iter(about))
    chosen = requested(request) if before == newest and requested(request) in about else newest
    if request and before != newest:
        set_props(CHOOSE, {"data": None})
    listed = [
        entry(
            [
                version,
                badge(say("versions.active"), "good") if version == active else None,
                badge(say("versions.public"), "caution") if version in public else None,
            ],
            detail,
            None if version == chosen else request_button(CHOOSE, version, say("versions.show")),
            chosen=version == chosen,
        )
        for version, detail in about.items()
    ]
    try:
        detail = _detail(
            versions.bundle(family, chosen), is_active=chosen == active, public=chosen in public
        )
    except MessageError as error:
        detail = [
            notice(say("versions.cannot_show", version=chosen, cause=error.message), tone="bad")
        ]
    return entries(listed), detail, newest


def _detail(bundle: Bundle[Any], *, is_active: bool, public: bool) -> list[Any]:
    family, version = bundle.family, bundle.version
    titles = {field.key: field.name for field in setting_fields(family)}
    used = [
        say("versions.setting", name=titles.get(key, key), value=value)
        for key, value in bundle.manifest.parameters.items()
    ]
    wines, simulated = (
        say("bundle.wines", count=bundle.manifest.data_size),
        bundle.manifest.simulated,
    )
    if simulated:
        figures: list[Any] = [notice(say("bundle.simulated"), tone="caution")]
    else:
        figures = [_own_figures(bundle)] if is_active else _comparison(bundle)
    return [
        *figures,
        toolbar(
            None
            if is_active or simulated
            else request_button(
                ACTIVATE, version, say("versions.activate", version=version), primary=True
            ),
            download_link(say("versions.export"), f"/admin/bundles/{family.name}/{version}"),
            _sharing(bundle, public),
        ),
        note(" · ".join([say("versions.fitted_on", wines=wines), *used])),
    ]


def _own_figures(bundle: Bundle[Any]) -> Component | None:
    if not (rows := metric_rows(bundle.manifest.metrics)):
        return None
    return table(say("versions.own_figures"), _header(bundle.version), rows)


def _header(*models: str) -> list[Column]:
    return [
        Column(say("comparison.measure")),
        *(Column(each, 0) for each in models),
        Column(say("comparison.better")),
    ]


def _comparison(bundle: Bundle[Any]) -> list[Any]:
    try:
        active = registry.active(bundle.family)
        result = Comparison.of(bundle, active)
    except UnavailableError as error:  # Activating this version may be the way out.
        return [notice(say("comparison.impossible", cause=error.message), tone="caution")]
    header = _header(bundle.version, say("versions.active"))
    if result.size:
        few = say("comparison.few") if result.size < _FEW_WINES else None
        title = say("comparison.on_new_wines", count=result.size)
        return [table(title, header, metric_rows(result.candidate, result.active), few)]
    rows = metric_rows(bundle.manifest.metrics, active.manifest.metrics)
    same = bundle.manifest.data_digest == active.manifest.data_digest
    caveat = None if same else say("comparison.wines_differ")
    return [
        notice(str(result.why_none), tone="caution") if result.why_none else None,
        table(say("comparison.on_own_wines"), header, rows, caveat) if rows else None,
    ]


def _sharing(bundle: Bundle[Any], public: bool) -> Component | None:
    """The switch for a version's wines, where they are here and are not the built-in ones."""
    wines, builtin = (
        versions.wines(bundle.family, bundle.version),
        registry.builtin_wines(bundle.family),
    )
    if wines is None or (builtin and builtin.digest == wines.digest):
        return None
    if public:
        return request_button(HIDE, bundle.version, say("versions.hide"))
    question = say("versions.share_question")
    return request_button(SHARE, bundle.version, say("versions.share"), confirm=question)


@action(SAID, Input(ACTIVATE, "data"), THE_FAMILY)
def activate(who: str, request: object, name: str) -> str:
    version = versions.activate(family_named(name), requested(request), who)
    return say("versions.activated", version=version)


@action(SAID, Input(SHARE, "data"), THE_FAMILY)
def share(who: str, request: object, name: str) -> str:
    versions.show_wines(family_named(name), requested(request), who)
    return say("versions.shared")


@action(SAID, Input(HIDE, "data"), THE_FAMILY)
def hide(who: str, request: object, name: str) -> str:
    versions.hide_wines(family_named(name), requested(request), who)
    return say("versions.hidden")


@action(SAID, Input(BUNDLE, "contents"), State(BUNDLE, "filename"), THE_FAMILY)
def import_bundle(who: str, contents: object, file_name: object, name: str) -> str:
    file = next(uploaded(file_name, contents))
    version = actions.import_bundle(family_named(name), file.name, file.content, who)
    return say("versions.imported", version=version)
