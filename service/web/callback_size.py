"""Callbacks run in the web process, so only an admin's, with its upload, may be large."""

from flask import Flask, Response, request

from data.messages import Message
from service.access import guard
from service.web.refusal import refusal

MOST_BYTES = 1_000_000


def limit_callbacks(server: Flask, path: str) -> None:
    """Refuse a visitor's large request to this path. Call it before any hook reads the body."""

    @server.before_request
    def refuse_large() -> Response | None:
        if request.path != path or (request.content_length or 0) <= MOST_BYTES or guard.signed_in():
            return None
        return refusal(Message("request.too_large", megabytes=MOST_BYTES // 10**6), 413)
