"""How the Check decides, with the active model's own figures."""

from dash import html
from dash.development.base_component import Component

from components.blocks import paragraphs
from data.messages import say
from models.bundle import Bundle
from models.colour.method import FILTERS_METHOD, Method, verdict_method
from models.colour.model import ColourModel


def method(bundle: Bundle[ColourModel]) -> list[Component]:
    """The paragraphs of the method."""
    return paragraphs(*headed(verdict_method(bundle) | FILTERS_METHOD), say("check.method.planes"))


def headed(method: Method) -> list[Component]:
    """Paragraphs that each start with their heading."""
    return [html.P([html.Strong(f"{heading}. "), str(text)]) for heading, text in method.items()]
