"""What is said of a lot, on its page and in its report alike."""

import numpy as np

from data.chemistry import ANALYSES, format_value
from data.lots import Lot, LotEvent, LotMeasurement
from data.messages import Message, say
from data.wine_quality import WineType
from models.colour.batch.faults import spectrum_warnings
from models.colour.safety import to_spare
from service.tools.lots.views import Cellar, Direction, LotHistory, direction


def cellar_headline(shown: Cellar) -> str:
    """How many lots are at risk."""
    if shown.at_risk:
        return say("lots.at_risk", count=len(shown.at_risk), total=len(shown.held))
    measured = sum(each.row is not None for each in shown.held)
    if measured > shown.clear:
        return say("lots.pale_clear", count=shown.clear) if shown.clear else say("lots.none_pale")
    return say("lots.all_clear", count=measured) if measured else say("lots.not_measured")


def about(lot: Lot, is_used_up: bool) -> str:
    """Its vintage and volume. A lot without litres may just never have been given any."""
    if lot.litres or is_used_up:
        return say("lots.about", vintage=lot.vintage, litres=lot.litres)
    return say("lots.no_volume", vintage=lot.vintage)


def headline(history: LotHistory) -> str:
    """The last verdict."""
    return str(history.judged.label(-1)) if history.colours else say("lots.not_measured")


def explanation(history: LotHistory) -> list[str]:
    """How far the last colour is from the edge, and how the lot has moved since its first."""
    if not history.colours:
        return []
    first, last, judged = history.colours[0], history.colours[-1], history.judged
    room, check = history.room, judged.check(-1)
    said = [say("lots.last_colour", day=last.day, colour=check.colour.text)]
    if room >= 0:
        said.append(str(to_spare(room, judged.is_rose_nearest[-1])))
    elif judged.checks.at_risk[-1]:
        said.append(say("lots.short_by", distance=-room))
    else:
        said.append(check.meaning)
    move = float(judged.to_rose[-1] - judged.to_rose[0])
    if first.day < last.day and (way := direction(move)):
        since = {"day": first.day, "distance": abs(move)}
        moved = {
            Direction.PINKER: say("lots.since.pinker", **since),
            Direction.STEADY: say("lots.since.steady", day=first.day),
            Direction.PALER: say("lots.since.paler", **since),
        }
        said.append(moved[way])
    return [*said, *kinds(last)]


def kinds(measured: LotMeasurement) -> list[str]:
    """What sets a measurement apart from a plain one."""
    return [
        *[say("lots.expected")] * measured.expected,
        *[say("lots.estimated", error=measured.error)] * bool(measured.error),
        *[say("note.simulated")] * measured.simulated,
        *map(str, () if measured.spectrum is None else spectrum_warnings(measured.spectrum)),
    ]


def score_headline(history: LotHistory) -> str:
    """The last score, or why there is none."""
    if history.scored is None or not len(history.scored):
        return say("lots.no_score")
    scores = history.scored[0].scores
    if np.isnan(scores.score[0]):
        return say("score.no_score")
    return say("lots.score", score=scores.score[0], low=scores.low[0], high=scores.high[0])


def score_remarks(history: LotHistory) -> list[str]:
    """What was scored, and as which type."""
    if history.scored is None:
        return [say("lots.add_analysis")]
    said = [say("lots.analysed", day=each.day, values=analyses(each)) for each in history.analysed]
    if not len(history.scored):
        return [*said, *(str(each.message) for each in history.scored.problems)]
    is_white = history.lot.wine is WineType.WHITE
    typed = say("lots.as_white") if is_white else say("lots.as_red")
    within = [say("lots.within_limits")] * (not past_limits(history))
    return [*said, *map(str, history.scored.wines.warnings[0]), *within, typed]


def past_limits(history: LotHistory) -> list[str]:
    """The EU limits that the last values are past."""
    return list(map(str, history.scored.wines.limit_messages[0])) if history.scored else []


def analyses(measured: LotMeasurement) -> list[str]:
    """Each with its name and unit."""
    known = [each for each in ANALYSES if each.key in measured.analyses]
    values = (format_value(e, np.round(measured.analyses[e.key], e.decimals + 1)) for e in known)
    return [
        f"{e.name} {value}\u00a0{e.unit}".strip() for e, value in zip(known, values, strict=True)
    ]


def event_text(event: LotEvent) -> str:
    """Its note, and for a blend the litres that moved."""
    if not event.litres:
        return event.note
    moved = {"litres": abs(event.litres), "name": event.note}
    return str(Message("lots.gave", **moved) if event.litres < 0 else Message("lots.took", **moved))
