"""Answering a heavy request in the child process. The body and the reply pass as files."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, request
from flask.typing import ResponseReturnValue
from flask_compress import Compress
from werkzeug.exceptions import HTTPException

from service.heavy import child

View = Callable[..., ResponseReturnValue]

LIGHT_BYTES = 64_000
_CHUNK_BYTES = 64_000


def offloaded(view: View, *args: object, heavy: bool | None = None) -> Response:
    """The reply of `view(*args)`, a module's function that reads Flask's `request` as usual.

    Unless the caller knows better, a request is `heavy` if it is long or holds a file, since a
    small file may unpack to a large one. A large reply should be a generator of chunks.
    """
    if heavy is None:
        is_long = (request.content_length or 0) > LIGHT_BYTES
        heavy = is_long or request.mimetype.startswith("multipart/")
    if not heavy:
        return current_app.make_response(view(*args))
    folder = tempfile.TemporaryDirectory()
    try:
        body, reply = Path(folder.name, "body"), Path(folder.name, "reply")
        with body.open("wb") as file:
            shutil.copyfileobj(request.stream, file, _CHUNK_BYTES)
        texts = {key: value for key, value in request.environ.items() if isinstance(value, str)}
        status, headers = child.run(_answer, view, args, texts, body, reply)
    except BaseException:
        folder.cleanup()
        raise
    response = Response(_chunks(reply), status, headers)
    response.content_length = reply.stat().st_size
    response.call_on_close(folder.cleanup)
    return response


def _answer(
    view: View, args: tuple[object, ...], environ: dict[str, Any], body: Path, reply: Path
) -> tuple[int, list[tuple[str, str]]]:
    server = Flask(__name__)
    server.config["MAX_FORM_PARTS"] = None  # Each view counts its files, and names its limit.
    Compress(server)  # In the web process, each slow download would hold megabytes for it.
    with (
        body.open("rb") as source,
        reply.open("wb") as target,
        server.request_context(environ | {"wsgi.input": source}),
    ):
        try:
            response = server.make_response(view(*args))
        except HTTPException as error:
            if error.response is None:
                raise
            response = server.make_response(error.response)
        response = server.process_response(response)
        target.writelines(response.iter_encoded())
    return response.status_code, list(response.headers)


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_CHUNK_BYTES), b"")
