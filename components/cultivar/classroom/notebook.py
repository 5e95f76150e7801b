"""A page as a Jupyter notebook: its file, and the route that serves it."""

import inspect
import json
from collections.abc import Callable, Iterable
from typing import Any

from dash.development.base_component import Component
from flask import Blueprint, Response, request

from components.address import Query
from components.controls import action_button
from data.errors import InputError
from data.messages import say

Cell = dict[str, Any]
Writer = Callable[[Query, str], Iterable[Cell]]
"""Gives the cells for a page's settings and the visitor's sealed table, which may be empty."""

routes = Blueprint("notebooks", __name__)

_MOST_SEALED_BYTES = 1_000_000
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "python3", "language": "python"},
    "language_info": {"name": "python"},
}


def serves(path: str) -> Callable[[Writer], Writer]:
    """Serve `<path>/notebook.ipynb?<the page's settings>`. An own table is posted to it."""

    def register(write: Writer) -> Writer:
        def download() -> Response:
            file, query = request.files.get("sealed"), Query(request.args.to_dict(flat=False))
            sealed = file.read(_MOST_SEALED_BYTES).decode(errors="replace") if file else ""
            if "table" in query and not sealed:
                raise InputError("notebook.no_table")
            saved_as = {"Content-Disposition": f"attachment; filename=vinoscope-{path[1:]}.ipynb"}
            content = _notebook(write(query, sealed))
            return Response(content, mimetype="application/x-ipynb+json", headers=saved_as)

        routes.add_url_rule(f"{path}/notebook.ipynb", path[1:], download, methods=["GET", "POST"])
        return write

    return register


def button(action: dict[str, Any]) -> Component:
    """Saves the notebook of what is on the page."""
    hint = say("notebook.hint")
    return action_button(say("notebook.button"), action, title=hint)


def text(markdown: str) -> Cell:
    """Our own words only. A user's would be run as Markdown, so they go through `constants`."""
    return {"cell_type": "markdown", "metadata": {}, "source": markdown}


def code(*parts: str | Callable[..., Any], folded: bool = False) -> Cell:
    """Lines of code, and the source of functions."""
    sources = (inspect.cleandoc(p) if isinstance(p, str) else inspect.getsource(p) for p in parts)
    return {
        "cell_type": "code",
        "metadata": {"jupyter": {"source_hidden": True}} if folded else {},
        "execution_count": None,
        "outputs": [],
        "source": "\n\n".join(sources).rstrip(),
    }


def constants(**values: object) -> str:
    """Assignments of Python literals, in which a user's text can be nothing but text."""
    return "\n".join(f"{name} = {value!r}" for name, value in values.items())


def _notebook(cells: Iterable[Cell]) -> str:
    numbered = [{"id": f"cell-{number}"} | cell for number, cell in enumerate(cells)]
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": _METADATA, "cells": numbered}
    return json.dumps(whole, indent=1)
