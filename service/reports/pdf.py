"""The report as a PDF: the wines, what was left out or changed, the method and the signature."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from data.dates import days_to_come
from data.lab import CONDITIONS
from data.messages import Message, say
from data.messages.names import some_of
from models.colour.batch.summary import simulated_share
from service.reports import charts, stationery
from service.reports.content import Report
from service.reports.lettering import OF_THE_VIEWER, fonts_of
from service.reports.paper import ACCENT, LEFT, SMALL, WIDTH, Paper, Type
from service.reports.wines import CAUTION, MOST_LISTED, box, one_wine, wine_table

_METHOD, _METHOD_HEADING = Type(6.5), Type(6.5, bold=True)
_WARNING = Type(9, CAUTION, bold=True)
_METHOD_INDENT, _METHOD_KEPT_WHOLE = 74, 600


def batch_pdf(report: Report) -> bytes:
    """The document. One wine alone needs no table."""
    wines, lab = report.wines, report.options.letterhead
    basis = Message(
        "report.foot", conditions=CONDITIONS, model=report.bundle.version, day=report.day
    )
    foot = say("report.numbered_foot", number=report.number, foot=basis)
    paper = Paper(say("report.numbered_title", number=report.number), foot, lab.lab_name)
    stationery.letterhead(paper, lab)
    stationery.particulars(paper, report)
    if simulated := sum(wine.simulated for wine in wines):
        paper.paragraph(simulated_share(simulated, len(wines)), _WARNING, after=0)
    if days := days_to_come(each.date for each in report.details):
        paper.paragraph(say("report.future", day=days[-1]), _WARNING, after=0)
    if len(wines) == 1:
        paper.y -= 4
        one_wine(paper, report, 0, 12)
    elif wines:
        _summary(paper, report)
    _listed(paper, say("table.not_judged"), report.refusals)
    _listed(paper, say("report.changes"), report.changes)
    if len(wines) > 1:
        charts.of_wines(paper, report.bundle.model, wines)
    if len(wines) > 1 and report.options.wine_pages:
        _wine_pages(paper, report)
    _method(paper, report)
    stationery.signature(paper, lab)
    return paper.finish()


def lettering_cautions(texts: Iterable[str]) -> list[Message]:
    """What to tell of those texts that DejaVu cannot set."""
    fonts = {text: fonts_of(text) for text in texts if not text.isascii()}
    cautions = []
    if coded := [text for text in fonts if None in fonts[text]]:
        cautions.append(Message("report.unprintable", names=some_of(coded)))
    if any(OF_THE_VIEWER in each for each in fonts.values()):
        cautions.append(Message("report.viewers_font"))
    return cautions


def _summary(paper: Paper, report: Report) -> None:
    counts = Counter(wine.status for wine in report.wines).most_common()
    counts += [(say("table.not_judged"), len(report.refusals))] if report.refusals else []
    tally = " · ".join(f"{status}: {count}".replace(" ", "\u00a0") for status, count in counts)
    box(paper, report.headline, tally, ACCENT)
    wine_table(paper, report)


def _listed(paper: Paper, heading: str, entries: Sequence[str]) -> None:
    if entries:
        paper.heading(heading)
    for entry in entries[:MOST_LISTED]:
        paper.paragraph(entry, Type(7.5), after=2)
    if (more := len(entries) - MOST_LISTED) > 0:
        paper.paragraph(say("report.more_refused", more=more), SMALL)


def _wine_pages(paper: Paper, report: Report) -> None:
    for at, wine in enumerate(report.wines):
        paper.turn()
        place = say("report.wine_of", number=at + 1, total=len(report.wines))
        paper.canvas.bookmarkPage(place)
        paper.canvas.addOutlineEntry(wine.name, place)
        paper.paragraph(place.upper(), Type(7.5, ACCENT, bold=True), after=1)
        one_wine(paper, report, at, 17)


def _method(paper: Paper, report: Report) -> None:
    """It stays with the signature, which so never stands alone on a page."""
    lab = report.options.letterhead
    texts = [*(wine.name for wine in report.wines), *report.clients, *report.refusals]
    texts += [*report.changes, *lab.texts]
    texts += [text for each in report.details for text in each]
    fonts = fonts_of("".join(texts))
    lettering = [say("report.coded_letters")] * (None in fonts)
    lettering += [say("report.viewers_font")] * (OF_THE_VIEWER in fonts)
    paragraphs = [(str(heading), str(text)) for heading, text in report.method.items()]
    paragraphs += [(say("report.lettering"), " ".join(lettering))] if lettering else []
    broken = [
        (name, paper.lines(text, _METHOD, WIDTH - _METHOD_INDENT)) for name, text in paragraphs
    ]
    height = sum(len(lines) * _METHOD.leading + 2 for _, lines in broken)
    paper.need(min(26 + height, _METHOD_KEPT_WHOLE) + stationery.SIGNATURE_HEIGHT)
    if paragraphs:
        paper.heading(say("report.method"))
    for name, lines in broken:
        named = paper.lines(name, _METHOD_HEADING, _METHOD_INDENT - 4)
        for heading, line in zip_longest(named, lines, fillvalue=""):
            paper.need(_METHOD.leading)
            paper.block(LEFT, paper.y, heading, _METHOD_HEADING, _METHOD_INDENT)
            paper.line(line, _METHOD, _METHOD_INDENT)
        paper.y -= 2
