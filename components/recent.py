"""The way back to what this browser has kept. recent.js finds it, and the server never sees it."""

import json
from typing import Any

from dash import Input, Output, html
from dash.development.base_component import Component

from components.address import link
from components.scripts import Script, words
from data.lab import Lab
from data.messages import say

_LIST, _LAST_CHECK = Script("recent.js"), Script("colour/last_check.js")
_PLACE = "recent-work"

# Dash runs a callback for a new page only if it has an output there.
_LIST.callback("listRecent", Output(_PLACE, "hidden"), Input(_PLACE, "id"))


def recent_work() -> Component:
    """It is hidden while there is none."""
    texts = words(
        check=say("page.check"),
        spectra=say("page.spectra"),
        score=say("page.score"),
        identify=say("page.identify"),
        blend=say("page.blend"),
        fining=say("page.fining"),
        unnamed=say("batch.unnamed"),
        listed=say("batch.listed", number="{number}", time="{time}"),
        rows=say("home.rows", number="{number}"),
    )
    parts = [html.H2(say("home.recent")), html.Ul()]
    return html.Section(parts, id=_PLACE, className="recent", hidden=True, **texts)


def last_check(colour: Lab, settings: dict[str, float]) -> Component:
    """Beside a verdict, it has the browser remember the colour and the settings that gave it."""
    kept = {"href": link("/check", **settings), "colour": colour, "swatch": colour.hex}
    data: dict[str, Any] = {"data-last-check": json.dumps(kept)}
    return html.Span(hidden=True, **data, **_LAST_CHECK.needed)
