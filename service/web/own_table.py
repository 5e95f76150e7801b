"""Reading a class's own table. These routes are no public API."""

from flask import Blueprint, Response, jsonify, request

from data.uploads import Upload
from service.access import password
from service.tools import classroom, own_table
from service.web.callback_size import MOST_BYTES
from service.web.offload import offloaded

routes = Blueprint("own_table", __name__)


@routes.post("/own-table")
def read() -> Response:
    """The `file` studied and sealed, under the label that the id in `table` names."""
    return offloaded(_sealed, password.secret(), heavy=True)


@routes.post("/own-table/known")
def known() -> Response:
    """Refuses a sealed table that this server cannot open, which must then be studied again."""
    classroom.own_table(request.stream.read(MOST_BYTES).decode(errors="replace"))
    return Response(status=204)


def _sealed(secret: bytes) -> Response:
    file = request.files["file"]
    upload = Upload((file.filename or "file")[-120:], file.read())
    table = own_table.read(upload, request.form.get("table", ""))
    return jsonify(id=table.id, sealed=own_table.seal(table, secret))
