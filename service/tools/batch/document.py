"""The batch as a document. The browser holds it and stores it, so its form is a stored format.

What was read from a file, its *readings*, never changes, and lies beside the document: one for each
row, a refused one too. The document says which files count, and what was done to their rows. So an
edit needs no readings, and a verdict needs only those of its own wine.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    Field,
    NonNegativeInt,
)

from data.details import NO_DETAILS, Details
from data.limits import TABLE_ROWS
from data.spectra.statements import suffix_group
from data.tables.columns import ReadColumn
from service.tools.held import Part, StoredMessage, Text

FORMAT: Literal[2] = 2

Facts = dict[Text, bool | float | Text]
K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", int, str)


class Column(Part):
    """A `ReadColumn`."""

    heading: Text
    key: Text = ""
    unit: Text = ""
    factor: float | None = 1
    remark: StoredMessage | None = None

    @property
    def read(self) -> ReadColumn:
        """As the reader gave it."""
        return ReadColumn(**vars(self))


class File(Part):
    """A file with `count` rows, of which `refused` could not be read.

    A table has `columns`, a `header` that stands for their headings, and the user's `mapping`.
    One that is `waiting` does not count until the user says whether it replaces the earlier file
    that it `repeats`.
    """

    name: Text
    digest: Text
    count: Annotated[int, Field(ge=1, le=TABLE_ROWS)]
    refused: NonNegativeInt = 0
    columns: tuple[Column, ...] = ()
    header: Text = ""
    mapping: dict[Text, Text] = Field(default_factory=dict)
    example: bool = False
    waiting: bool = False
    repeats: Text = ""


class Row(Part):
    """What is known of a row beside its reading. `facts` are what the user has set.

    Rows with the same `wine` are replicates, and `group` is then the wine's name. Of a scan, the
    file gave the name that it was `read_as` (kept once `name` differs), the group that it is
    `marked` as, and the details that are `stated`; `unstated` lists the facts that it left open.
    `from_name` holds what the batch's pattern finds in the file's name: details, and a `name`.
    A `shared` row may bear on all others, as a blank does, and is sent along with them.
    """

    name: Text = ""
    read_as: Text = ""
    wine: int | None = None
    group: Text = ""
    marked: Text = ""
    stated: dict[Text, Text] = Field(default_factory=dict)
    from_name: dict[Text, Text] = Field(default_factory=dict)
    unstated: tuple[Text, ...] = ()
    shared: bool = False
    facts: Facts = Field(default_factory=dict)

    @property
    def own_name(self) -> str:
        """A scan's name in its file."""
        return self.read_as or self.name

    @property
    def wine_name(self) -> str:
        """That of the wine which a scan is, or is a replicate of."""
        return self.group or self.name

    @property
    def usual_name(self) -> str:
        """A scan's name until the user gives another."""
        return self.own_name if self.marked else self.from_name.get("name", self.own_name)

    @property
    def usual_group(self) -> str:
        """The same for the wine that it is a replicate of, or may be."""
        if self.marked:
            return self.from_name.get("name", self.marked)
        return suffix_group(self.usual_name)

    @property
    def is_edited(self) -> bool:
        """Whether the user has set anything. A table's row has a name only if one was typed."""
        has_name = self.name != self.usual_name if self.wine is not None else bool(self.name)
        return has_name or bool(self.facts) or self.group not in ("", self.usual_group)

    @property
    def client(self) -> str:
        """A scan's client."""
        return self._detail("client")

    def details(self, in_reading: Details | None = None) -> Details:
        """What was typed comes first, then what the file states, and then its name."""
        return Details(*map(self._detail, Details._fields, in_reading or NO_DETAILS))

    def _detail(self, field: str, in_reading: str = "") -> str:
        read = in_reading or self.stated.get(field) or self.from_name.get(field, "")
        return str(self.facts.get(field, read))

    def renamed(self, name: str) -> Self:
        """A copy with this name."""
        return self.but(name=name, read_as="" if name == self.own_name else self.own_name)

    def succeeding(self, old: Self) -> Self:
        """With the edits of the row that this one replaces, except for what its file now states."""
        now_stated = set(old.unstated) - set(self.unstated)
        facts = {fact: value for fact, value in old.facts.items() if fact not in now_stated}
        row = self.but(facts=facts)
        if self.wine is not None and old.group:
            row = row.but(wine=old.wine, group=old.group)
        is_typed = old.name and (old.wine is None or old.name != old.usual_name)
        return row.renamed(old.name) if is_typed else row


