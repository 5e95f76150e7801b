"""The HTTP API."""

from flask import Blueprint, Response, request

from data.messages import Message
from service.api import blend, check, fining, identify, score
from service.api.openapi import describe
from service.web.refusal import refusal

ENDPOINTS = (check.ENDPOINT, identify.ENDPOINT, score.ENDPOINT, blend.ENDPOINT, fining.ENDPOINT)

NAME = "api"
_ANY_METHOD = ["GET", "POST", "PUT", "PATCH", "DELETE"]


def blueprint() -> Blueprint:
    """Every route, under `/api/v1`. Any other address under `/api` is refused in JSON too."""
    routes = Blueprint(NAME, __name__, url_prefix="/api")
    for each in ENDPOINTS:
        routes.add_url_rule(f"/v1/{each.name}", each.name, each.respond, methods=["POST"])
    routes.add_url_rule("/v1/openapi.json", "openapi", lambda: describe(ENDPOINTS))
    for rule in ("/", "/<path:address>"):
        routes.add_url_rule(rule, "other", _refuse_other, methods=_ANY_METHOD)
    return routes


def _refuse_other(address: str = "") -> Response:
    """Dash would answer these with a page."""
    methods = {f"v1/{each.name}": "POST" for each in ENDPOINTS} | {"v1/openapi.json": "GET"}
    if address not in methods:
        return refusal(Message("api.no_route", routes=[f"/api/{each}" for each in methods]), 404)
    reply = refusal(Message("api.wrong_method", given=request.method, method=methods[address]), 405)
    reply.allow.add(methods[address])
    return reply
