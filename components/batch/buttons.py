"""The buttons of a batch, and the scripts that serve them."""

import json
from collections.abc import Sequence
from typing import Any

from dash.development.base_component import Component

from components.controls import action_button
from components.scripts import Script
from data.messages import say

BATCH, JOBS, ROWS = Script("batch/page.js"), Script("batch/jobs.js"), Script("batch/rows.js")
FILES, LIBRARY = Script("batch/files.js"), Script("batch/library.js")


def edit_button(label: str, edit: str, marks: Sequence[str] = (), **data: Any) -> Component:
    """A button for one of the tool's edits, of the rows with these marks or else the ticked ones.

    The edit's text is `value`, or what is typed in `field`: in several, between semicolons.
    """
    data |= {"marks": json.dumps(marks)} if marks else {}
    return action_button(label, ROWS.action("press", edit=edit, **data))


def form_name(form: str) -> str:
    """What a form of export is called."""
    names = {"pdf": say("batch.pdf"), "xlsx": say("batch.xlsx"), "csv": say("batch.csv")}
    return (names | {"zip": say("issuing.each_client")})[form]
