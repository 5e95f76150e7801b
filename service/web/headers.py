"""Security headers."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable

from flask import Flask, Response, request

_ALWAYS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # An address holds what was typed, which must not reach a proxy's log with every request.
    "Referrer-Policy": "strict-origin",
}
_SOURCES = {
    "default-src": "'self'",
    # Plotly compiles its WebGL traces from text.
    "script-src": "'self' 'unsafe-eval' {hashes}",
    # Plotly, AG Grid and Dash's own controls write their styles into the page.
    "style-src": "'self' 'unsafe-inline'",
    "img-src": "'self' data: blob:",
    "font-src": "'self' data:",
    "connect-src": "'self' data: blob:",
    "worker-src": "'self' blob:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
_POLICY = "; ".join(map(" ".join, _SOURCES.items()))


def secure(server: Flask, index: str, dash_hashes: Callable[[], Iterable[str]]) -> None:
    """Add the headers to every reply. Of inline scripts, only the index's and Dash's may run."""
    own = [_hash(script) for script in re.findall(r"<script>(.*?)</script>", index, re.DOTALL)]

    @server.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(_ALWAYS)
        if response.mimetype == "text/html":
            hashes = " ".join([*own, *dash_hashes()])  # Dash adds a script at the first request.
            response.headers["Content-Security-Policy"] = _POLICY.format(hashes=hashes)
            if request.is_secure:
                response.headers["Strict-Transport-Security"] = "max-age=31536000"
        return response


def _hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
