"""The HTTP API. Each module here that uses `@endpoint` adds one route."""

from flask import Blueprint

from service.api.endpoint import ENDPOINTS
from service.api.openapi import describe
from service.discovery import import_modules


def blueprint() -> Blueprint:
    """Every route, under `/api/v1`."""
    import_modules(__name__)
    routes = Blueprint("api", __name__, url_prefix="/api/v1")
    for each in ENDPOINTS:
        routes.add_url_rule(f"/{each.name}", each.name, each.respond, methods=["POST"])
    routes.add_url_rule("/openapi.json", "openapi", lambda: describe(ENDPOINTS))
    return routes
