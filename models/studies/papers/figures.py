"""A published figure beside ours, and when the two agree."""

from collections import Counter
from dataclasses import dataclass
from typing import SupportsFloat

from data.messages import Coded, Message
from data.messages.numbers import localised


class Agreement(Coded):
    """`CLOSE` is open only to a figure that rests on a seed or a setting that its paper omits."""

    SAME = "same"
    CLOSE = "close"
    DIFFERS = "differs"
    UNCHECKED = "unchecked"

    @property
    def agrees(self) -> bool | None:
        """Yes, no, or unknown."""
        return None if self is Agreement.UNCHECKED else self is not Agreement.DIFFERS


class Section(Coded):
    """A paper, or half of the longest."""

    BLANC_DE_NOIR = "blanc-de-noir"
    CULTIVAR = "cultivar"
    QUALITY_DATA = "quality-data"
    QUALITY_MODELS = "quality-models"
    ENSEMBLE = "ensemble"

    @property
    def paper(self) -> str:
        """Its key in the citations."""
        return "quality" if self.startswith("quality") else self.value


@dataclass(frozen=True)
class Finding:
    """One figure. `printed` keeps the paper's digits; `note` says why ours is not the same."""

    figure: Message
    printed: str
    ours: float | None
    agreement: Agreement
    note: Message

    @property
    def ours_printed(self) -> str:
        """Our figure, with as many decimals as the paper's."""
        return "" if self.ours is None else f"{self.ours:z.{_decimals(self.printed)}f}"

    @property
    def both_printed(self) -> tuple[str, str]:
        """The paper's and ours, with the reader's decimal mark."""
        return localised(self.printed), localised(self.ours_printed)


@dataclass(frozen=True)
class Reproduction:
    """Every finding, by section."""

    sections: dict[Section, tuple[Finding, ...]]

    @property
    def findings(self) -> list[tuple[Section, Finding]]:
        """In the order of the sections."""
        return [(section, each) for section, found in self.sections.items() for each in found]

    @property
    def tally(self) -> Counter[Agreement]:
        """How many findings there are of each kind."""
        return Counter(finding.agreement for _, finding in self.findings)


UNEXPLAINED = Message("why.unexplained")


def of(figure: Message, subject: object) -> Message:
    """A figure for one class, measurement or model."""
    return Message("figure.of", figure=figure, subject=subject)


def compare(
    figure: Message,
    printed: str,
    ours: SupportsFloat,
    why: Message = UNEXPLAINED,
    *,
    close: tuple[float, float] | None = None,
) -> Finding:
    """The same if ours rounds to the printed digits, and close if they reach the range `close`."""
    half_digit = 0.5 * 10.0 ** -_decimals(printed) * (1 + 1e-9)
    low, high = float(printed) - half_digit, float(printed) + half_digit
    if low <= float(ours) <= high:
        return Finding(figure, printed, float(ours), Agreement.SAME, Message("text", text=""))
    near = close is not None and close[0] <= high and low <= close[1]
    return Finding(
        figure, printed, float(ours), Agreement.CLOSE if near else Agreement.DIFFERS, why
    )


def compare_unstated(figure: Message, printed: str, ours: float, why: Message) -> Finding:
    """An accuracy or RMSE of a model whose settings the paper omits: close within 0.02.

    That is less than the standard error of an accuracy of 0.6 on its 320 test wines.
    """
    return compare(figure, printed, ours, why, close=(ours - 0.02, ours + 0.02))


def unchecked(figure: Message, printed: str, why: Message) -> Finding:
    """A figure whose data is not at hand."""
    return Finding(figure, printed, None, Agreement.UNCHECKED, why)


def _decimals(printed: str) -> int:
    return len(printed.partition(".")[2])
