"""Step 1: a lab's own wines, previewed before they are stored, and the reference table."""

from collections.abc import Iterator
from typing import Any

from dash import Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from components.admin import entries, entry, message, request_button, step
from components.blocks import figures, folded, note, slot
from components.controls import button, toolbar
from components.notice import problems
from components.table import Column, table
from components.upload import read_upload, upload, while_reading
from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import Coded, Message, say
from data.messages.numbers import format_by_spec
from data.uploads import Upload
from models.family import Family
from pages.guarded import ON_CHANGE, THE_FAMILY, action, message_place, requested, text, view
from service import registry
from service.registry import family_named, reference
from service.retraining.intake import intake
from service.retraining.preview import Preview
from service.store import uploads

FILES, PREVIEW, STORED, SAID = "admin-files", "admin-preview", "admin-stored", "admin-wines-said"
STORE, REMOVE = "admin-store", "admin-remove"
REFERENCE, DOWNLOAD, REFERENCE_FILE = "admin-reference", "admin-download", "admin-reference-file"
REFERENCE_STORED = "admin-reference-stored"
_MOST_CLASSES_SHOWN = 25


class TableUse(Coded):
    """What a stored table does to the built-in wines."""

    ADD = "add"
    REPLACE = "replace"


def section(family: Family[Any]) -> Component:
    """The drop zone, the stored tables, and the way to the reference table if it is lacking."""
    address = f"/admin/templates/{family.name}.csv"
    template = html.A(say("wines.template"), href=address, download="")
    return step(
        1,
        say("wines.title"),
        upload(FILES, say("wines.drop"), str(intake(family).hint), multiple=True),
        html.P([template, ". ", say("wines.private")], className="note"),
        slot(PREVIEW),
        message_place(SAID),
        slot(STORED),
        _reference_offer() if registry.builtin_wines(family) is None else None,
        dcc.Store(STORE),
        dcc.Store(REMOVE),
        dcc.Store(REFERENCE_STORED),
    )


def _reference_offer() -> Component:
    return folded(
        say("reference.get"),
        note(say("reference.why")),
        toolbar(button(DOWNLOAD, say("reference.download"))),
        upload(REFERENCE_FILE, say("reference.import"), say("reference.import_hint")),
        id=REFERENCE,
    )


def uploaded(names: object, contents: object) -> Iterator[Upload]:
    """The files of a drop zone, whether it takes one or many."""
    listed = [each if isinstance(each, list) else [each] for each in (names, contents)]
    if not contents or not 0 < len(listed[0]) == len(listed[1]) <= BATCH_SIZE:
        raise InputError("admin.file_count", most=BATCH_SIZE)
    return (read_upload(text(name), text(each)) for name, each in zip(*listed, strict=True))


@view(
    Output(PREVIEW, "children"),
    Input(FILES, "contents"),
    Input(REFERENCE_STORED, "data"),
    State(FILES, "filename"),
    THE_FAMILY,
    errors=PREVIEW,
    running=while_reading(FILES),
    prevent_initial_call=True,
)
def show_preview(contents: object, _: object, names: object, name: str) -> list[Any] | None:
    if not contents:
        return None
    set_props(SAID, {"children": None})
    preview = Preview.of(family_named(name), uploaded(names, contents), in_child=True)
    counts = {
        say("wines.taken"): len(preview.wines),
        say("wines.refused"): len(preview.refused),
        say("wines.duplicates"): preview.repeats,
        say("wines.already_built_in"): preview.already_built_in,
    }
    return [
        html.H3(say("wines.not_stored", name=preview.name)),
        figures({label: format_by_spec(count, ",") for label, count in counts.items()}),
        problems(preview.refused),
        message(say("wines.simulated"), "caution") if preview.wines.simulated else None,
        *(_details(preview) if preview.wines else []),
    ]


def _details(preview: Preview) -> list[Any]:
    columns = [
        Column(str(intake(preview.family).label_name)),
        Column(say("wines.yours"), 0),
        Column(say("wines.built_in"), 0),
    ]
    rows = [(label, own, shipped or None) for label, (own, shipped) in preview.class_counts.items()]
    notes = [say("wines.read", names=[each.title for each in preview.wines.measurements])]
    if preview.repeats or preview.already_built_in:
        notes.append(say("wines.duplicates_kept"))
    obstacles = {use: _obstacle(preview, use) for use in TableUse}
    buttons = (
        request_button(STORE, use, use.label, disabled=bool(why)) for use, why in obstacles.items()
    )
    return [
        table(say("wines.classes"), columns, rows[:_MOST_CLASSES_SHOWN], " ".join(notes)),
        *(
            message(say("wines.obstacle", use=use, cause=why), "caution")
            for use, why in obstacles.items()
            if why
        ),
        toolbar(*buttons),
    ]


def _obstacle(preview: Preview, use: TableUse) -> Message | None:
    try:
        preview.require_usable(with_builtin=use is TableUse.ADD)
    except InputError as error:
        return error.message
    return None


@action(SAID, Input(STORE, "data"), State(FILES, "contents"), State(FILES, "filename"), THE_FAMILY)
def store_wines(who: str, request: object, contents: object, names: object, name: str) -> str:
    preview = Preview.of(family_named(name), uploaded(names, contents), in_child=True)
    with_builtin = requested(request) == TableUse.ADD
    preview.require_usable(with_builtin=with_builtin)
    uploads.add(preview.family, preview.name, preview.wines, with_builtin=with_builtin, who=who)
    set_props(FILES, {"contents": None})
    return say("wines.stored", count=len(preview.wines))


@view(Output(STORED, "children"), ON_CHANGE, THE_FAMILY)
def show_stored(_: object, name: str) -> Component | None:
    return entries(
        [
            entry(
                [each.name],
                f"{say('bundle.wines', count=each.size)} · {each.when}",
                request_button(
                    REMOVE,
                    each.id,
                    say("batch.remove"),
                    confirm=say("wines.remove_question", name=each.name),
                ),
            )
            for each in uploads.listed(family_named(name))
        ]
    )


@action(SAID, Input(REMOVE, "data"))
def remove_table(who: str, request: object) -> str:
    uploads.remove(requested(request), who)
    return say("wines.removed")


@action(SAID, Input(DOWNLOAD, "n_clicks"))
def download_reference(who: str, _: int) -> str:
    return _reference_stored(len(reference.download(who)))


@action(SAID, Input(REFERENCE_FILE, "contents"), State(REFERENCE_FILE, "filename"))
def import_reference(who: str, contents: object, name: object) -> str:
    return _reference_stored(len(reference.store(next(uploaded(name, contents)), who)))


def _reference_stored(count: int) -> str:
    set_props(REFERENCE, {"hidden": True})
    set_props(REFERENCE_STORED, {"data": count})
    return say("reference.stored", wines=count)
