"""What the Check says of one colour, in codes and in words."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from data.lab import LAB, Lab
from data.messages.numbers import format_percent, format_probability
from data.styles import Style

FIRM = 0.8
"""The probability from which a style can be a firm verdict."""
CLEAR_OF_ROSE = 0.1
"""The probability of rosé under which a wine in range is clear of it."""

RULE = (
    "A wine is clear of rosé when it is in range and that probability is under "
    f"{format_percent(CLEAR_OF_ROSE)}. A style is a firm verdict from {format_percent(FIRM)}, for "
    "a colour near its wines. White and blanc de noir must also be clear of rosé, and agree with "
    "the support vector machine (SVM) of Hensel et al. (2025). Any other is borderline."
)
NO_RULING = (
    "This is no official ruling. German law (Weinverordnung §\u00a032) asks for a colour typical "
    "of white wine and sets no number."
)


def yes_or_no(is_blanc: object) -> str:
    """The answer of a model that knows only the one question."""
    return "Blanc de noir" if is_blanc else "Not blanc de noir"


class Verdict(StrEnum):
    """The three styles, in their order, and the two answers that name none."""

    WHITE = "white"
    BLANC_DE_NOIR = "blanc_de_noir"
    ROSE = "rose"
    BORDERLINE = "borderline"
    OUT_OF_RANGE = "out_of_range"

    @property
    def label(self) -> str:
        """The verdict in a legend."""
        return (Style(self).label if self in tuple(Style) else self.replace("_", " ")).capitalize()


class Reason(IntEnum):
    """Why a colour is out of range. The first that applies is given."""

    TOO_LIGHT = 0
    COLOURLESS = 1
    BLUISH = 2
    FAR = 3


_REASONS = {
    Reason.TOO_LIGHT: "L* is over 100, so the sample lets through more light than the blank did. "
    "Measure the blank again.",
    Reason.COLOURLESS: "It has almost no colour, like water or a blank: less than any reference "
    "wine.",
    Reason.BLUISH: "b* is negative, which is bluish, and every reference wine is on the yellow "
    "side.",
    Reason.FAR: "It is far from every white, blanc de noir and rosé that the model knows, as a "
    "red, amber or cloudy wine would be.",
}


@dataclass(frozen=True)
class Check:
    """One colour's verdict. Out of range, it has a `reason` and no probabilities.

    `meant` is the colour in range that a slipped decimal point would have turned into this one.
    """

    colour: Lab
    verdict: Verdict
    probabilities: dict[Style, float] | None
    svm_decision: float
    reason: Reason | None = None
    meant: Lab | None = None

    @property
    def leaning(self) -> Style | None:
        """The most probable style."""
        return (
            max(self.probabilities.items(), key=lambda p: p[1])[0] if self.probabilities else None
        )

    @property
    def published_svm(self) -> bool | None:
        """Whether the paper's SVM calls it a blanc de noir. Out of range, that means nothing."""
        return None if self.probabilities is None else self.svm_decision > 0

    @property
    def clear_of_rose(self) -> bool:
        """Whether it is in range, with little chance of being taken for a rosé."""
        return self.probabilities is not None and self.probabilities[Style.ROSE] < CLEAR_OF_ROSE

    @property
    def figures(self) -> dict[str, str]:
        """The probabilities and the SVM's answer, by label. Out of range there are none."""
        if self.probabilities is None:
            return {}
        chances = {
            s.label.capitalize(): format_probability(p) for s, p in self.probabilities.items()
        }
        return chances | {"The paper's SVM": yes_or_no(self.published_svm)}

    @property
    def label(self) -> str:
        """What the verdict is called, wherever it is shown."""
        if self.verdict is Verdict.BORDERLINE:
            return "White or blanc de noir" if self.clear_of_rose else "Borderline to rosé"
        return self.verdict.label

    @property
    def headline(self) -> str:
        """The label as a heading."""
        return f"Looks like a {self.label.lower()}" if self.verdict in tuple(Style) else self.label

    @property
    def meaning(self) -> str:
        """What the verdict means for a wine to be sold as a blanc de noir."""
        if self.reason is not None:
            return _REASONS[self.reason] + self._question
        if self.verdict is Verdict.ROSE:
            return "It is pinker than a blanc de noir should be."
        if not self.clear_of_rose:
            return "It is not clear of rosé, which is the risk for a blanc de noir."
        if self.verdict is Verdict.BLANC_DE_NOIR:
            return "Its colour is typical of the style, and clear of rosé."
        if self.verdict is Verdict.WHITE:
            return "That is no obstacle: a blanc de noir is meant to look like a white wine."
        return "Good news either way: both suit a blanc de noir, and it is clear of rosé."

    @property
    def _question(self) -> str:
        return "".join(
            f" Did you mean {axis.label} {meant:g}?".replace("-", "−")
            for axis, typed, meant in zip(LAB, self.colour, self.meant or self.colour, strict=True)
            if meant != typed
        )
