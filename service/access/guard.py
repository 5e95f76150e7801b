"""The check on every admin request, and the cookie that passes it."""

from flask import Response, abort, after_this_request, request

from service.access import attempts, sessions

COOKIE, BADGE = "vinoscope_admin", "vinoscope_browser"
_BADGE_SECONDS = 365 * 24 * 3600
_LONGEST_NAME = 40


def require_same_origin() -> None:
    """Refuse a request that another site's page has sent, and let no cache keep the reply."""
    # A browser's own word holds even where a proxy rewrites the Host header.
    if site := request.headers.get("Sec-Fetch-Site"):
        foreign = site not in ("same-origin", "none")
    else:
        foreign = request.origin not in (None, f"http://{request.host}", f"https://{request.host}")
    if foreign:
        abort(403)
    after_this_request(_never_cached)


def signed_in() -> str | None:
    """The name of the admin who sent this request, or None."""
    require_same_origin()
    if not (cookie := request.cookies.get(COOKIE)):
        return None
    return sessions.holder(cookie)


def require_admin() -> str:
    """The name of the admin who sent this request. Anyone else is refused."""
    return signed_in() or abort(401)


def sign_in(typed: str, name: str) -> None:
    """Begin a session if the password is right. The name is only for the history."""
    cookie, badge = sessions.begin(typed, display_name(name), client())
    send_cookie(COOKIE, cookie, sessions.LIFE_SECONDS)
    send_cookie(BADGE, badge, _BADGE_SECONDS)


def sign_out() -> None:
    """End this request's session."""
    sessions.end(request.cookies.get(COOKIE, ""))
    send_cookie(COOKIE, "", 0)


def display_name(typed: str) -> str:
    """A typed name, as the history shows it."""
    return "".join(filter(str.isprintable, typed[:_LONGEST_NAME])).strip() or "admin"


def client() -> attempts.Client:
    """Who sent the request. A forwarding header counts only if it is a trusted proxy's."""
    return attempts.Client(request.remote_addr or "unknown", request.cookies.get(BADGE, ""))


def send_cookie(name: str, value: str, seconds: int) -> None:
    """Have the browser keep a value for this site alone, hidden from scripts."""
    # Behind a proxy that ends TLS, the page's origin still tells that the browser uses HTTPS.
    signs = request.scheme, request.origin or "", request.headers.get("X-Forwarded-Proto", "")
    secure = any(sign.startswith("https") for sign in signs)

    @after_this_request
    def send(response: Response) -> Response:
        response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="Strict")
        return response


def _never_cached(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response
