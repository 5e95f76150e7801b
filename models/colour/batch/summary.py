"""What is said of a batch as a whole."""

from collections.abc import Mapping

from data.messages import Message, say
from models.colour.verdict import OTHER_COLOURS, UNCONCERNED, VerdictLabel


def concerned(counts: Mapping[VerdictLabel, int]) -> int:
    """Of how many of the wines with these labels it can be asked whether they are clear of rosé."""
    return sum(count for label, count in counts.items() if label not in UNCONCERNED)


def batch_headline(clear: int, counts: Mapping[VerdictLabel, int], control_failed: bool) -> str:
    """A batch's answer, from how many rows have each label and how many are clear of rosé."""
    total, others = concerned(counts), sum(counts.get(label, 0) for label in OTHER_COLOURS)
    if total:
        answer = _how_many_clear(clear, total, among_others=others > 0)
    elif others:
        answer = Message("colour.only_colours", count=others)
    elif counts.get(VerdictLabel.NO_COLOUR):
        answer = Message("colour.no_verdicts")
    else:
        answer = Message("colour.nothing_judged")
    return say("colour.despite_control", answer=answer) if control_failed else str(answer)


def _how_many_clear(clear: int, total: int, among_others: bool) -> Message:
    if clear == total:
        return Message("colour.all_pale_clear" if among_others else "colour.all_clear", count=total)
    if not clear:
        return Message("colour.no_pale_clear" if among_others else "colour.none_clear", count=total)
    wines = Message("colour.pale_wines" if among_others else "colour.wines", count=total)
    return Message("colour.clear_count", count=clear, clear=clear, wines=wines)


def simulated_share(simulated: int, total: int) -> str:
    """What a batch says of the wines in it that are simulated."""
    if simulated == total:
        return say("colour.all_simulated")
    return say("colour.some_simulated", simulated=simulated, total=total)