class Batch(Part):
    """`files` are by the id of their first row, and the ids of the others follow.

    No id changes or is given twice. A row that has no entry in `rows` is a wine by itself, as it
    was read. `model` is what last judged the batch, and `replaced` holds the digests of files that
    others have mended, or replaced under new names.
    A new fact, of a row or the batch, needs no new format.
    """

    format: Literal[2]
    next_id: NonNegativeInt
    name: Text = ""
    model: Text = ""
    files: dict[int, File] = Field(default_factory=dict)
    rows: dict[int, Row] = Field(default_factory=dict)
    removed: tuple[int, ...] = ()
    replaced: tuple[Text, ...] = ()
    facts: Facts = Field(default_factory=dict)

    def stored(self) -> dict[str, Any]:
        """As JSON, with every field."""
        return EMPTY.model_dump(mode="json") | super().stored()

    def ids_of(self, first: int) -> range:
        """The ids of a file's rows."""
        return range(first, first + self.files[first].count)

    def readable_ids(self, first: int) -> range:
        """Those that were not refused, which come first."""
        return range(first, first + self.files[first].count - self.files[first].refused)

    def counted(self) -> dict[int, File]:
        """The files that count."""
        return {first: file for first, file in self.files.items() if not file.waiting}

    def ids(self) -> set[int]:
        """The rows that count."""
        return set().union(*map(self.ids_of, self.counted())) - set(self.removed)

    def scans_among(self, ids: Iterable[int]) -> list[int]:
        """Those of these rows that are scans, and so were not refused."""
        return [id for id in ids if id in self.rows and self.rows[id].wine is not None]

    def with_facts(self, facts: Mapping[str, object]) -> Self:
        """A copy that has these facts of the batch too."""
        return self.but(facts={**self.facts, **facts})

    def with_rows(self, rows: dict[int, Row]) -> Self:
        """A copy in which these rows have these entries."""
        return self.but(rows=self.rows | rows)


EMPTY = Batch(format=FORMAT, next_id=0)


class Undo(Part):
    """What an edit overwrote. None stands for an entry that was not there.

    `removed` and `replaced` hold what the edit put into the batch's, or took out.
    """

    files: dict[int, File | None] = Field(default_factory=dict)
    rows: dict[int, Row | None] = Field(default_factory=dict)
    removed: tuple[int, ...] = ()
    facts: Facts = Field(default_factory=dict)
    name: Text | None = None
    replaced: tuple[Text, ...] = ()

    @classmethod
    def between(cls, before: Batch, after: Batch) -> Self:
        """The way back."""
        return cls(
            files=_overwritten(before.files, after.files),
            rows=_overwritten(before.rows, after.rows),
            removed=_toggled(before.removed, after.removed),
            replaced=_toggled(before.replaced, after.replaced),
            facts=before.facts,
            name=None if before.name == after.name else before.name,
        )

    def of(self, batch: Batch) -> Batch:
        """The batch as it was. The ids that the edit gave out stay used."""
        return batch.but(
            files=_restored(batch.files, self.files),
            rows=_restored(batch.rows, self.rows),
            removed=_toggled(batch.removed, self.removed),
            replaced=_toggled(batch.replaced, self.replaced),
            facts=self.facts,
            name=batch.name if self.name is None else self.name,
        )


def _overwritten(before: dict[K, V], after: dict[K, V]) -> dict[K, V | None]:
    return {key: before.get(key) for key in before | after if before.get(key) != after.get(key)}


def _restored(entries: dict[K, V], earlier: dict[K, V | None]) -> dict[K, V]:
    return {key: entry for key, entry in (entries | earlier).items() if entry is not None}


def _toggled(some: tuple[S, ...], others: tuple[S, ...]) -> tuple[S, ...]:
    return tuple(sorted(set(some) ^ set(others)))
