"""The requests of a page's batch. They are the page's own, and no part of the public API."""

import base64
import io
import json
from collections.abc import Callable
from importlib import metadata
from itertools import chain
from typing import Any, cast

import orjson
from flask import Blueprint, Response, abort, request, send_file, send_from_directory
from pydantic import Field

from data.limits import BATCH_SIZE
from data.messages import Message, say
from data.messages.catalogue import language_names
from data.messages.language import LANGUAGES, cached_by_language
from data.spectra.examples import example_files, zipped
from data.uploads import Upload
from models.bundle import Bundle
from models.colour.batch.wine import Wine
from models.studies.colour import COLOUR_STUDY
from service import registry
from service.reports.download import attachment
from service.reports.letterhead import LONGEST, read_logo
from service.reports.numbering import LONGEST_NUMBER
from service.tools.batch import arrivals, edits
from service.tools.batch.arrivals import Arrival
from service.tools.batch.column_choices import described_columns
from service.tools.batch.document import Batch, Facts, File, Undo
from service.tools.batch.identify import IDENTIFY
from service.tools.batch.readings import Sent, judged, read_files, to_export
from service.tools.batch.rivals import Label
from service.tools.batch.saved import Saved, from_file
from service.tools.batch.score import SCORE
from service.tools.batch.spectra import SPECTRA, check_sent
from service.tools.batch.tool import Tool
from service.tools.held import Part, Text, received
from service.web.callback_size import MOST_BYTES
from service.web.offload import offloaded
from service.web.vendor import A_YEAR, package_folder

TOOLS: dict[str, Tool[Any]] = {tool.name: tool for tool in (SPECTRA, SCORE, IDENTIFY)}

Draw = Callable[[Bundle[Any], Wine], object]
"""It takes the colour study and a wine, and may be called in the child process."""

_GRID_URL = f"/batch/grid-{metadata.version('dash-ag-grid')}"

routes = Blueprint("batch", __name__)


def config(tool: Tool[Any], *settings: str, for_reading: str = "") -> dict[str, Any]:
    """What a page's script must know. A change of its `settings` has the batch judged again.

    The one `for_reading` concerns only the files that come after it.
    """
    fields = getattr(tool.reading, "_fields", ())
    return {
        "tool": tool.name,
        "detailsAt": fields.index("details") if "details" in fields else None,
        "rowsAtOnce": tool.rows_at_once,
        "exports": tool.exports,
        "letterhead": "zip" in tool.exports and LONGEST | {"report_number": LONGEST_NUMBER},
        "languages": language_names(),
        "remembered": tool.remembered,
        "grid": f"{_GRID_URL}/dash_ag_grid.min.js",
        "judging": settings,
        "settings": [*settings, for_reading] if for_reading else settings,
    }


class _Adding(Part):
    batch: Batch
    arrivals: list[Arrival]
    labels: dict[int, list[Label]] = Field(default_factory=dict)
    facts: Facts = Field(default_factory=dict)


class _Replacing(_Adding):
    """`again` holds the file that each arrival replaces. `which` is one waiting file."""

    again: list[int]
    which: Text = ""


class _Sheets(Part):
    sheets: list[File]


class _Editing(Part):
    batch: Batch
    ids: list[int]
    value: Text


class _Undoing(Part):
    batch: Batch
    undo: Undo


