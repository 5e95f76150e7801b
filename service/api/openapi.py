"""The API's OpenAPI description, built from the routes' measurements and replies."""

from collections.abc import Sequence
from typing import Any

from pydantic.json_schema import models_json_schema

from data.measurements import Measurement
from service.api.endpoint import Endpoint

_SCHEMAS = "#/components/schemas/"


def describe(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    """The OpenAPI 3.1 document."""
    _, schemas = models_json_schema(
        [(each.reply, "serialization") for each in endpoints], ref_template=_SCHEMAS + "{model}"
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Vinoscope", "version": "1"},
        "paths": {f"/api/v1/{each.name}": {"post": _operation(each)} for each in endpoints},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(endpoint: Endpoint) -> dict[str, Any]:
    fields = {each.key: _field(each) for each in endpoint.measurements()}
    sample = {"type": "object", "properties": {"name": {"type": "string"}, **fields}}
    file = {"type": "string", "format": "binary"}
    reply = {"application/json": {"schema": {"$ref": _SCHEMAS + endpoint.reply.__name__}}}
    return {
        "operationId": endpoint.name,
        "summary": endpoint.answer.__doc__,
        "parameters": [
            {"name": name, "in": "query", "description": text, "schema": {"type": "string"}}
            for name, text in endpoint.options.items()
        ],
        "requestBody": {
            "required": True,
            "content": {
                "application/json": _list_of("samples", sample),
                "multipart/form-data": _list_of("files", file),
            },
        },
        "responses": {
            "200": {"description": "Answers; `errors` lists any input refused.", "content": reply},
            "400": {"description": "The request is malformed or past a limit; see `errors`."},
            "413": {"description": "The request is too large; see `errors`."},
            "422": {"description": "Every input was refused.", "content": reply},
        },
    }


def _field(measurement: Measurement) -> dict[str, Any]:
    bounds = {"minimum": measurement.low, "maximum": measurement.high}
    limits = {name: bound for name, bound in bounds.items() if bound is not None}
    return {"type": ["number", "string"], "description": measurement.title, **limits}


def _list_of(name: str, item: dict[str, Any]) -> dict[str, Any]:
    items = {"type": "array", "minItems": 1, "items": item}
    return {"schema": {"type": "object", "required": [name], "properties": {name: items}}}
