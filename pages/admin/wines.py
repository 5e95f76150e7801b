"""Step 1: a lab's own wines, previewed before they are stored, and the reference table."""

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
from data.uploads import Upload
from models.family import Family
from pages.admin.guarded import ON_CHANGE, THE_FAMILY, action, message_place, requested, text, view
from service import registry
from service.registry import family_named, reference
from service.retraining.intake import intake
from service.retraining.preview import Preview
from service.store import uploads

FILES, PREVIEW, STORED, SAID = "admin-files", "admin-preview", "admin-stored", "admin-wines-said"
STORE, REMOVE = "admin-store", "admin-remove"
REFERENCE, DOWNLOAD, REFERENCE_FILE = "admin-reference", "admin-download", "admin-reference-file"
REFERENCE_STORED = "admin-reference-stored"
WAYS = {"add": "Add to the built-in wines", "replace": "Replace the built-in wines"}
_MOST_CLASSES_SHOWN = 25


def section(family: Family[Any]) -> Component:
    """The drop zone, the stored tables, and the way to the reference table if it is lacking."""
    address = f"/admin/templates/{family.name}.csv"
    template = html.A("Download the template", href=address, download="")
    return step(
        1,
        "Your wines",
        upload(FILES, "Drop labelled wines here", intake(family).hint, multiple=True),
        html.P([template, ". Visitors see neither your wines nor their names."], className="note"),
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
        "Get the reference table",
        note(
            "The built-in wines are the study’s 176. Their table has no licence, so Vinoscope does "
            "not ship it. You need it to add to them, and it puts the single wines into the plots."
        ),
        toolbar(button(DOWNLOAD, "Download it from its authors’ GitHub page")),
        upload(REFERENCE_FILE, "Or import your copy", "plotting_reference.csv, unchanged"),
        id=REFERENCE,
    )


def uploaded(names: object, contents: object) -> list[Upload]:
    """The files of a drop zone, whether it takes one or many."""
    listed = [each if isinstance(each, list) else [each] for each in (names, contents)]
    if not contents or not 0 < len(listed[0]) == len(listed[1]) <= BATCH_SIZE:
        raise InputError("admin.file_count", most=BATCH_SIZE)
    return [read_upload(text(name), text(each)) for name, each in zip(*listed, strict=True)]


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
        "Taken": len(preview.wines),
        "Refused": len(preview.refused),
        "Duplicates": preview.repeats,
        "Already built in": preview.already_built_in,
    }
    return [
        html.H3(f"{preview.name}: not stored yet"),
        figures({label: f"{count:,}" for label, count in counts.items()}),
        problems(preview.refused),
        *(_details(preview) if preview.wines else []),
    ]


def _details(preview: Preview) -> list[Any]:
    columns = [Column(preview.family.label.capitalize()), Column("Yours", 0), Column("Built in", 0)]
    rows = [(label, own, shipped or None) for label, (own, shipped) in preview.class_counts.items()]
    read = ", ".join(each.title for each in preview.wines.measurements)
    kept = " Duplicates are kept, but a wine that is also built in counts once." * bool(
        preview.repeats or preview.already_built_in
    )
    obstacles = {way: _obstacle(preview, way) for way in WAYS}
    return [
        table("Wines in each class", columns, rows[:_MOST_CLASSES_SHOWN], f"Read: {read}.{kept}"),
        *(message(f"{WAYS[way]}? {why}", "caution") for way, why in obstacles.items() if why),
        toolbar(
            *(request_button(STORE, way, WAYS[way], disabled=bool(obstacles[way])) for way in WAYS)
        ),
    ]


def _obstacle(preview: Preview, way: str) -> str | None:
    try:
        preview.require_usable(with_builtin=way == "add")
    except InputError as error:
        return str(error)
    return None


@action(SAID, Input(STORE, "data"), State(FILES, "contents"), State(FILES, "filename"), THE_FAMILY)
def store_wines(who: str, request: object, contents: object, names: object, name: str) -> str:
    preview = Preview.of(family_named(name), uploaded(names, contents), in_child=True)
    with_builtin = requested(request) == "add"
    preview.require_usable(with_builtin=with_builtin)
    uploads.add(preview.family, preview.name, preview.wines, with_builtin=with_builtin, who=who)
    set_props(FILES, {"contents": None})
    return f"Stored {len(preview.wines):,} wines. Now train on them."


@view(Output(STORED, "children"), ON_CHANGE, THE_FAMILY)
def show_stored(_: object, name: str) -> Component | None:
    return entries(
        [
            entry(
                [each.name],
                f"{each.size:,} wines · {each.when}",
                request_button(REMOVE, each.id, "Remove", confirm=f"Remove {each.name} for good?"),
            )
            for each in uploads.listed(family_named(name))
        ]
    )


@action(SAID, Input(REMOVE, "data"))
def remove_table(who: str, request: object) -> str:
    uploads.remove(requested(request), who)
    return "Removed. The versions that were trained on it keep their own copy."


@action(SAID, Input(DOWNLOAD, "n_clicks"))
def download_reference(who: str, _: int) -> str:
    return _reference_stored(len(reference.download(who)))


@action(SAID, Input(REFERENCE_FILE, "contents"), State(REFERENCE_FILE, "filename"))
def import_reference(who: str, contents: object, name: object) -> str:
    return _reference_stored(len(reference.store(uploaded(name, contents)[0], who)))


def _reference_stored(count: int) -> str:
    set_props(REFERENCE, {"hidden": True})
    set_props(REFERENCE_STORED, {"data": count})
    return f"Stored the {count} reference wines."
