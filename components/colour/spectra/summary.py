"""The batch's answer, and the questions that it has for the technician."""

from typing import Annotated, Any

from dash import html
from dash.development.base_component import Component
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from components.blocks import Tone, answer, figures, note
from components.controls import toolbar
from components.notice import notice, problems
from data.errors import Problem
from data.lab import CONDITIONS
from data.limits import BATCH_SIZE
from data.messages import Message
from models.colour.batch.wine import batch_headline, simulated_share

_MOST_NAMED = 6


class Tally(BaseModel):
    """What the browser counted. `doubts` names wines; `stems`, groups that suffixes suggest."""

    model_config = ConfigDict(defer_build=True, str_max_length=1000)

    statuses: Annotated[dict[str, NonNegativeInt], Field(max_length=10)]
    judged: NonNegativeInt
    clear: NonNegativeInt
    scans: NonNegativeInt
    doubts: Annotated[list[str], Field(max_length=BATCH_SIZE)]
    unknown: NonNegativeInt
    simulated: NonNegativeInt
    models: Annotated[list[str], Field(max_length=10)]
    stems: Annotated[list[str], Field(max_length=BATCH_SIZE)]
    problems: Annotated[list[tuple[str, str]], Field(max_length=10 * BATCH_SIZE)]


def action(name: str, label: str, value: str = "", *, primary: bool = False) -> Component:
    """A button that the page's script serves."""
    data: dict[str, Any] = {"data-action": "spectra", "data-do": name, "data-value": value}
    return html.Button(label, className="button primary" if primary else "button", **data)


def summary(tally: Tally) -> list[Component | None]:
    """The answer, then what was refused, then what needs a decision."""
    refused = problems([Problem(at, Message("text", text=why)) for at, why in tally.problems])
    return [_answer(tally) if tally.judged else None, refused, *_questions(tally)]


def _answer(tally: Tally) -> Component:
    kind = f"{simulated_share(tally.simulated, tally.judged)} " if tally.simulated else ""
    reports = toolbar(
        action("report", "PDF report", "pdf", primary=True),
        action("report", "Excel", "xlsx"),
        action("report", "CSV", "csv"),
    )
    return answer(
        batch_headline(tally.clear, tally.judged),
        html.Div(
            [figures({k: f"{n:,}" for k, n in tally.statuses.items()}), reports], className="tally"
        ),
        note(
            f"{kind}{_count(tally.scans, 'scan')}. {CONDITIONS}. Model {', '.join(tally.models)}."
        ),
        tone="good" if tally.clear == tally.judged else "neutral",
    )


def _questions(tally: Tally) -> list[Component]:
    asked = []
    if tally.unknown:
        text = f"{_count(tally.unknown, 'scan')} cannot be judged yet. What do the numbers mean?"
        options = {
            "absorbance": "Absorbance",
            "percent": "% transmittance",
            "fraction": "Transmittance, 0 to 1",
        }
        asked.append(
            _question(text, [action("unknown", label, key) for key, label in options.items()])
        )
    if tally.doubts:
        text = (
            f"No path length came with {_listed(tally.doubts)}, which would lean to rosé if "
            "measured in 1 mm. Which cuvette was it?"
        )
        several = len(tally.doubts) > 1
        buttons = [action("doubts", f"{'All ' * several}{mm} mm", mm) for mm in ("1", "10")]
        each = [action("view", "Decide for each", "attention")] if several else []
        asked.append(_question(text, buttons + each))
    if tally.stems:
        names = _listed(tally.stems)
        text = f"Some names differ only in a final number: {names}. Is each of these one wine?"
        buttons = [action("suffix", "Yes, average them"), action("decline", "No, keep them apart")]
        asked.append(_question(text, buttons, "neutral"))
    return asked


def _question(text: str, buttons: list[Component], tone: Tone = "caution") -> Component:
    return notice(html.Div([html.P(text), toolbar(*buttons)], className="question"), tone=tone)


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
