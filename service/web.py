"""What the web server does around Dash: compression, caching, size limits, 404s and health."""

import mimetypes
from importlib import metadata

from dash.fingerprint import build_fingerprint, check_fingerprint
from flask import Flask, Request, Response, request, send_file
from flask_compress import Compress

from data.errors import UnavailableError
from data.limits import UPLOAD_BYTES
from models import trees
from service import callback_json, registry, slow_lane
from service.live import live
from service.refusal import refusal
from service.vendor import A_YEAR, package_folder

_LIBRARIES = "/_dash-component-suites/"
# Windows may list other types in its registry, and a browser refuses a script of the wrong type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

# With its version in the address, a browser keeps a file for good.
BOOTSTRAP_URL = f"/vendor/bootstrap-{metadata.version('bootstrap-flask')}.css"
PLOTLY_URL = f"{_LIBRARIES}plotly/" + build_fingerprint(
    "package_data/plotly.min.js", metadata.version("plotly"), 0
)


def configure(server: Flask, pages: set[str]) -> None:
    """Set up the server behind the pages at these addresses."""
    callback_json.install()
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    server.register_error_handler(UnavailableError, lambda error: refusal(str(error), 503))
    server.config.update(
        # A page sends an upload as base64, a third larger, with other fields beside it.
        MAX_CONTENT_LENGTH=UPLOAD_BYTES * 3 // 2,
        COMPRESS_CACHE_BACKEND=_CompressedLibraries,
        COMPRESS_CACHE_KEY=_library_name,
    )
    Compress(server)
    slow_lane.install(server)
    server.add_url_rule(BOOTSTRAP_URL, view_func=_bootstrap)
    server.add_url_rule("/healthz", view_func=_health)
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
    if versioned or request.path == BOOTSTRAP_URL or request.path.endswith(".woff2"):
        response.headers["Cache-Control"] = f"public, max-age={A_YEAR}"
    return response


def _bootstrap() -> Response:
    return send_file(package_folder("flask_bootstrap") / "static/bootstrap5/css/bootstrap.min.css")


def _health() -> dict[str, object]:
    """Always 200, since a server that has lost its database still answers with its models."""
    families = [family for family in registry.families().values() if family.study_of is None]
    state = live()
    damaged = {each.family.name: each.version for each in state.damaged}
    database = "ok" if state.has_store else "none"
    try:
        trees.runtime()
        faults = []
    except UnavailableError as error:
        faults = [str(error)]
    return {
        "status": "ok" if state.reachable and not damaged and not faults else "degraded",
        "faults": faults,
        "database": database if state.reachable else "unreachable",
        "models": {family.name: registry.active(family).version for family in families},
        **({"damaged": damaged} if damaged else {}),
    }
