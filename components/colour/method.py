"""How the Check decides, with the active model's own figures."""

from dash import html
from dash.development.base_component import Component

from components.blocks import folded, note
from data.lab import CONDITIONS
from models.bundle import Bundle
from models.colour.method import verdict_method
from models.colour.model import ColourModel


def method(bundle: Bundle[ColourModel]) -> Component:
    """The folded method."""
    return folded(
        "How the verdict is reached",
        *(
            html.P([html.Strong(f"{heading}. "), str(text)])
            for heading, text in verdict_method(bundle).items()
        ),
        "Each plane is a slice of this one model through the colour, so the star always lies in "
        "the region of its verdict. Reference wines, once an admin has fetched them, "
        "are projected onto the plane, so one may appear in another style's region.",
        note(f"{CONDITIONS}."),
    )
