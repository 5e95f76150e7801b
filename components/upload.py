"""A place to drop or choose files."""

import base64
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from data.errors import InputError
from data.limits import UPLOAD_BYTES
from data.uploads import TOO_LARGE, Upload


def upload(id: str, label: str, hint: str, *, multiple: bool = False) -> Component:
    """A drop zone. Dash drops an oversized file in silence, so fields.js refuses it first."""
    prompt = html.Button([html.Strong(label), html.Span(hint)], className="drop-zone")
    limit: dict[str, Any] = {"data-limit": UPLOAD_BYTES, "data-refusal": f"This {TOO_LARGE}"}
    return html.Div(
        [
            dcc.Upload(prompt, id=id, multiple=multiple, className_active="dragging"),
            html.Div(className="field-message", role="alert"),
        ],
        className="upload",
        **limit,
    )


def read_upload(filename: str, contents: str) -> Upload:
    """The file behind a drop zone's `filename` and `contents`."""
    try:
        content = base64.b64decode(contents.partition(",")[2])
    except ValueError:
        raise InputError(f"{filename} did not arrive whole. Upload it again.") from None
    return Upload(filename, content)
