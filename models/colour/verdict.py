"""The codes in which the Check answers, and the two probabilities that decide."""

from enum import IntEnum

from data.messages import Coded, Message, say

FIRM = 0.8
"""The probability from which a style can be a firm verdict."""
CLEAR_OF_ROSE = 0.1
"""The probability of rosé under which a wine in range is clear of it."""


class Verdict(Coded):
    """The three styles, in their order, and the two answers that name none."""

    WHITE = "white"
    BLANC_DE_NOIR = "blanc_de_noir"
    ROSE = "rose"
    BORDERLINE = "borderline"
    OUT_OF_RANGE = "out_of_range"


class VerdictLabel(Coded):
    """What a wine's verdict is called, wherever it is shown. It tells the borderlines apart.

    The first five stand in the places of the verdicts. The last four are no wines.
    """

    WHITE = "white"
    BLANC_DE_NOIR = "blanc_de_noir"
    ROSE = "rose"
    NEAR_ROSE = "near_rose"
    OUT_OF_RANGE = "out_of_range"
    EITHER_PALE = "either_pale"
    PATH_IN_DOUBT = "path_in_doubt"
    NEEDS_SCAN = "needs_scan"
    NO_COLOUR = "no_colour"
    DILUTED = "diluted"
    DEEP_PINK = "deep_pink"
    SALMON = "salmon"
    RED = "red"
    AMBER = "amber"
    GOLDEN = "golden"
    BLANK = "blank"
    CONTROL = "control"
    CONTROL_PASSED = "control_passed"
    CONTROL_FAILED = "control_failed"


VERDICTS, LABELS = tuple(Verdict), tuple(VerdictLabel)
LABEL_NAMES = tuple(each.message for each in LABELS)
PINKS = frozenset({VerdictLabel.DEEP_PINK, VerdictLabel.SALMON})
OTHER_COLOURS = frozenset({VerdictLabel.RED, VerdictLabel.AMBER, VerdictLabel.GOLDEN})
"""Nobody asks whether such a wine is a blanc de noir."""
NO_WINES = frozenset(LABELS[LABELS.index(VerdictLabel.BLANK) :])
UNCONCERNED = OTHER_COLOURS | NO_WINES | {VerdictLabel.NO_COLOUR, VerdictLabel.DILUTED}
"""These are neither clear of rosé nor not."""


class Reason(IntEnum):
    """Why a colour is out of range. The first that applies is given."""

    TOO_LIGHT = 0
    COLOURLESS = 1
    BLUISH = 2
    FAR = 3
    NO_COLOUR = 4


def yes_or_no(is_blanc: object) -> str:
    """The answer of a model that knows only the one question."""
    return say("svm.yes") if is_blanc else say("svm.no")


NO_RULING = Message("colour.no_ruling")
