"""The requests that `/spectra` makes. They are the page's own, and no part of the public API."""

from functools import cache
from importlib import metadata

import orjson
from flask import Blueprint, Response, abort, request, send_from_directory

from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import Message
from data.spectra.examples import example_files, zipped
from data.spectra.files import read_scans
from data.spectra.scans import Scans
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from service import registry
from service.reports import FORMATS
from service.reports.download import attachment
from service.tools.check import check
from service.web.batch.rows import ASK_QUANTITY, wine_rows
from service.web.batch.sent import SentWines, for_browser, received
from service.web.vendor import A_YEAR, package_folder

EXAMPLES_URL = "/spectra/simulated-examples.zip"
GRID_URL = f"/spectra/grid-{metadata.version('dash-ag-grid')}"

routes = Blueprint("spectra", __name__)


@routes.post("/spectra/read")
def read() -> Response:
    """Files in, scans out."""
    request.max_form_parts = BATCH_SIZE
    files = request.files.getlist("files")
    uploads = (Upload(file.filename or "file", file.read()) for file in files)
    return _json(for_browser(*read_scans(uploads)))


@routes.post("/spectra/judge")
def judge() -> Response:
    """Each wine's scans in, its row out."""
    groups = received(SentWines, request.get_data()).groups()
    bundle = registry.active(BLANC_DE_NOIR)
    return _json({"model": bundle.version, "wines": wine_rows(bundle.model, groups)})


@routes.post("/spectra/report/<form>")
def report(form: str) -> Response:
    """Each wine's scans in, a file out."""
    if form not in FORMATS:
        abort(404)
    sent = received(SentWines, request.get_data())
    scans = [scan for group in sent.groups() for scan in group]
    judged = check(Scans.of(scans, sent.refused()), Message("text", text=ASK_QUANTITY))
    if not len(judged):
        raise InputError("There is no judged wine to report on.")
    return attachment(judged.export(form), judged.stem, form)


@routes.get(EXAMPLES_URL)
def examples() -> Response:
    """The example files."""
    return Response(_examples(), mimetype="application/zip")


@routes.get(f"{GRID_URL}/<any('dash_ag_grid.min.js', 'async-community.js'):name>")
def grid_script(name: str) -> Response:
    """The grid's scripts. Importing their package would make Dash send them with every page."""
    return send_from_directory(package_folder("dash_ag_grid"), name, max_age=A_YEAR)


def _json(body: object) -> Response:
    return Response(orjson.dumps(body), mimetype="application/json")


@cache
def _examples() -> bytes:
    return zipped(example_files())
