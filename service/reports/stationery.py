"""What makes pages a lab's document: its letterhead, whom it is for, and the place to sign."""

import io

from reportlab.lib.utils import ImageReader

from data.dates import format_stated
from data.messages import say
from data.messages.names import some_of
from data.messages.numbers import format_date
from service.reports.content import Report
from service.reports.letterhead import Letterhead
from service.reports.paper import ACCENT, LEFT, MUTED, RIGHT, SMALL, TOP, WIDTH, Paper, Type

SIGNATURE_HEIGHT = 60

_LOGO_WIDTH, _LOGO_HEIGHT = 156, 52
_MOST_DATES = 3


def letterhead(paper: Paper, lab: Letterhead) -> None:
    """The lab's name and address, and its logo on the right."""
    width = WIDTH - (_LOGO_WIDTH + 16) * bool(lab.logo)
    if lab.lab_name:
        paper.y = paper.block(LEFT, paper.y, lab.lab_name, Type(12.5, bold=True), width)
    for line in lab.lab_address.splitlines():
        paper.y = paper.block(LEFT, paper.y, line, SMALL, width)
    if lab.logo:
        box = RIGHT - _LOGO_WIDTH, TOP - _LOGO_HEIGHT, _LOGO_WIDTH, _LOGO_HEIGHT
        image = ImageReader(io.BytesIO(lab.logo))
        paper.canvas.drawImage(image, *box, preserveAspectRatio=True, anchor="ne")
        paper.y = min(paper.y, TOP - _LOGO_HEIGHT)
    if paper.y < TOP:
        paper.rule(paper.y - 8, ACCENT)
        paper.y -= 18


def particulars(paper: Paper, report: Report) -> None:
    """The title, and below it the client, the number and the dates."""
    paper.paragraph(say("report.title"), Type(17, ACCENT, bold=True), after=3)
    clients = list(filter(None, report.clients))
    dates = list(dict.fromkeys(format_stated(each.date) for each in report.details if each.date))
    if dates and (len(dates) > _MOST_DATES or not all(each.date for each in report.details)):
        dates = [say("report.see_wines")]
    unknown = say("report.not_stated")
    fields = [
        (say("report.client", count=len(clients) or 1), str(some_of(clients)) or unknown, 0.42),
        (say("report.number"), report.number, 0.25),
        (say("report.measured"), ", ".join(dates) or unknown, 0.19),
        (say("report.issued"), format_date(report.day), 0.14),
    ]
    x, top = LEFT, paper.y
    for label, text, share in fields:
        below = paper.block(x, top, label, SMALL, WIDTH)
        look = Type(9, bold=x == LEFT and bool(clients))
        paper.y = min(paper.y, paper.block(x, below, text, look, share * WIDTH - 8))
        x += share * WIDTH
    paper.y -= 4


def signature(paper: Paper, lab: Letterhead) -> None:
    """Lines for the place and date, and for the signature."""
    paper.need(SIGNATURE_HEIGHT)
    paper.y -= 4
    paper.paragraph(say("report.scope"), Type(7, MUTED), after=30)
    half, line = (WIDTH - 40) / 2, paper.y
    signed = say("report.signed_by", name=lab.signatory) if lab.signatory else None
    for x, text in ((LEFT, say("report.place")), (RIGHT - half, signed or say("report.signature"))):
        paper.rule(line, MUTED, x, x + half)
        paper.y = min(paper.y, paper.block(x, line - 2, text, SMALL, half))
