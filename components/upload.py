"""A place to drop or choose files."""

import base64
from collections.abc import Mapping
from typing import Any

from dash import Output, dcc, html
from dash.development.base_component import Component

from components.controls import action_button
from components.scripts import Script
from data.errors import InputError
from data.limits import UPLOAD_BYTES
from data.messages import say
from data.uploads import Upload

_SCRIPT = Script("upload.js")


def drop_button(label: str, hint: str, **action: Any) -> Component:
    """The face of a drop zone."""
    return html.Button([html.Strong(label), html.Span(hint)], className="drop-zone", **action)


def in_progress(
    cancel: Mapping[str, Any], bar: Component | None = None, style: str = "", **more: Any
) -> Component:
    """A bar with a Cancel button, hidden until work starts."""
    bar = html.Progress(title=say("batch.working")) if bar is None else bar
    parts = [bar, action_button(say("batch.cancel"), cancel)]
    return html.Div(parts, className=f"in-progress {style}".strip(), hidden=True, **more)


def upload(id: str, label: str, hint: str, *, multiple: bool = False) -> Component:
    """A drop zone. Dash drops an oversized file in silence, so upload.js refuses it first."""
    told: dict[str, Any] = {
        "data-limit": UPLOAD_BYTES,
        "data-refusal": say("upload.too_large", megabytes=UPLOAD_BYTES // 10**6),
        "data-cancelled": say("batch.cancelled"),
    }
    cancel = _SCRIPT.action("cancel", upload=id)
    return html.Div(
        [
            dcc.Upload(
                drop_button(label, hint), id=id, multiple=multiple, className_active="dragging"
            ),
            in_progress(cancel, id=f"{id}-reading"),
            html.Div(className="field-message", role="alert"),
        ],
        className="upload",
        **told,
        **_SCRIPT.needed,
    )


def while_reading(id: str) -> list[tuple[Output, bool, bool]]:
    """The `running` of a callback that reads a drop zone: it shows progress and a way to cancel."""
    return [(Output(f"{id}-reading", "hidden"), False, True)]


def read_upload(filename: str, contents: str) -> Upload:
    """The file behind a drop zone's `filename` and `contents`."""
    try:
        content = base64.b64decode(contents.partition(",")[2])
    except ValueError:
        raise InputError("upload.not_whole", name=filename) from None
    return Upload(filename, content)
