"""The answer of the Check: words, gauge, probabilities, swatches and the nearest wines."""

from dash import html
from dash.development.base_component import Component

from components.blocks import Child, answer, chances, figures, note
from components.colour.gauge import gauge
from components.colour.links import link_with
from components.colour.styles import COLOURS, tone
from components.controls import link_button, toolbar
from components.notice import notice
from components.table import Column, table
from data.lab import LAB, Lab
from data.messages import say
from data.messages.numbers import format_number
from data.styles import STYLES
from models.colour.batch.wine import Wine
from models.colour.checks import Check
from models.colour.model import ColourModel
from models.colour.neighbours import Neighbour
from models.colour.safety import Advice
from models.colour.verdict import yes_or_no


def verdict_card(model: ColourModel, wine: Wine, actions: Child = None) -> Component:
    """The verdict, how safe it is and what to do. An estimate comes with its colour."""
    estimate = {axis.label: wine.figures[axis.label] for axis in LAB}
    is_advised = isinstance(wine.safety, Advice)
    small_print = " ".join(wine.notes if is_advised else [wine.outlook, *wine.notes]).strip()
    return answer(
        wine.headline,
        wine.meaning,
        gauge(model, wine),
        wine.outlook if is_advised else None,
        figures(estimate) if wine.error else None,
        *(notice(warning, tone="caution") for warning in wine.warnings),
        note(small_print) if small_print else None,
        actions,
        tone=tone(wine.check),
    )


def verdict_figures(check: Check) -> list[Component]:
    """The probabilities, the paper's answer, and the colour's chroma and hue."""
    colour = check.colour
    hue = say("check.degrees", angle=colour.hue) if colour.chroma else say("check.no_hue")
    facts = {say("check.chroma"): format_number(colour.chroma, 2), say("check.hue"): hue}
    if check.probabilities is None:
        return [figures(facts)]
    return [
        chances(
            (say("capitalised", name=s), p, COLOURS[s]) for s, p in check.probabilities.items()
        ),
        figures({say("svm.title"): yes_or_no(check.published_svm)} | facts),
    ]


def next_steps(wine: Wine) -> Component:
    """Links that take the wine along: to a lot, and for one at risk to Blend and Fining."""
    steps = {"/blend": say("check.to_blend"), "/fining": say("check.to_fining")}
    steps = (steps if isinstance(wine.safety, Advice) else {}) | {"/cellar": say("check.to_lot")}
    colour, error = wine.check.colour, wine.error
    return toolbar(*(link_button(text, link_with(to, colour, error)) for to, text in steps.items()))


def swatches(model: ColourModel, colour: Lab) -> Component:
    """The colour beside each style's typical colour."""
    typical = [_swatch(say("capitalised", name=style), model.typical(style)) for style in STYLES]
    return html.Div([_swatch(say("check.this_colour"), colour), *typical], className="swatches")


def nearest_table(neighbours: list[Neighbour]) -> Component:
    """The nearest known wines. Their coordinates are for the plots, not for download."""
    return table(
        say("check.five_nearest"),
        [say("column.wine"), say("intake.style"), Column("ΔE*ab", LAB[0].decimals)],
        [(each.name, say("capitalised", name=each.style), each.distance) for each in neighbours],
    )


def _swatch(label: str, colour: Lab) -> Component:
    return html.Div(label, style={"--colour": colour.hex})
