"""Receiving a request's body under gunicorn, which leaves that to one of the app's few threads.

waitress receives a whole request before it calls the app.
"""

import contextlib
import shutil
import socket
import tempfile
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge, RequestTimeout
from werkzeug.wsgi import ClosingIterator, get_input_stream

MOST_PATIENT = 16
"""How many threads may wait long for a body. The others give up soon, and so stay free."""

_LONG_SILENCE_SECONDS, _SHORT_SILENCE_SECONDS = 30, 1
_CHUNK_BYTES = 32_000


def received_first(app: WSGIApplication, most_bytes: int) -> WSGIApplication:
    """The app, with each body received into a temporary file, and stalled ones given up."""
    patience = threading.Semaphore(MOST_PATIENT)

    def receiving(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        connection = environ.get("gunicorn.socket")
        has_body = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
        if connection is None or not has_body:
            return app(environ, start)
        body = tempfile.SpooledTemporaryFile(2 * _CHUNK_BYTES)  # noqa: SIM115 (closed below)
        patient = patience.acquire(blocking=False)
        try:
            connection.settimeout(_LONG_SILENCE_SECONDS if patient else _SHORT_SILENCE_SECONDS)
            stream = get_input_stream(environ, max_content_length=most_bytes)
            shutil.copyfileobj(stream, body, _CHUNK_BYTES)
            environ["CONTENT_LENGTH"] = str(body.tell())
        except RequestEntityTooLarge:
            environ["CONTENT_LENGTH"] = str(most_bytes + 1)  # The app words the refusal.
        except ClientDisconnected:
            body.close()
            with contextlib.suppress(OSError):  # Or gunicorn would wait for the rest.
                connection.shutdown(socket.SHUT_RD)
            return RequestTimeout()(environ, start)
        finally:
            connection.settimeout(None)
            if patient:
                patience.release()
        body.seek(0)
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        return ClosingIterator(app(environ | {"wsgi.input": body}, start), body.close)

    return receiving
