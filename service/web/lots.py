"""The routes of the cellar's lots, which are private."""

from collections.abc import Sequence

from flask import Blueprint, Response, jsonify, request

from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import Message
from data.tables.table import Readings
from data.uploads import Upload
from service.access.guard import require_admin
from service.reports.download import attachment
from service.store.database import reading
from service.tools.lots import views
from service.tools.lots.adding import FACTS, Arriving, read_measurements
from service.tools.lots.edits import typed_day
from service.tools.lots.export import lots_workbook
from service.tools.measured import Measured, stored
from service.web.dropped_files import read_dropped
from service.web.offload import offloaded

routes = Blueprint("lots", __name__, url_prefix="/cellar")


@routes.before_request
def _guard() -> None:
    require_admin()


@routes.post("/read")
def _read() -> Response:
    """Files in, and out the measurements that they hold. Nothing is stored."""
    return offloaded(_measured)


@routes.get("/lots.xlsx")
def _workbook() -> Response:
    with reading() as connection:
        return attachment(lots_workbook(connection), Message("download.lots"), "xlsx")


@routes.get("/lots/<id>.pdf")
def _pdf(id: str) -> Response:
    from service.tools.lots.report import lot_pdf

    with reading() as connection:
        pdf = lot_pdf(views.history(connection, id))
    return attachment([pdf], Message("download.lot"), "pdf")


def _measured() -> Response:
    arriving, account = read_dropped(_dated, FACTS)
    if len(arriving) > BATCH_SIZE:
        raise InputError("lots.too_many", limit=BATCH_SIZE)
    wines = [Measured.of(e.measurement, name=e.name, litres=e.litres) for e in arriving]
    return jsonify(wines=stored(wines), **account)


def _dated(uploads: Sequence[Upload], path_mm: float | None) -> tuple[list[Arriving], Readings]:
    day = request.form.get("day")
    return read_measurements(uploads, typed_day(day) if day else None, path_mm)
