"""Setting up the Flask server behind Dash."""

import mimetypes
import os
from collections.abc import Callable

from flask import Flask, Request, Response, request
from flask_compress import Compress
from threadpoolctl import threadpool_limits
from werkzeug.middleware.proxy_fix import ProxyFix

from data.limits import UPLOAD_BYTES
from service.heap import keep_heap_small
from service.settings import settings
from service.web import bodies, health
from service.web.refusal import refuse_errors
from service.web.vendor import A_YEAR

# Windows may list other types in its registry, and a browser refuses a script of the wrong type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Admin sends an upload as base64, a third larger, with other fields beside it.
_MOST_BYTES = UPLOAD_BYTES * 3 // 2


def configure(server: Flask, script_name: Callable[[Request], str]) -> None:
    """Set up the server. `script_name` names the script that a request is for, if any."""
    threadpool_limits(1)  # The matrices are small: threads that share one cost more than they gain.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For SciPy's own copy, which loads later.
    keep_heap_small()
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    server.config.update(
        MAX_CONTENT_LENGTH=_MOST_BYTES,
        COMPRESS_CACHE_BACKEND=_CompressedScripts,
        COMPRESS_CACHE_KEY=script_name,
    )
    Compress(server)
    refuse_errors(server)
    proxies = settings().trusted_proxies
    behind_proxies = ProxyFix(server.wsgi_app, x_for=proxies, x_proto=proxies)
    server.wsgi_app = bodies.received_first(behind_proxies, _MOST_BYTES)  # type: ignore[assignment]
    server.add_url_rule("/healthz", view_func=health.report)
    server.after_request(_keep_static_files)


class _CompressedScripts(dict[str, bytes]):
    """Keeps each script once it is compressed, and no other reply."""

    def set(self, key: str, content: bytes) -> None:
        if key.endswith(".js"):
            self[key] = content


def _keep_static_files(response: Response) -> Response:
    versioned = request.path.startswith("/assets/") and "m" in request.args
    if versioned or request.path.endswith(".woff2"):
        response.headers["Cache-Control"] = f"public, max-age={A_YEAR}"
    return response
