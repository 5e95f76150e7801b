"""A blend as a cellar order on one page."""

from collections.abc import Sequence
from datetime import date
from itertools import zip_longest

from data.messages import Message, say
from data.messages.numbers import format_number
from models.colour.blend.order import Order
from service.reports.paper import ACCENT, BODY, LEFT, SMALL, WIDTH, Paper, PrintedColumn, Type

BENCH_ML = 1000
_ROWS_IN_ONE_COLUMN = 25
_MOST_CAUTIONS = 6


def order_pdf(
    order: Order,
    headline: Message,
    said: Sequence[Message],
    cautions: Sequence[Message],
    model: str,
) -> bytes:
    """The litres from each tank, with the same blend at the size of a bench trial."""
    paper = Paper(say("order.title"), say("order.foot", model=model, day=date.today()))
    paper.paragraph(say("order.title").upper(), Type(7.5, ACCENT, bold=True), after=1)
    paper.paragraph(str(headline), Type(18, bold=True))
    paper.paragraph(" ".join(map(str, said)), Type(8.5))
    rows = [
        [
            tank.name,
            format_number(litres, 0),
            format_number(tank.litres - litres, 0),
            format_number(BENCH_ML * litres / order.total, 1),
            "☐",
        ]
        for tank, litres in order.parts
    ]
    halves = 1 + (len(rows) > _ROWS_IN_ONE_COLUMN)
    first = -(-len(rows) // halves)
    pairs = zip_longest(rows[:first], rows[first:], fillvalue=[""] * 5 * (halves - 1))
    paper.table(_columns(WIDTH / halves) * halves, ([*left, *right] for left, right in pairs))
    paper.paragraph(say("order.bench", millilitres=BENCH_ML), SMALL)
    *others, caveat = cautions
    paper.paragraph(str(caveat), Type(8.5, bold=True))
    more = [say("notice.more", more=len(others) - _MOST_CAUTIONS)] * (len(others) > _MOST_CAUTIONS)
    paper.paragraph(" ".join([*map(str, others[:_MOST_CAUTIONS]), *more]), Type(7))
    paper.y -= 26
    paper.rule(paper.y)
    paper.write(LEFT, paper.y - 11, say("order.signature"), BODY)
    return paper.finish()


def _columns(width: float) -> list[PrintedColumn]:
    number = width * 0.17
    titles = say("column.gives"), say("column.left"), say("order.millilitres")
    numbers = [PrintedColumn(title, number, right=True) for title in titles]
    return [
        PrintedColumn(say("column.tank"), width * 0.39),
        *numbers,
        PrintedColumn("", width * 0.1, True),
    ]
