"""What the Check says of one colour, in codes and in words."""

from dataclasses import dataclass
from enum import StrEnum

from data.lab import Lab
from data.numbers import format_probability
from data.styles import Style

FIRM = 0.8
"""The probability from which a style is a firm verdict, if the SVM agrees."""
CLEAR_OF_ROSE = 0.1
"""The probability of rosé under which a wine in range is clear of it."""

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
        """The verdict in a table or a legend."""
        return (Style(self).label if self in tuple(Style) else self.replace("_", " ")).capitalize()


@dataclass(frozen=True)
class Check:
    """One colour's verdict. Out of range, it has a `reason` and no probabilities."""

    colour: Lab
    verdict: Verdict
    probabilities: dict[Style, float] | None
    svm_decision: float
    reason: str | None = None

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
    def headline(self) -> str:
        """The verdict in a few plain words."""
        if self.leaning is None:
            return "Unlike any reference wine"
        if self.verdict is Verdict.BORDERLINE:
            if self.clear_of_rose:
                return "Between white and blanc de noir"
            return f"Borderline, leaning to {self.leaning.label}"
        return f"Looks like a {self.leaning.label}"

    @property
    def meaning(self) -> str:
        """What the verdict means for a wine to be sold as a blanc de noir."""
        if self.reason:
            return self.reason
        if self.verdict is Verdict.ROSE:
            return "It is pinker than a blanc de noir should be."
        if not self.clear_of_rose:
            return "It is not clear of rosé, which is the risk for a blanc de noir."
        if self.verdict is Verdict.BLANC_DE_NOIR:
            return "Its colour is typical of the style, and clear of rosé."
        if self.verdict is Verdict.WHITE:
            return "That is no obstacle: a blanc de noir is meant to look like a white wine."
        return "Good news either way: both suit a blanc de noir, and it is clear of rosé."
