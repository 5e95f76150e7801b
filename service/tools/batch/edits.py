"""The edits of every batch. Each is a pure function of the batch, some rows' ids and a text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pydantic import Field

from data.errors import InputError
from data.limits import TABLE_ROWS
from data.messages import Message
from data.messages.names import some_of
from data.spectra.statements import tidy
from data.wording import both
from service.tools.batch.document import EMPTY, Batch, File, Part, Row


class Edited(NamedTuple):
    """The batch after an edit, and what to tell the user."""

    batch: Batch
    said: Message | None = None


Edit = Callable[[Batch, Sequence[int], str], Edited]
Admit = Callable[[Batch, range], Batch]
"""What a tool does with the rows of a file that is about to count."""
Names = Mapping[int, Sequence[str]]
"""By file, the names in its readings. A row with an entry in the batch may have none there."""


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
        batch = _with_waiting(_without(batch, broken), arrival)
        if _is_broken(file) or not _named(batch, file.name):
            batch = _admitted(batch, first, admit)
    said = Message("batch.skipped", count=len(skipped), names=some_of(skipped))
    return Edited(batch, said if skipped else None)


def keep_both(batch: Batch, admit: Admit) -> Edited:
    """Let the waiting files count beside the earlier ones of their names."""
    for first in _waiting(batch):
        batch = _admitted(batch, first, admit)
    return Edited(batch)


def replace(batch: Batch, admit: Admit, names: Names) -> Edited:
    """Let the waiting files count in place of the earlier ones of their names."""
    is_whole = True
    for first in _waiting(batch):
        batch, whole = _succeeded(
            batch, _named(batch, batch.files[first].name), first, admit, names
        )
        is_whole &= whole
    return Edited(batch, _told(Message("batch.replaced"), is_whole))


def read_again(
    batch: Batch, again: Iterable[tuple[int, Arrival, Sequence[str]]], admit: Admit, names: Names
) -> Edited:
    """Put files that were read in another way, with their rows' names, each in a file's place."""
    is_whole = True
    for earlier, arrival, own in again:
        if earlier not in batch.counted():
            raise InputError("batch.overtaken")
        first, batch = batch.next_id, _with_waiting(batch, arrival)
        batch, whole = _succeeded(batch, [earlier], first, admit, {**names, first: own})
        is_whole &= whole
    return Edited(batch, _told(Message("batch.read_again"), is_whole))


def remove(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Take rows out. Their file stays known, so dropping it again does not bring them back."""
    removed = tuple(sorted({*batch.removed, *ids}))
    return Edited(batch.but(removed=removed), Message("batch.removed", count=len(ids)))


def rename(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Give rows a name."""
    return Edited(changed(batch, ids, name=read_name(typed)))


def name_batch(batch: Batch, _: Sequence[int], typed: str) -> Edited:
    """Give the batch itself a name."""
    if not (name := tidy(typed)):
        raise InputError("batch.no_batch_name")
    return Edited(batch.but(name=name))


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


def _waiting(batch: Batch) -> list[int]:
    return sorted(batch.files.keys() - batch.counted())


def _with_waiting(batch: Batch, arrival: Arrival) -> Batch:
    first = batch.next_id
    batch = batch.with_rows({first + at: row for at, row in arrival.rows.items()})
    files = batch.files | {first: arrival.file.but(waiting=True)}
    return batch.but(files=files, next_id=first + arrival.file.count)


def _succeeded(
    batch: Batch, earlier: Sequence[int], first: int, admit: Admit, names: Names
) -> tuple[Batch, bool]:
    """With a waiting file in the place of some, and whether every edit of their rows lives on.

    A row that was removed from a table stays out. A file of one row was measured again, and counts.
    """
    old, new = _names(batch, earlier, names), _names(batch, [first], names)
    is_one = len(old) == len(new) == 1
    heirs = dict(zip(old, new, strict=True)) if is_one else _heirs(old, new)
    removed = heirs.keys() & batch.removed
    inherited = {
        heir: _inherit(batch.rows.get(heir, Row()), batch.rows[id])
        for id, heir in heirs.items()
        if id in batch.rows and id not in removed
    }
    is_whole = not (batch.rows.keys() | batch.removed).intersection(old) - heirs.keys()
    batch = _without(_admitted(batch, first, admit).with_rows(inherited), earlier)
    return batch if is_one else remove(batch, [heirs[id] for id in removed]).batch, is_whole


def _names(batch: Batch, firsts: Sequence[int], names: Names) -> dict[int, str]:
    """Each row's name as it was read, as far as that is known."""
    read = {id: n for f in firsts for id, n in zip(batch.ids_of(f), names.get(f, ()), strict=False)}
    ids = (id for first in firsts for id in batch.ids_of(first))
    return {id: read.get(id) or (batch.rows[id].name if id in batch.rows else "") for id in ids}


def _heirs(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """For each old row, the new one of its name, where as many have that name as before."""
    earlier, later = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for by_name, rows in ((earlier, old), (later, new)):
        for id, name in rows.items():
            by_name[name].append(id)
    same = (name for name, ids in earlier.items() if name and len(ids) == len(later[name]))
    return {id: heir for name in same for id, heir in zip(earlier[name], later[name], strict=True)}


def _told(done: Message, is_whole: bool) -> Message:
    return done if is_whole else both(done, Message("batch.replaced_anew"))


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
