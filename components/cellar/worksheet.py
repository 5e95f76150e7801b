"""Rows that a person types or drops. The browser holds and saves them; see worksheet.js."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from dash import Input, Output, dcc, html
from dash.development.base_component import Component

from components.blocks import card, note
from components.cellar.intake import file_intake, intake_words
from components.controls import action_button, toolbar
from components.scripts import Script, words
from data.lab import LAB
from data.messages import say
from data.messages.numbers import format_by_spec

SHEET = Script("cellar/worksheet.js")


@dataclass(frozen=True)
class Cell:
    """A column. It is a list if it has `options`. A new row takes over a `carried` one."""

    key: str
    label: str
    is_number: bool = True
    options: Mapping[str, str] = field(default_factory=dict)
    has_slider: bool = False
    placeholder: str = ""
    carried: bool = False


def colour_cells() -> list[Cell]:
    """L*, a* and b*."""
    return [Cell(axis.key, axis.label) for axis in LAB]


def connect(tool: str, answer: str) -> None:
    """Have the script start the sheet, mark faulty cells, and repeat the `answer`'s headline."""
    SHEET.callback(
        "mount", Output(f"{tool}-mounted", "data"), Input(f"{tool}-config", "data"), given=[answer]
    )
    SHEET.callback("markFaults", Input(f"{tool}-faults", "data"), prevent_initial_call=True)


def worksheet(
    tool: str,
    title: str,
    cells: Sequence[Cell],
    *,
    add: str,
    drop_hint: str,
    example: Sequence[Mapping[str, object]],
    incoming: Sequence[Mapping[str, object]],
    more: Sequence[Component] = (),
) -> Component:
    """The sheet's rows reach callbacks through `{tool}-rows`. `incoming` wines join them."""
    config = {
        "tool": tool,
        "cells": list(map(asdict, cells)),
        "example": [{"cells": _as_typed(each), "example": True} for each in example],
        "incoming": incoming,
        "drawn": str(time.time_ns()),
    }
    buttons = toolbar(
        action_button(add, SHEET.action("addRow")),
        *more,
        action_button(say("sheet.example"), SHEET.action("showExample"), "sheet-example"),
        action_button(say("batch.undo"), SHEET.action("undo"), "sheet-undo"),
        action_button(say("batch.start_again"), SHEET.action("startAgain"), "sheet-restart"),
    )
    hidden_from_readers: dict[str, Any] = {"aria-hidden": "true"}
    return card(
        html.Div(className="sheet-rows"),
        html.Div(say("sheet.unsaved"), className="sheet-unsaved notice bad", hidden=True),
        html.P(className="sheet-echo", **hidden_from_readers),
        buttons,
        file_intake(tool, say("sheet.drop"), drop_hint),
        note(say("sheet.kept_here")),
        dcc.Store(f"{tool}-config", data=config),
        *(dcc.Store(f"{tool}-{name}") for name in ("mounted", "rows", "faults")),
        title=title,
        id=f"{tool}-sheet",
        **words(
            remove=say("sheet.remove", name="{name}"),
            row=say("name.row", number="{number}"),
            **intake_words(),
        ),
        **SHEET.needed,
    )


def _as_typed(cells: Mapping[str, object]) -> dict[str, object]:
    return {
        key: format_by_spec(each, "g") if isinstance(each, int | float) else each
        for key, each in cells.items()
    }
