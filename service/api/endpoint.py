"""What all routes share: reading samples or files, the limits, and the form of a reply."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from flask import Response, request
from pydantic_core import from_json
from werkzeug.exceptions import RequestEntityTooLarge

from data import limits
from data.columnar import PART_ROWS
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from data.spectra.scan import PATH, Quantity
from data.tables import Source
from data.tables.columns import read_mapping
from data.tables.samples import MappedSamples
from data.uploads import Upload
from service.reports.download import attachment
from service.reports.letterhead import LOGO
from service.reports.options import ReportOptions, described
from service.tools.replies import Reply
from service.tools.result import Result
from service.web import language
from service.web.offload import offloaded

T = TypeVar("T", bound=str)

V = TypeVar("V")
PHOTOMETER_OPTIONS = {"path_mm": Message("option.path_mm"), "quantity": Message("option.quantity")}
_FORM_OVERHEAD = 1_000_000


@dataclass(frozen=True)
class Submission:
    """A request's samples or files, and its options from the query, the form or the JSON.

    `sources` can be read once, and then gives its memory back.
    """

    sources: Iterator[Source]
    has_files: bool
    options: dict[str, str]

    @property
    def path_mm(self) -> float | None:
        """The path length of the files that state none."""
        return self.parsed("path_mm", PATH.parse)

    @property
    def quantity(self) -> Quantity | None:
        """What the readings are, in the files that do not say."""
        return self.choice("quantity", list(Quantity))

    def parsed(self, name: str, parse: Callable[[str], V]) -> V | None:
        """An option's value, or None if it is not given."""
        return parse(self.options[name]) if name in self.options else None

    def entries(self, name: str) -> list[str]:
        """The parts of an option like `a=1;b=2`."""
        return self.options.get(name, "").split(";")

    def choice(self, name: str, allowed: Collection[T]) -> T | None:
        """The allowed value that an option names, in any case, or None if it is not given."""
        given = self.options.get(name, "").casefold()
        if given and given not in list(allowed):
            values = list(map(str, allowed))
            raise InputError("api.bad_option", name=name, allowed=values, text=given[:30])
        return next((each for each in allowed if each == given), None)


Answer = Callable[[Submission], Result]


@dataclass(frozen=True)
class Endpoint:
    """One `POST` route. A sample needs every one of `measurements`, unless it may be `partial`.

    `options` describes each option by name, but for `columns` and for `report`, one of `forms`.
    """

    name: str
    answer: Answer
    summary: Message
    reply: type[Reply]
    forms: Sequence[str]
    measurements: Callable[[], Sequence[Measurement]]
    options: Mapping[str, Message]
    partial: bool = False

    @property
    def described_options(self) -> dict[str, Message]:
        """Its own options, and those of its reports."""
        return {**self.options, **described(self.forms)}

    def respond(self) -> Response:
        """200 if any sample was answered, 422 if all were refused, 400 or 413 for the request."""
        if (request.content_length or 0) > limits.UPLOAD_BYTES + _FORM_OVERHEAD:
            raise RequestEntityTooLarge
        return offloaded(self._respond)

    def _respond(self) -> Response:
        submission = self._read()
        form = submission.choice("report", self.forms)
        logo = request.files.get(LOGO) if LOGO in self.described_options else None
        options = ReportOptions.parse(submission.options, logo.read() if logo else b"")
        result = self.answer(submission)
        if form and len(result):
            return attachment(result.export(form, options), result.stem, form)
        chunks = result.json()
        body = chunks if len(result) + len(result.problems) > PART_ROWS else b"".join(chunks)
        return Response(body, 200 if len(result) else 422, mimetype="application/json")

    def _read(self) -> Submission:
        if request.mimetype == "multipart/form-data":
            options = self._options(request.form)
            return Submission(iter(_files(_mapping(options))), True, options)
        try:
            # Cached values would lie among all the samples, and keep their memory from going back.
            body = from_json(
                request.get_data(cache=False), allow_inf_nan=False, cache_strings="keys"
            )
        except ValueError as error:
            raise InputError("api.not_json", cause=error) from None
        samples = body.pop("samples", None) if isinstance(body, dict) else None
        if not (samples and isinstance(samples, list) and all(type(s) is dict for s in samples)):
            raise InputError("api.no_samples")
        if len(samples) > limits.TABLE_ROWS:
            raise InputError("api.too_many_samples", limit=limits.TABLE_ROWS)
        options = self._options(body)
        return Submission(iter([MappedSamples(samples, _mapping(options))]), False, options)

    def _options(self, in_body: Mapping[str, object]) -> dict[str, str]:
        """A misspelt option is refused, since ignoring it would change the answer in silence."""
        given, known = {**request.args, **in_body}, [*self.described_options, "columns", "report"]
        given.pop(language.PARAMETER, None)
        if unknown := sorted(given.keys() - known):
            raise InputError("api.no_option", name=unknown[0][:60], known=known)
        return {name: _as_text(value) for name, value in given.items() if value not in (None, "")}


def _as_text(value: object) -> str:
    """In JSON, an option of several parts may be a list or an object."""
    if isinstance(value, dict):
        value = [f"{key}={each}" for key, each in value.items()]
    return ";".join(map(str, value)) if isinstance(value, list) else str(value)


def _mapping(options: Mapping[str, str]) -> dict[str, str]:
    return read_mapping(options.get("columns", "").split(";"))


def _files(mapping: Mapping[str, str]) -> list[Upload]:
    files = request.files.getlist("files")
    if not files:
        raise InputError("api.no_files")
    if len(files) > limits.BATCH_SIZE:
        raise InputError("api.too_many_files", limit=limits.BATCH_SIZE)
    contents = [file.read() for file in files]
    if sum(map(len, contents)) > limits.UPLOAD_BYTES:
        raise RequestEntityTooLarge
    return [
        Upload(f.filename or "file", data, mapping) for f, data in zip(files, contents, strict=True)
    ]
