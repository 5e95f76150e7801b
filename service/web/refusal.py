"""The reply to a request that is refused as a whole."""

from flask import Flask, Response, jsonify
from werkzeug.exceptions import RequestEntityTooLarge

from data.errors import InputError, Problem, UnavailableError
from data.limits import UPLOAD_BYTES
from data.messages import Message
from service.heavy import TooHeavyError
from service.tools.result import refusal_record

_STATUSES = {InputError: 400, TooHeavyError: 413, UnavailableError: 503}


def refusal(message: Message, status: int) -> Response:
    """In the shape of any other reply, so that a client reads its errors in one way."""
    error = refusal_record(Problem("request", message))
    response = jsonify(samples=[], errors=[error], ignored_columns=[])
    response.status_code = status
    return response


def refuse_errors(server: Flask) -> None:
    """Give every route the same replies for the errors that are meant for the user."""
    for kind, status in _STATUSES.items():
        server.register_error_handler(kind, lambda error, to=status: refusal(error.message, to))
    too_large = Message("request.too_large", megabytes=UPLOAD_BYTES // 10**6)
    server.register_error_handler(RequestEntityTooLarge, lambda _: refusal(too_large, 413))