def _route(path: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A heavy request is answered in the child process."""

    def register(serve: Callable[..., Any]) -> Callable[..., Any]:
        def answer(tool: str, **named: str) -> Response:
            return offloaded(serve, TOOLS.get(tool) or abort(404), *named.values())

        routes.add_url_rule(f"/batch/<tool>/{path}", serve.__name__, answer, methods=["POST"])
        return serve

    return register


@_route("open")
def open_saved(_: Tool[Any]) -> Response:
    """What a browser has saved, in today's format. With nothing saved, an empty batch."""
    saved = received(Saved, request.get_data())
    return _json(batch=saved.batch.stored(), history=[each.stored() for each in saved.history])


@_route("open_file")
def open_file(tool: Tool[Any]) -> Response:
    """The batch of a saved file, in today's format."""
    name = request.args.get("name", "")[:200]
    return _json(batch=from_file(tool.name, name, request.get_data()).stored())


@_route("read")
def read(tool: Tool[Any]) -> Response:
    """Files in, their readings out."""
    request.max_form_parts = BATCH_SIZE
    settings = received(dict[str, Any], request.form.get("settings", "{}").encode())
    mappings = received(dict[Text, dict[Text, Text]], request.form.get("mappings", "{}").encode())
    files = request.files.getlist("files")
    uploads = (Upload(file.filename or "file", file.read()) for file in files)
    return _json(files=list(read_files(tool, uploads, settings, mappings)))


@_route("columns")
def columns(tool: Tool[Any]) -> Response:
    """Tables in, and out what their columns were taken for, in words."""
    files = received(_Sheets, request.get_data()).sheets
    return _json(
        sheets=[described_columns([c.read for c in f.columns], *tool.choices()) for f in files]
    )


@_route("add")
def add(tool: Tool[Any]) -> Response:
    """The batch with some files that were read."""
    sent = received(_Adding, request.get_data())
    added = arrivals.add(sent.batch, sent.arrivals, tool.rules, sent.labels, sent.facts)
    return _changed(tool, sent.batch, *added)


@_route("replace")
def replace(tool: Tool[Any]) -> Response:
    """The batch with files that were read again, or else the waiting ones, in others' places."""
    sent = received(_Replacing, request.get_data())
    if sent.arrivals:
        again = zip(sent.again, sent.arrivals, strict=False)
        edited = arrivals.read_again(sent.batch, again, tool.rules, sent.labels)
    else:
        edited = arrivals.replace(sent.batch, tool.rules, sent.labels, sent.which)
    return _changed(tool, sent.batch, *edited)


@_route("edit/<name>")
def edit(tool: Tool[Any], name: str) -> Response:
    """The batch after one of the tool's edits."""
    sent = received(_Editing, request.get_data())
    change = tool.edits().get(name) or abort(404)
    return _changed(
        tool, sent.batch, *change(sent.batch, edits.present(sent.batch, sent.ids), sent.value)
    )


@_route("undo")
def undo(_: Tool[Any]) -> Response:
    """The batch before its last edit."""
    sent = received(_Undoing, request.get_data())
    return _json(batch=sent.undo.of(sent.batch).stored(), said=say("batch.undone"))


@_route("judge")
def judge(tool: Tool[Any]) -> Response:
    """Some wines' rows in, their cells out."""
    return _json(**judged(tool, _sent(tool, request.get_data())))


@_route("export/<form>")
def export(tool: Tool[Any], form: str) -> Response:
    """Wines' rows in, a part of them a line, and a file out."""
    if form not in tool.exports:
        abort(404)
    lines = io.BufferedReader(cast(io.RawIOBase, request.stream))
    result, options = to_export(
        tool, (_sent(tool, line) for line in chain([lines.readline()], lines))
    )
    chunks, cautions, next_number = result.issue(form, options)
    response = attachment(chunks, result.stem, form)
    issued = {"cautions": list(map(str, cautions)), "nextNumber": next_number}
    response.headers["Vinoscope-Issued"] = json.dumps(issued)  # Unlike orjson, it writes ASCII.
    return response


@_route("logo")
def logo(_: Tool[Any]) -> Response:
    """An image in, and out the logo for the browser to keep."""
    return _json(logo=base64.b64encode(read_logo(request.get_data())).decode())


def serve_wine(draw: Draw) -> None:
    """Have `draw` give the components for the wine that `/spectra` has in view.

    A callback could not: a wine may have all the scans of a batch, which are too much for it.
    """

    @routes.post(f"/batch/{SPECTRA.name}/wine")
    def wine() -> Response:
        return offloaded(_drawn, draw, heavy=(request.content_length or 0) > MOST_BYTES)


def _drawn(draw: Draw) -> Response:
    wine = next(iter(check_sent(request.get_data()).rows), None)
    shown = wine and draw(registry.active(COLOUR_STUDY), wine)
    body = orjson.dumps({"children": shown}, default=lambda component: component.to_plotly_json())
    return Response(body, mimetype="application/json")


@routes.post(f"/batch/{SPECTRA.name}/examples")
def examples() -> Response:
    """The example files."""
    name = say("download.examples") + ".zip"
    return send_file(io.BytesIO(_examples()), as_attachment=True, download_name=name)


@routes.get(f"{_GRID_URL}/<any('dash_ag_grid.min.js', 'async-community.js'):name>")
def grid_script(name: str) -> Response:
    """The grid's scripts. Importing their package would make Dash send them with every page."""
    return send_from_directory(package_folder("dash_ag_grid"), name, max_age=A_YEAR)


def _sent(tool: Tool[Any], text: bytes) -> Any:
    return received(Sent[tool.reading], text)  # type: ignore[name-defined]


def _changed(tool: Tool[Any], before: Batch, after: Batch, said: Message | None) -> Response:
    edits.require_within(after, tool.limit)
    after = tool.rules.settle(after)
    is_same = after.but(model=before.model) == before
    way_back = None if is_same else Undo.between(before, after).stored()
    return _json(batch=after.stored(), undo=way_back, said=said and str(said))


def _json(**body: object) -> Response:
    return Response(orjson.dumps(body), mimetype="application/json")


@cached_by_language(len(LANGUAGES))
def _examples() -> bytes:
    return zipped(example_files())
