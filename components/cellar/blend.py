"""A blend's answer, its order and its figure."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from components.blocks import Child, answer, note
from components.cellar.plane import plane, points
from components.figure import INK, MUTED, SURFACE, Figure, faded
from components.notice import cautions_notice
from components.table import Column, table
from data.messages import Message, say
from data.messages.names import MOST_NAMED, some_of
from models.colour.blend.order import Order, checks_of

_MOST_LABELLED = 15


def blend_answer(
    headline: Message,
    explanation: Sequence[Message],
    cautions: Sequence[Message],
    order: Order,
    actions: Child,
    *,
    is_order: bool,
) -> list[Child]:
    """The last of the cautions is the one that holds for every blend."""
    *others, caveat = map(str, cautions)
    swatch = html.Span(className="blend-swatch", style={"background": order.check.colour.hex})
    said = html.P([swatch, " ".join(map(str, explanation))])
    return [
        answer(
            str(headline),
            _recipe(order) if is_order else None,
            said,
            actions,
            note(caveat),
            tone="good" if is_order and order.margin is not None else "caution",
        ),
        cautions_notice(others),
    ]


def order_table(order: Order) -> Component:
    """What each tank gives and keeps."""
    heads = [Column(say("column.gives"), 0), Column(say("column.left"), 0)]
    each_tank = zip(order.tanks, order.litres, checks_of(order.model, order.tanks), strict=True)
    return table(
        say("blend.order"),
        [say("column.tank"), *heads, say("blend.by_itself")],
        [(tank.name, litres, tank.litres - litres, own.label) for tank, litres, own in each_tank],
        simulated=any(tank.simulated for tank in order.tanks),
    )


def blend_figure(order: Order) -> Figure:
    """Each tank, larger the more it gives, with a line to the blend."""
    colour, colours = order.check.colour, [tank.colour for tank in order.tanks]
    ends = [end for tank, _ in order.parts for end in (tank.colour[1:], colour[1:], (None, None))]
    x, y = ([None if v is None else round(v, 2) for v in each] for each in zip(*ends, strict=True))
    lines = {
        "x": x,
        "y": y,
        "mode": "lines",
        "hoverinfo": "skip",
        "line": {"color": faded(MUTED, 0.4), "width": 1},
    }
    marker = {
        "size": [round(7 + 13 * (litres / max(order.litres)) ** 0.5) for litres in order.litres],
        "color": [faded(INK, 0.65) if litres else SURFACE for litres in order.litres],
        "line": {"color": INK, "width": 1},
    }
    tanks = points(
        colours,
        [tank.name for tank in order.tanks],
        mode="markers+text" if len(colours) <= _MOST_LABELLED else "markers",
        marker=marker,
        textposition=[("top center", "bottom center")[at % 2] for at in range(len(colours))],
        textfont={"size": 10},
    )
    return plane(order.model, colour, colours, lines, tanks)


def _recipe(order: Order) -> Component:
    """The order in one line, cut short if it is long."""
    whole = [tank.name for tank, litres in order.parts if litres == tank.litres]
    parts = [
        Message("blend.part", name=tank.name, litres=litres)
        for tank, litres in order.parts
        if litres < tank.litres
    ]
    said = [Message("blend.all_of", names=some_of(whole))] * bool(whole) + parts[:MOST_NAMED]
    more = len(parts) - MOST_NAMED
    return html.P(
        html.Strong(
            say("blend.take_and_more", parts=said, more=more)
            if more > 0
            else say("blend.take", parts=said)
        )
    )
