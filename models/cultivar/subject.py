"""What a classroom page is about: some wines, or a class's own table."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from data.errors import InputError
from data.messages import Message
from models.bundle import Bundle
from models.cultivar.model import CultivarModel, Study
from models.cultivar.split import Split, Wines


@dataclass(frozen=True, eq=False)
class Subject:
    """A study with its `CultivarSettings` as `parameters`.

    `rows` is None where they are private. Wines have a `bundle`, and an own table has none.
    """

    study: Study
    parameters: dict[str, Any]
    rows: Wines | None
    bundle: Bundle[CultivarModel] | None = None

    @property
    def is_own(self) -> bool:
        """Whether it is the visitor's table, of which nothing known about wines is true."""
        return self.bundle is None

    @property
    def public_rows(self) -> Wines:
        """The rows in their own units, if the visitor may see them."""
        if self.rows is None:
            raise InputError("notebook.private")
        return self.rows

    @cached_property
    def split(self) -> Split:
        """Those rows, split as the study did."""
        return Split.of(self.public_rows, self.study.test_rows)


@dataclass(frozen=True, eq=False)
class OwnTable:
    """What was made of a visitor's file. It has a `study`, or else a `refusal`.

    `id` stands for the file and its label column, and `labels` has each heading that could be the
    label, by the id that it would give. `notes` tell what was left out of the file's `row_count`.
    """

    id: str
    name: str
    labels: dict[str, str]
    row_count: int
    notes: tuple[Message, ...]
    refusal: Message | None
    study: Study | None = None
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def subject(self) -> Subject:
        """Raises the refusal, if there is one."""
        if self.refusal:
            raise InputError(self.refusal)
        assert self.study
        return Subject(self.study, self.parameters, self.study.scorer.wines)
