"""Setting up the Flask server behind Dash."""

import mimetypes
from importlib import metadata

from dash.fingerprint import build_fingerprint, check_fingerprint
from flask import Flask, Request, Response, request
from flask_compress import Compress
from threadpoolctl import threadpool_limits
from werkzeug.middleware.proxy_fix import ProxyFix

from data.limits import UPLOAD_BYTES
from service.settings import settings
from service.web import bodies, health
from service.web.refusal import refuse_errors
from service.web.vendor import A_YEAR

_LIBRARIES = "/_dash-component-suites/"
# Windows may list other types in its registry, and a browser refuses a script of the wrong type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Admin sends an upload as base64, a third larger, with other fields beside it.
_MOST_BYTES = UPLOAD_BYTES * 3 // 2

# With its version in the address, a browser keeps a file for good.
PLOTLY_URL = f"{_LIBRARIES}plotly/" + build_fingerprint(
    "package_data/plotly.min.js", metadata.version("plotly"), 0
)


def configure(server: Flask, pages: set[str]) -> None:
    """Set up the server behind the pages at these addresses."""
    threadpool_limits(1)  # The matrices are small: threads that share one cost more than they gain.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    server.config.update(
        MAX_CONTENT_LENGTH=_MOST_BYTES,
        COMPRESS_CACHE_BACKEND=_CompressedLibraries,
        COMPRESS_CACHE_KEY=_library_name,
    )
    Compress(server)
    refuse_errors(server)
    proxies = settings().trusted_proxies
    behind_proxies = ProxyFix(server.wsgi_app, x_for=proxies, x_proto=proxies)
    server.wsgi_app = bodies.received_first(behind_proxies, _MOST_BYTES)  # type: ignore[assignment]
    server.add_url_rule("/healthz", view_func=health.report)
    server.after_request(_keep_static_files)

    @server.after_request
    def mark_unknown_address(response: Response) -> Response:
        """Dash answers every address with the app, which then draws its own "not found" page."""
        if request.endpoint == "/<path:path>" and request.path.rstrip("/") not in pages:
            response.status_code = 404
        return response


class _CompressedLibraries(dict[str, bytes]):
    """Keeps each JavaScript library once it is compressed, and no other reply."""

    def set(self, key: str, content: bytes) -> None:
        if key.endswith(".js"):
            self[key] = content


def _library_name(incoming: Request) -> str:
    is_library = incoming.endpoint and incoming.endpoint.startswith(_LIBRARIES)
    return check_fingerprint(incoming.path)[0] if is_library else ""


def _keep_static_files(response: Response) -> Response:
    versioned = request.path.startswith("/assets/") and "m" in request.args
    if versioned or request.path.endswith(".woff2"):
        response.headers["Cache-Control"] = f"public, max-age={A_YEAR}"
    return response
