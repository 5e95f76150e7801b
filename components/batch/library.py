"""The bar over a batch: its name, and the browser's other batches. library.js fills it."""

from dash import html
from dash.development.base_component import Component

from components.batch.buttons import LIBRARY
from components.blocks import note
from components.controls import action_button, toolbar
from data.messages import say


def library() -> Component:
    """With no files yet, it shows only the way to the list."""
    listed = [
        html.Ul(),
        action_button(say("batch.open_file"), LIBRARY.action("chooseFile")),
        note(say("batch.list_note")),
    ]
    return html.Div(
        [
            html.Div(className="batch-name batch-filled", hidden=True),
            toolbar(
                action_button(
                    say("batch.save_file"), LIBRARY.action("saveFile"), "batch-filled", hidden=True
                ),
                action_button(
                    say("batch.new"), LIBRARY.action("startNew"), "batch-new", hidden=True
                ),
                html.Details(
                    [html.Summary(className="button"), html.Div(listed)], className="batch-list"
                ),
            ),
        ],
        className="batch-library",
    )


def library_texts() -> dict[str, str]:
    """The words of library.js."""
    return {
        "batchName": say("batch.name"),
        "defaultName": say("batch.default_name", time="{time}"),
        "unnamed": say("batch.unnamed"),
        "batches": say("batch.batches", number="{number}"),
        "listed": say("batch.listed", number="{number}", time="{time}"),
        "delete": say("batch.delete"),
        "deleteOf": say("batch.delete_of", name="{name}"),
        "deleted": say("batch.deleted", name="{name}"),
        "restore": say("batch.restore"),
        "restoreOf": say("batch.restore_of", name="{name}"),
        "opened": say("batch.opened", name="{name}"),
        "fileUnreadable": say("batch.file_unreadable", name="{name}"),
        "oneAtATime": say("batch.one_at_a_time"),
    }
