"""Files and wines for the worksheets of /blend and /fining. These routes are no public API."""

from collections.abc import Sequence

from flask import Blueprint, Response, jsonify, request

from data.limits import BATCH_SIZE
from data.messages import say
from data.spectra.archives import is_clutter
from data.spectra.scan import PATH
from data.tables.table import Readings
from data.uploads import Upload
from service.tools import worksheets
from service.tools.batch.readings import received
from service.tools.batch.spectra import check_sent
from service.tools.measured import Measured, of_batch, stored
from service.tools.worksheets import SheetRow
from service.web.offload import offloaded

_TOOLS = {
    "blend": (worksheets.dropped_tanks, worksheets.with_tanks, worksheets.with_linked_tanks),
    "fining": (worksheets.dropped_trial, worksheets.with_points, worksheets.with_linked_trial),
}

routes = Blueprint("worksheets", __name__)


@routes.post("/worksheet/<any(blend, fining):tool>/add")
def add(tool: str) -> Response:
    """The sheet's rows with those of some files, or of wines that another page has sent."""
    return offloaded(_added, tool)


@routes.post("/batch/spectra/measured")
def measured() -> Response:
    """A batch's wines, for /blend or /cellar."""
    return offloaded(_measured)


def sent_files() -> tuple[list[Upload], float | None]:
    """A page's files, and the cuvette of those that state none."""
    request.max_form_parts = BATCH_SIZE + 10
    files = (each for each in request.files.getlist("files") if not is_clutter(each.filename or ""))
    path = request.form.get("path_mm")
    uploads = [Upload(each.filename or "file", each.read()) for each in files]
    return uploads, PATH.parse(path) if path else None


def account(read: Readings) -> dict[str, Sequence[str]]:
    """In words, what was `refused`, and what else there is to say of the columns."""
    said = [str(each.described) for each in read.conversions]
    if names := list(read.ignored_columns):
        said.append(say("batch.ignored", count=len(names), names=names))
    return {"refused": list(map(str, read.problems)), "said": said}


def _measured() -> Response:
    return jsonify(wines=stored(of_batch(check_sent(request.get_data()))))


def _added(tool: str) -> Response:
    dropped, merged, linked = _TOOLS[tool]
    uploads, path_mm = sent_files()
    rows = received(list[SheetRow], request.files["rows"].read())
    wines = received(list[Measured], request.files["wines"].read())
    more, read = dropped(uploads, path_mm)
    rows = merged(linked(rows, wines) if wines else rows, more)
    return jsonify(rows=[each.stored() for each in rows], **account(read))
