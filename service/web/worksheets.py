"""Files and wines for the worksheets of /blend and /fining. These routes are no public API."""

from flask import Blueprint, Response, jsonify, request

from data.messages import Message, say
from data.tanks import BLENDED_ANALYSES, VOLUME
from data.trials import AGENT, DOSE
from service.tools.batch.spectra import check_sent
from service.tools.held import received
from service.tools.measured import Measured, of_batch, stored
from service.tools.worksheets import tanks, trial
from service.tools.worksheets.rows import SheetRow, own_rows
from service.web.dropped_files import read_dropped
from service.web.offload import offloaded

_TOOLS = {
    "blend": (tanks.dropped_tanks, tanks.with_tanks, tanks.with_linked_tanks),
    "fining": (trial.dropped_trial, trial.with_points, trial.with_linked_trial),
}
_COLUMNS = {
    "blend": ((VOLUME, *BLENDED_ANALYSES), {}),
    "fining": ((DOSE, VOLUME), {AGENT.key: Message("column.agent")}),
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


def _measured() -> Response:
    return jsonify(wines=stored(of_batch(check_sent(request.get_data()))))


def _added(tool: str) -> Response:
    dropped, merged, linked = _TOOLS[tool]
    more, account = read_dropped(dropped, *_COLUMNS[tool])
    rows = received(list[SheetRow], request.files["rows"].read())
    wines = received(list[Measured], request.files["wines"].read())
    joined = linked(rows, wines) if wines else rows
    is_replacing = any(row not in joined for row in own_rows(rows))
    noted = say("sheet.replaced") if is_replacing else None
    return jsonify(rows=[each.stored() for each in merged(joined, more)], noted=noted, **account)
