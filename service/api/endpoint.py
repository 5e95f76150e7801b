"""What all routes share: reading samples or files, the limits, and the status of a reply."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import orjson
from flask import Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from data import limits
from data.errors import InputError
from data.measurements import Measurement
from data.uploads import Upload
from service.tools.replies import Reply
from service.web.offload import offloaded

T = TypeVar("T", bound=str)

_FORM_OVERHEAD = 1_000_000
_SHAPE = 'Send JSON like {"samples": [{…}]}, or multipart form data with files under "files".'


@dataclass(frozen=True)
class Submission:
    """A request's samples or files, and its options from the query, the form or the JSON."""

    samples: list[dict[str, Any]] = field(default_factory=list)
    files: list[Upload] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)

    def choice(self, name: str, allowed: Collection[T]) -> T | None:
        """The allowed value that an option names, in any case, or None if it is not given."""
        given = self.options.get(name, "").casefold()
        if given and given not in list(allowed):
            raise InputError(f"The option {name} takes {', '.join(allowed)}, not “{given[:30]}”.")
        return next((each for each in allowed if each == given), None)


Answer = Callable[[Submission], Reply]


@dataclass(frozen=True)
class Endpoint:
    """One `POST` route. `options` describes each option by name; `most` limits the samples."""

    name: str
    answer: Answer
    reply: type[Reply]
    measurements: Callable[[], Sequence[Measurement]]
    options: Mapping[str, str]
    most: int

    def respond(self) -> Response:
        """200 if any sample was answered, 422 if all were refused, 400 or 413 for the request."""
        if (request.content_length or 0) > limits.UPLOAD_BYTES + _FORM_OVERHEAD:
            raise RequestEntityTooLarge
        return offloaded(self._respond)

    def _respond(self) -> Response:
        reply = self.answer(self._read())
        status = 422 if reply.errors and not getattr(reply, "samples", None) else 200
        return Response(reply.model_dump_json(), status, mimetype="application/json")

    def _read(self) -> Submission:
        if request.mimetype == "multipart/form-data":
            return Submission(files=_files(), options=self._options(request.form))
        try:
            body = orjson.loads(request.get_data())
        except orjson.JSONDecodeError as error:
            raise InputError(f"The body is not JSON: {error}. {_SHAPE}") from None
        samples = body.pop("samples", None) if isinstance(body, dict) else None
        if not (samples and isinstance(samples, list) and all(type(s) is dict for s in samples)):
            raise InputError(f"The body holds no list of samples. {_SHAPE}")
        if len(samples) > self.most:
            raise InputError(f"The limit is {self.most:,} samples a request. Send them in parts.")
        return Submission(samples=samples, options=self._options(body))

    def _options(self, in_body: Mapping[str, object]) -> dict[str, str]:
        """A misspelt option is refused, since ignoring it would change the answer in silence."""
        given = {**request.args, **in_body}
        if unknown := sorted(given.keys() - self.options.keys()):
            known = ", ".join(self.options) or "none"
            raise InputError(f"There is no option “{unknown[0]}”. This route's options: {known}.")
        return {name: str(value) for name, value in given.items() if value not in (None, "")}


ENDPOINTS: list[Endpoint] = []


def endpoint(
    reply: type[Reply],
    measurements: Callable[[], Sequence[Measurement]],
    options: Mapping[str, str] | None = None,
    most: int = limits.TABLE_ROWS,
) -> Callable[[Answer], Answer]:
    """Serve a function at `POST /api/v1/<its name>`. Its docstring is the route's summary."""

    def register(answer: Answer) -> Answer:
        ENDPOINTS.append(
            Endpoint(answer.__name__, answer, reply, measurements, options or {}, most)
        )
        return answer

    return register


def _files() -> list[Upload]:
    files = request.files.getlist("files")
    if not files:
        raise InputError(f"The form holds no files. {_SHAPE}")
    if len(files) > limits.BATCH_SIZE:
        raise InputError(f"The limit is {limits.BATCH_SIZE:,} files a batch. Send them in parts.")
    contents = [file.read() for file in files]
    if sum(map(len, contents)) > limits.UPLOAD_BYTES:
        raise RequestEntityTooLarge
    return [Upload(f.filename or "file", data) for f, data in zip(files, contents, strict=True)]
