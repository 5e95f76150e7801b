"""The files that only an admin may fetch."""

import io

from flask import Blueprint, Response, send_file

from data.errors import InputError
from data.messages import say
from service.access.guard import require_admin
from service.registry import family_named, versions
from service.retraining.intake import template

routes = Blueprint("admin", __name__, url_prefix="/admin")


@routes.before_request
def _guard() -> None:
    require_admin()


@routes.errorhandler(InputError)
def _refuse(error: InputError) -> Response:
    return Response(str(error), 404, mimetype="text/plain")


@routes.get("/templates/<family>.csv")
def _template(family: str) -> Response:
    content = template(family_named(family)).encode()
    return _attachment(content, say("download.template", family=family) + ".csv")


@routes.get("/bundles/<family>/<version>")
def _bundle(family: str, version: str) -> Response:
    content = versions.content(family_named(family), version)
    return _attachment(content, f"{family}-{version}.bundle")


def _attachment(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)
