"""What a group of fields needs to take a pasted wine."""

from typing import Any

from components.scripts import Script, words
from data.messages import say

_SCRIPT = Script("paste.js")


def takes_pastes() -> dict[str, Any]:
    """The group's attributes: the script, and all that it may have to say."""
    return _SCRIPT.needed | words(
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
