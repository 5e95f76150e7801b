"""What a group of fields needs to take a pasted wine."""

from typing import Any

from dash import Input, Output, dcc
from dash.development.base_component import Component
from pydantic import BaseModel, ConfigDict, Field

from components.scripts import Script, words
from data.messages import say

_SCRIPT = Script("paste.js")


class PastedValue(BaseModel):
    """A number as text, with the label before it and any unit after it."""

    model_config = ConfigDict(defer_build=True, str_max_length=5000)

    label: str
    value: str
    unit: str = ""


class Pasted(BaseModel):
    """What the script has split a paste into."""

    model_config = ConfigDict(defer_build=True)

    values: list[PastedValue] = Field(max_length=500)


class PasteReader:
    """For a group whose labels a callback reads, as only Python knows every name and unit.

    The callback takes a `Pasted` from `input`, fills the fields, and gives `output` its sentences.
    """

    def __init__(self, id: str) -> None:
        self.id, self._said = id, f"{id}-said"
        self.input, self.output = Input(id, "data"), Output(self._said, "data")
        _SCRIPT.callback("tell", Input(self._said, "data"), given=[id], prevent_initial_call=True)

    def stores(self) -> list[Component]:
        """Their place on the page."""
        return [dcc.Store(self.id), dcc.Store(self._said)]


def takes_pastes(reader: PasteReader | None = None) -> dict[str, Any]:
    """The group's attributes: the script, and all that it may have to say."""
    read_by = {"data-reader": reader.id} if reader else {}
    return (
        _SCRIPT.needed
        | read_by
        | words(
            count=say("paste.count", values="{values}"),
            unlabelled=say("paste.unlabelled", value="{value}"),
            rows=say("paste.rows", rows="{rows}"),
            headings=say("paste.headings"),
            twice=say("paste.twice", label="{label}"),
            unknown=say("paste.unknown"),
            long=say("paste.long"),
            hint=say("paste.hint", label="{label}"),
            left_out=say("paste.left_out", labels="{labels}"),
            unchanged=say("paste.unchanged", labels="{labels}"),
        )
    )
