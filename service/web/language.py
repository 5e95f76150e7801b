"""The language of each request."""

from flask import Flask, Response, request

from data.errors import InputError
from data.messages.language import ENGLISH, LANGUAGES, language
from service.web.vendor import A_YEAR

PARAMETER = "lang"
_COOKIE = "vinoscope-lang"


def negotiate(server: Flask, api: str) -> None:
    """Pages follow the browser. The blueprint named `api` stays English unless it is asked."""

    @server.before_request
    def choose() -> None:
        is_api = request.blueprint == api
        language.set(_asked() or (ENGLISH if is_api else _of_browser()))
        if is_api and (given := request.args.get(PARAMETER)) and not _asked():
            raise InputError("api.bad_option", name=PARAMETER, allowed=LANGUAGES, text=given[:30])

    @server.after_request
    def remember(response: Response) -> Response:
        if request.method == "GET" and response.mimetype == "text/html":
            response.vary.update(["Accept-Language", "Cookie"])
            if asked := _asked():
                response.set_cookie(_COOKIE, asked, A_YEAR, samesite="Lax")
        return response


def _asked() -> str | None:
    given = request.args.get(PARAMETER, "").lower()
    return given if given in LANGUAGES else None


def _of_browser() -> str:
    if (remembered := request.cookies.get(_COOKIE)) in LANGUAGES:
        return str(remembered)
    # `best_match` would prefer an exact `en` of low rank to a `de-AT` of the highest.
    liked = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((each for each in liked if each in LANGUAGES), ENGLISH)
