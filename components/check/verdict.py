"""The answer of the Check: words, probabilities, swatches and the nearest wines."""

from dash import html
from dash.development.base_component import Component

from components.blocks import answer, figures
from components.check.styles import COLOURS, tone
from components.table import Column, table
from data.lab import LAB, Lab
from data.numbers import format_number, format_probability
from data.styles import STYLES, Style
from models.blanc_de_noir.model import ColourModel
from models.blanc_de_noir.neighbours import Neighbour
from models.blanc_de_noir.safety import Advice, Spare
from models.blanc_de_noir.verdict import Check


def verdict_card(check: Check, safety: Spare | Advice | None) -> Component:
    """The verdict, what it means and how safe it is."""
    facts = {
        "Chroma C*": format_number(check.colour.chroma, 2),
        "Hue h": f"{format_number(check.colour.hue, 1)}°" if check.colour.chroma else "none",
    }
    if check.published_svm is not None:
        says = "Blanc de noir" if check.published_svm else "Not blanc de noir"
        facts = {"The paper's SVM": says} | facts
    chances = check.probabilities
    return answer(
        check.headline,
        f"{check.meaning} {safety.sentence if safety else ''}",
        html.Div([_chance(*each) for each in chances.items()], className="chances")
        if chances
        else None,
        figures(facts),
        tone=tone(check),
    )


def swatches(model: ColourModel, colour: Lab) -> Component:
    """The wine beside each style's typical colour."""
    typical = [_swatch(style.label.capitalize(), model.typical(style)) for style in STYLES]
    return html.Div([_swatch("Your wine", colour), *typical], className="swatches")


def nearest_table(neighbours: list[Neighbour]) -> Component:
    """The nearest known wines. Their coordinates are for the plots, not for download."""
    return table(
        "The nearest reference wines",
        ["Wine", "Style", Column("ΔE*ab", LAB[0].decimals)],
        [(each.name, each.style.label.capitalize(), each.distance) for each in neighbours],
    )


def _chance(style: Style, probability: float) -> Component:
    return html.Div(
        [html.Span(style.label.capitalize()), html.Strong(format_probability(probability))],
        style={"--share": f"{probability:.1%}", "--colour": COLOURS[style]},
    )


def _swatch(label: str, colour: Lab) -> Component:
    return html.Div(label, style={"--colour": colour.hex})
