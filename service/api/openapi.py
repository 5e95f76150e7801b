"""The API's OpenAPI description, built from the routes' measurements and replies."""

from collections.abc import Sequence
from typing import Any

from pydantic.json_schema import models_json_schema

from data.measurements import Measurement
from data.messages import say
from data.messages.language import LANGUAGES
from service.api.endpoint import Endpoint
from service.api.schemas import RefusedRequest
from service.reports import FORMATS
from service.tools.replies import Schema

_SCHEMAS = "#/components/schemas/"
_FILE = {"type": "string", "format": "binary"}


def describe(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    """The OpenAPI 3.1 document."""
    replies: list[type[Schema]] = [RefusedRequest, *(each.reply for each in endpoints)]
    _, schemas = models_json_schema(
        [(each, "serialization") for each in replies], ref_template=_SCHEMAS + "{model}"
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Vinoscope", "version": "1"},
        "paths": {f"/api/v1/{each.name}": {"post": _operation(each)} for each in endpoints},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(endpoint: Endpoint) -> dict[str, Any]:
    fields = {each.key: _field(each) for each in endpoint.measurements()}
    sample = {
        "type": "object",
        "description": say("openapi.sample"),
        "properties": {"name": {"type": "string"}, **fields},
        "required": [] if endpoint.partial else list(fields),
    }
    reply, refusal = _json(endpoint.reply), _json(RefusedRequest)
    reports = {FORMATS[form]: {"schema": _FILE} for form in endpoint.forms}
    return {
        "operationId": endpoint.name,
        "summary": str(endpoint.summary),
        "parameters": [
            *(_option(name, str(text)) for name, text in endpoint.described_options.items()),
            _option("columns", say("openapi.columns")),
            _option("report", say("openapi.report"), enum=list(endpoint.forms)),
            _option("lang", say("option.lang"), enum=list(LANGUAGES)),
        ],
        "requestBody": {
            "required": True,
            "content": {
                "application/json": _list_of("samples", sample),
                "multipart/form-data": _list_of("files", _FILE),
            },
        },
        "responses": {
            "200": {"description": say("openapi.200"), "content": reply | reports},
            "400": {"description": say("openapi.400"), "content": refusal},
            "413": {"description": say("openapi.413"), "content": refusal},
            "422": {"description": say("openapi.422"), "content": reply},
            "503": {"description": say("openapi.503"), "content": refusal},
        },
    }


def _json(schema: type) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _SCHEMAS + schema.__name__}}}


def _option(name: str, text: str, **schema: object) -> dict[str, Any]:
    return {
        "name": name,
        "in": "query",
        "description": text,
        "schema": {"type": "string", **schema},
    }


def _field(measurement: Measurement) -> dict[str, Any]:
    bounds = {"minimum": measurement.low, "maximum": measurement.high}
    limits = {name: bound for name, bound in bounds.items() if bound is not None}
    return {"type": ["number", "string"], "description": measurement.title, **limits}


def _list_of(name: str, item: dict[str, Any]) -> dict[str, Any]:
    items = {"type": "array", "minItems": 1, "items": item}
    return {"schema": {"type": "object", "required": [name], "properties": {name: items}}}
