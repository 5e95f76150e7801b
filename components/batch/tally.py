"""The parts of a batch's answer, from what the browser counted."""

from collections.abc import Callable, Iterator, Sequence

from dash import Input, Output, callback, html
from dash.development.base_component import Component
from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from components.batch.buttons import FILES, edit_button, form_name
from components.blocks import Tone, figures
from components.controls import action_button, toolbar
from components.notice import notice
from data.messages import Message, say
from data.messages.names import some_of

_MOST_ASKED = 6


class Marked(BaseModel):
    """How many rows have a mark, and the names of the first few."""

    count: NonNegativeInt = 0
    names: list[str] = []

    @property
    def listed(self) -> Message:
        """The names, for a sentence."""
        return some_of(self.names, self.count)


class Waiting(BaseModel):
    """A file that repeats an `earlier` one. `same` says that even their contents are the same."""

    first: int
    name: str
    earlier: str
    same: bool

    @property
    def why(self) -> Message:
        """What the two have in common."""
        if self.name == self.earlier:
            return Message("batch.same_name", name=self.name)
        if self.same:
            return Message("batch.same_contents", name=self.name, earlier=self.earlier)
        return Message("batch.same_wines", name=self.name, earlier=self.earlier)


class Tally(BaseModel):
    """A mark is a code that a tool puts on a row, such as `doubt` or `verdict:rose`."""

    model_config = ConfigDict(defer_build=True, str_max_length=1000)

    wines: NonNegativeInt
    scans: NonNegativeInt
    clients: NonNegativeInt = 0
    model: str
    marks: dict[str, Marked]
    waiting: list[Waiting]
    repeated: Marked
    ignored: Marked
    facts: dict[str, bool | float | str] = {}

    def count(self, mark: str) -> int:
        """How many rows have this mark."""
        return self.marks.get(mark, Marked()).count

    def of_kind(self, kind: str) -> dict[str, Marked]:
        """The marks like `kind:code`, by code, with the commonest first."""
        found = sorted(self.marks.items(), key=lambda mark: -mark[1].count)
        return {k.partition(":")[2]: v for k, v in found if k.startswith(f"{kind}:")}


def counts_and_exports(counts: Sequence[tuple[str, int]], exports: Sequence[str]) -> Component:
    """The labelled counts that are not zero, and the buttons that export the whole batch."""
    buttons = [
        action_button(
            say("batch.save", form=form_name(form)),
            FILES.action("download", form=form),
            "primary" * (at == 0),
        )
        for at, form in enumerate(exports)
    ]
    shown = figures({label: say("batch.number", number=count) for label, count in counts if count})
    return html.Div([shown, toolbar(*buttons)], className="tally")


def question(text: str, *buttons: Component | None, tone: Tone = "caution") -> Component:
    """Something for the user to decide."""
    return notice(html.Div([html.P(text), toolbar(*buttons)], className="question"), tone=tone)


def questions(
    text: str,
    cases: Sequence[tuple[Message, Sequence[Component]]],
    for_all: Sequence[Component],
    tone: Tone = "caution",
) -> Component:
    """One question about several cases, each with its own buttons. Answering one brings up more."""
    rows = [(say("notice.more", more=len(cases) - _MOST_ASKED), ())] * (len(cases) > _MOST_ASKED)
    lines = [
        html.Li([html.P(str(case)), toolbar(*buttons)], className="question")
        for case, buttons in [*cases[:_MOST_ASKED], *rows]
    ]
    head = [html.P(text), toolbar(*for_all) if len(cases) > 1 else None]
    return notice(
        html.Div(head, className="question"), html.Ul(lines, className="cases"), tone=tone
    )


def summarise(tool: str, summary: Callable[[Tally], Sequence[Component]]) -> None:
    """Have a tool's batch answered by `summary`, whenever the browser has counted it."""

    @callback(
        Output(f"{tool}-summary", "children"),
        Input(f"{tool}-tally", "data"),
        prevent_initial_call=True,
    )
    def show_summary(counted: object) -> list[Component]:
        try:
            tally = Tally.model_validate(counted)
        except ValidationError:
            return []
        return [*(summary(tally) if tally.wines else ()), *_about_files(tally)]


def _replace_or_keep(first: str) -> list[Component]:
    """For one file, or else for all."""
    replace = say("batch.replace") if first else say("batch.replace_all")
    keep = say("batch.keep_both") if first else say("batch.keep_all")
    return [
        action_button(replace, FILES.action("replaceEarlier", value=first)),
        edit_button(keep, "keep_both", value=first),
    ]


def _about_files(tally: Tally) -> Iterator[Component]:
    if tally.waiting:
        yield questions(
            say("batch.waiting", count=len(tally.waiting)),
            [(file.why, _replace_or_keep(str(file.first))) for file in tally.waiting],
            _replace_or_keep(""),
        )
    if (wines := tally.repeated).count:
        yield notice(say("batch.repeated", names=wines.listed), tone="caution")
    if (columns := tally.ignored).count:
        yield notice(say("batch.ignored", count=columns.count, names=columns.names))
