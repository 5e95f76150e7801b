"""A drop zone whose files are read at once, with a place for what came of them."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from components.batch.layout import drop_zone, folder_button
from components.controls import labelled
from components.scripts import Script
from components.upload import in_progress
from data.limits import UPLOAD_BYTES
from data.messages import say

_SCRIPT = Script("cellar/intake.js")
_CUVETTES_MM = (10, 5, 2, 1)


def file_intake(tool: str, label: str, hint: str, *controls: Component) -> Component:
    """See intake.js. `controls` stand beside the choice of cuvette."""
    options = [
        html.Option(say("sheet.path_as_stated"), value=""),
        *(html.Option(say("sheet.path", mm=mm), value=str(mm)) for mm in _CUVETTES_MM),
    ]
    path = html.Select(options, className="form-select", name="path_mm")
    beside = [
        folder_button(),
        labelled(say("sheet.cuvette"), path),
        *controls,
    ]
    named: dict[str, Any] = {"data-tool": tool, "data-limit": UPLOAD_BYTES}
    return html.Div(
        [
            drop_zone(label, hint),
            html.Div(beside, className="toolbar"),
            in_progress(_SCRIPT.action("cancel")),
            html.Div(className="intake-said stack", role="status"),
            html.Div(className="batch-sheets"),
        ],
        className="intake file-intake",
        **named,
    )


def intake_words() -> dict[str, str]:
    """What the script may have to say."""
    return {
        "unanswered": say("batch.unanswered"),
        "cancelled": say("batch.cancelled"),
        "more": say("notice.more", more="{more}"),
        "columnsHint": say("batch.columns_hint"),
        "columnsMapped": say("batch.columns_mapped"),
        "forgetColumns": say("batch.forget_columns"),
        "chooseUnit": say("batch.choose_unit"),
        "tooLarge": say("request.too_large", megabytes=UPLOAD_BYTES // 10**6),
    }
