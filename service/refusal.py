"""The reply to a request that is refused as a whole."""

from flask import Response, jsonify


def refusal(message: str, status: int) -> Response:
    """In the shape of any other reply, so that a client reads its errors in one way."""
    response = jsonify(samples=[], errors=[{"source": "request", "message": message}])
    response.status_code = status
    return response
