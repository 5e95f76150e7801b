"""A report as an HTTP reply."""

from collections.abc import Iterable
from datetime import date

from flask import Response

from data.messages import Message
from service.reports import FORMATS


def attachment(chunks: Iterable[bytes], stem: Message, form: str) -> Response:
    """A file in one of `FORMATS` as a download, with today's date in its name."""
    response = Response(chunks, mimetype=FORMATS[form])
    response.headers.set(
        "Content-Disposition", "attachment", filename=f"{stem}-{date.today()}.{form}"
    )
    return response
