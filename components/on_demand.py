"""Folded sections that cost nothing until they are opened."""

from dash import Input, Output, State, clientside_callback, dcc, html
from dash.development.base_component import Component

from components.blocks import Child, folded, paragraphs


class OnDemand:
    """Its contents are on the page only while it is open. Till then their callbacks do not run."""

    def __init__(self, id: str) -> None:
        self._fold, self._contents, self._place = (
            f"{id}-{part}" for part in ("fold", "contents", "place")
        )
        clientside_callback(
            "(isOpen, contents) => (isOpen ? contents : null)",
            Output(self._place, "children"),
            Input(self._fold, "open"),
            State(self._contents, "data"),
            prevent_initial_call=True,
        )

    def folded(self, title: str, *children: Child, control: Child = None) -> Component:
        """The section. A `control` stays on the page, so that any callback can read it."""
        contents = dcc.Store(self._contents, data=paragraphs(*children))
        place = html.Div(id=self._place, className="stack")
        return folded(title, control, place, contents, id=self._fold)
