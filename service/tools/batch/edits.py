"""The edits of every batch. Each is a pure function of the batch, some rows' ids and a text."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pydantic import Field

from data.errors import InputError
from data.limits import TABLE_ROWS
from data.messages import Message
from data.messages.names import some_of
from data.spectra.statements import tidy
from service.tools.batch.document import EMPTY, Batch, File, Part, Row


class Edited(NamedTuple):
    """The batch after an edit, and what to tell the user."""

    batch: Batch
    said: Message | None = None


Edit = Callable[[Batch, Sequence[int], str], Edited]
Admit = Callable[[Batch, range], Batch]
"""What a tool does with the rows of a file that is about to count."""


class Arrival(Part):
    """A file that has been read, with the entries of its rows by position."""

    file: File
    rows: dict[int, Row] = Field(default_factory=dict)


def add(batch: Batch, arrivals: Sequence[Arrival], admit: Admit) -> Edited:
    """Add files. Contents count once, and examples never mix with the user's own."""
    if any(
        file.example != new.file.example for file in batch.files.values() for new in arrivals[:1]
    ):
        batch, _ = add(start_again(batch).batch, arrivals, admit)
        return Edited(batch, Message("batch.examples_apart"))
    skipped = []
    for arrival in arrivals:
        file, first = arrival.file, batch.next_id
        known = (each.digest for each in batch.files.values() if each.refused < each.count)
        if file.digest in known:
            skipped.append(file.name)
            continue
        broken = [at for at in _named(batch, file.name) if _is_broken(batch.files[at])]
        batch = _without(batch, broken).with_rows({first + at: r for at, r in arrival.rows.items()})
        files = batch.files | {first: file.but(waiting=True)}
        batch = batch.but(files=files, next_id=first + file.count)
        if _is_broken(file) or not _named(batch, file.name):
            batch = _admitted(batch, first, admit)
    said = Message("batch.skipped", count=len(skipped), names=some_of(skipped))
    return Edited(batch, said if skipped else None)


def settle(batch: Batch, admit: Admit, *, replacing: bool) -> Edited:
    """Let the waiting files count, in place of the earlier ones of their names or beside them.

    A row that takes another's place takes over what the user did to that one.
    """
    said = Message("batch.replaced") if replacing else None
    for first in sorted(batch.files.keys() - batch.counted()):
        earlier = _named(batch, batch.files[first].name) if replacing else []
        old = [id for each in earlier for id in batch.ids_of(each)]
        heirs = _heirs(batch, old, batch.ids_of(first))
        if (batch.rows.keys() | batch.removed).intersection(old) - heirs.keys():
            said = Message("batch.replaced_anew")
        inherited = {new: _inherit(batch.rows[new], batch.rows[id]) for id, new in heirs.items()}
        batch = _without(_admitted(batch, first, admit).with_rows(inherited), earlier)
    return Edited(batch, said)


def remove(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Take rows out. Their file stays known, so dropping it again does not bring them back."""
    removed = tuple(sorted({*batch.removed, *ids}))
    return Edited(batch.but(removed=removed), Message("batch.removed", count=len(ids)))


def rename(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Give rows a name."""
    return Edited(changed(batch, ids, name=read_name(typed)))


def start_again(batch: Batch, *_: object) -> Edited:
    """Empty the batch."""
    return Edited(EMPTY.but(next_id=batch.next_id), Message("batch.emptied"))


def present(batch: Batch, ids: Sequence[int]) -> list[int]:
    """These ids, each once. Another tab may have taken some out of the batch, which is refused."""
    if not batch.ids().issuperset(ids):
        raise InputError("batch.overtaken")
    return list(dict.fromkeys(ids))


def require_within(batch: Batch, limit: int) -> None:
    """Refuse a batch with more readable rows than this, or more rows than any table."""
    files = batch.counted().values()
    rows = sum(file.count for file in files) - len(batch.removed)
    if rows - sum(file.refused for file in files) > limit or rows > TABLE_ROWS:
        raise InputError("batch.too_many", limit=limit)


def changed(batch: Batch, ids: Iterable[int], **fields: object) -> Batch:
    """The batch with these fields in these rows."""
    return batch.with_rows({id: batch.rows.get(id, Row()).but(**fields) for id in ids})


def read_name(typed: str) -> str:
    """A typed name, which must not be blank."""
    if not (name := tidy(typed)):
        raise InputError("batch.no_name")
    return name


def _is_broken(file: File) -> bool:
    return file.refused == file.count


def _named(batch: Batch, name: str) -> list[int]:
    return [first for first, file in batch.files.items() if file.name == name and not file.waiting]


def _heirs(batch: Batch, old: Sequence[int], new: Sequence[int]) -> dict[int, int]:
    """For each old row, the new one that is plainly the same: the only one, or of its name."""

    def by_name(ids: Sequence[int]) -> dict[str, int]:
        names = {id: batch.rows[id].name for id in ids if id in batch.rows}
        if len(old) == len(new) == 1:
            names = dict.fromkeys(names, "")
        counts = Counter(names.values())
        return {name: id for id, name in names.items() if counts[name] == 1}

    later, removed = by_name(new), set(batch.removed)
    return {
        id: later[key] for key, id in by_name(old).items() if key in later and id not in removed
    }


def _inherit(new: Row, old: Row) -> Row:
    """What the new file states, and the old one left open, needs the user's word no longer."""
    now_stated = set(old.unstated) - set(new.unstated)
    facts = {fact: value for fact, value in old.facts.items() if fact not in now_stated}
    return new.but(name=old.name, wine=old.wine, group=old.group, facts=facts)


def _admitted(batch: Batch, first: int, admit: Admit) -> Batch:
    batch = admit(batch, batch.ids_of(first))
    return batch.but(files=batch.files | {first: batch.files[first].but(waiting=False)})


def _without(batch: Batch, firsts: Sequence[int]) -> Batch:
    if not firsts:
        return batch
    gone: set[int] = set().union(*map(batch.ids_of, firsts))
    return batch.but(
        files={first: file for first, file in batch.files.items() if first not in gone},
        rows={id: row for id, row in batch.rows.items() if id not in gone},
        removed=tuple(id for id in batch.removed if id not in gone),
    )
