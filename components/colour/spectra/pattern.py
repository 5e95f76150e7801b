"""The pattern of the file names: its field, its preview, and the offer of one."""

from collections.abc import Sequence

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from components.batch.buttons import edit_button
from components.batch.tally import question
from components.blocks import folded, note, slot
from components.controls import labelled, toolbar
from components.notice import notice
from components.table import table
from data.details import HEADINGS, given_details
from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import say
from data.spectra.patterns import Named, Pattern, suggested

FIELD, NAMES, PREVIEW, OFFER = (f"spectra-{n}" for n in ("pattern", "names", "preview", "offer"))

_EXAMPLE = "{id}_{client}_{name}"
_MOST_SHOWN = 8


class FileNames(BaseModel):
    """The batch's files with their numbers of rows, and its pattern. It is None until chosen."""

    model_config = ConfigDict(defer_build=True, str_max_length=1000)

    files: list[tuple[str, int]] = Field(default=[], max_length=2 * BATCH_SIZE)
    pattern: str | None = None

    @classmethod
    def of(cls, sent: object) -> "FileNames":
        """From what the page sent. Nonsense is an empty batch."""
        try:
            return cls.model_validate(sent)
        except ValidationError:
            return cls()

    def read(self, pattern: Pattern) -> list[tuple[str, Named]]:
        """The files that fit, each with what its name says."""
        found = ((name, pattern.read(name, rows)) for name, rows in self.files)
        return [(name, named) for name, named in found if named != Named()]


def pattern_panel() -> Component:
    """Folded, since a lab sets it once."""
    field = dbc.Input(
        id=FIELD, placeholder=_EXAMPLE, autocomplete="off", maxlength=120, debounce=150
    )
    panel = folded(
        say("spectra.pattern_title"),
        toolbar(
            labelled(say("spectra.pattern"), field),
            edit_button(say("spectra.use_pattern"), "pattern", field=FIELD),
        ),
        note(say("spectra.pattern_note")),
        slot(PREVIEW),
    )
    return html.Div([panel, dcc.Store(NAMES)], id="spectra-patterns", hidden=True)


def preview(typed: str, names: FileNames) -> list[Component]:
    """What a pattern would make of the first few names."""
    if not typed.strip():
        return []
    try:
        fitting = names.read(pattern := Pattern.parse(typed))
    except InputError as error:
        return [notice(str(error), tone="caution")]
    share = say("spectra.pattern_fits", fitting=len(fitting), count=len(names.files))
    state = say("spectra.in_use") if pattern.text == names.pattern else say("spectra.not_in_use")
    return [_table(fitting, f"{share} {state}") if fitting else notice(share, tone="caution")]


def offer(names: FileNames) -> Component | None:
    """A pattern that the names plainly share, unless the batch's own fits or none is wanted."""
    try:
        if names.pattern == "" or (names.pattern and names.read(Pattern.parse(names.pattern))):
            return None
    except InputError:
        return None
    if not (pattern := suggested([name for name, rows in names.files if rows == 1])):
        return None
    file, named = next(each for each in names.read(pattern) if each[1].name)
    parts = [(HEADINGS[f], getattr(named.details, f)) for f in given_details([named.details])]
    found = [say("spectra.part", heading=heading, value=value) for heading, value in parts]
    return question(
        say("spectra.offer_pattern", pattern=pattern.text, file=file, found=found, name=named.name),
        edit_button(say("spectra.use_offer"), "pattern", value=pattern.text),
        edit_button(say("spectra.decline_offer"), "pattern", value=""),
        tone="neutral",
    )


def _table(fitting: Sequence[tuple[str, Named]], remark: str) -> Component:
    fields = given_details(named.details for _, named in fitting)
    headings = [say("column.file"), *(str(HEADINGS[each]) for each in fields), say("column.wine")]
    rows = [
        (file, *(getattr(named.details, each) for each in fields), named.name)
        for file, named in fitting[:_MOST_SHOWN]
    ]
    return table(say("spectra.pattern_preview"), headings, rows, remark)
