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
from models.bundle import Bundle
from models.family import Family
from pages.admin.guarded import ON_CHANGE, THE_FAMILY, action, message_place, requested, view
from pages.admin.wines import uploaded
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
        "Import a bundle", upload(BUNDLE, "Drop a bundle here", "It is checked first.")
    )
    return step(
        number,
        "Compare and activate",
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
    stored, active = versions.listed(family), versions.active_name(family)
    public = {each.name for each in stored if each.public}
    about = {each.name: f"On {each.source} · {each.who} · {each.when}" for each in stored}
    about[registry.pretrained(family).version] = "Shipped with Vinoscope"
    newest = next(iter(about))
    chosen = requested(request) if before == newest and requested(request) in about else newest
    if request and before != newest:
        set_props(CHOOSE, {"data": None})
    listed = [
        entry(
            [
                version,
                badge("Active", "good") if version == active else None,
                badge("Wines public", "caution") if version in public else None,
            ],
            detail,
            None if version == chosen else request_button(CHOOSE, version, "Show"),
            chosen=version == chosen,
        )
        for version, detail in about.items()
    ]
    try:
        detail = _detail(
            versions.bundle(family, chosen), is_active=chosen == active, public=chosen in public
        )
    except MessageError as error:
        detail = [notice(f"{chosen} cannot be shown. {error}", tone="bad")]
    return entries(listed), detail, newest


def _detail(bundle: Bundle[Any], *, is_active: bool, public: bool) -> list[Any]:
    family, version = bundle.family, bundle.version
    titles = {field.key: field.label for field in setting_fields(family)}
    used = [
        f"{titles.get(key, key)}: {value:g}" for key, value in bundle.manifest.parameters.items()
    ]
    return [
        *([_own_figures(bundle)] if is_active else _comparison(bundle)),
        toolbar(
            None
            if is_active
            else request_button(ACTIVATE, version, f"Activate {version}", primary=True),
            download_link("Export", f"/admin/bundles/{family.name}/{version}"),
            _sharing(bundle, public),
        ),
        note(" · ".join([f"Fitted on {bundle.manifest.data_size:,} wines", *used])),
    ]


def _own_figures(bundle: Bundle[Any]) -> Component | None:
    if not (rows := metric_rows(bundle.manifest.metrics)):
        return None
    return table("The active version, cross-validated", _header(bundle.version), rows)


def _header(*models: str) -> list[Column]:
    return [Column("Measure"), *(Column(each, 0) for each in models), Column("Better is")]


def _comparison(bundle: Bundle[Any]) -> list[Any]:
    try:
        active = registry.active(bundle.family)
        result = Comparison.of(bundle, active)
    except UnavailableError as error:  # Activating this version may be the way out.
        return [notice(f"It cannot be compared. {error}", tone="caution")]
    header = _header(bundle.version, "Active")
    if result.size:
        few = "On so few wines, a small difference is chance." if result.size < _FEW_WINES else None
        title = f"On {result.size:,} wines that neither was fitted on"
        return [table(title, header, metric_rows(result.candidate, result.active), few)]
    rows = metric_rows(bundle.manifest.metrics, active.manifest.metrics)
    same = bundle.manifest.data_digest == active.manifest.data_digest
    caveat = None if same else "Their wines differ, so these figures do not say which is better."
    return [
        notice(result.why_none, tone="caution") if result.why_none else None,
        table("Each cross-validated on its own wines", header, rows, caveat) if rows else None,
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
        return request_button(HIDE, bundle.version, "Hide its wines from visitors")
    question = "While this version is active, every visitor will see its wines’ values and names."
    return request_button(SHARE, bundle.version, "Show its wines to visitors", confirm=question)


@action(SAID, Input(ACTIVATE, "data"), THE_FAMILY)
def activate(who: str, request: object, name: str) -> str:
    version = versions.activate(family_named(name), requested(request), who)
    return f"{version} is now active, on every page and in the API."


@action(SAID, Input(SHARE, "data"), THE_FAMILY)
def share(who: str, request: object, name: str) -> str:
    versions.show_wines(family_named(name), requested(request), who)
    return "Visitors see this version’s wines while it is active."


@action(SAID, Input(HIDE, "data"), THE_FAMILY)
def hide(who: str, request: object, name: str) -> str:
    versions.hide_wines(family_named(name), requested(request), who)
    return "These wines are private again, in every version and study that holds any of them."


@action(SAID, Input(BUNDLE, "contents"), State(BUNDLE, "filename"), THE_FAMILY)
def import_bundle(who: str, contents: object, file_name: object, name: str) -> str:
    file = uploaded(file_name, contents)[0]
    version = actions.import_bundle(family_named(name), file.name, file.content, who)
    return f"Imported {version}. It is not active yet."
