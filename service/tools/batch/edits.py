"""The edits of every batch. Each is a pure function of the batch, some rows' ids and a text."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from data.errors import InputError
from data.limits import TABLE_ROWS
from data.messages import Message
from data.names import tidy
from service.tools.batch.document import EMPTY, Batch, Row


class Edited(NamedTuple):
    """The batch after an edit, and what to tell the user."""

    batch: Batch
    said: Message | None = None


Edit = Callable[[Batch, Sequence[int], str], Edited]


def remove(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Take rows out. Their file stays known, so dropping it again does not bring them back."""
    removed = tuple(sorted({*batch.removed, *ids}))
    return Edited(batch.but(removed=removed), Message("batch.removed", count=len(ids)))


def rename(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Give rows a name."""
    name = read_name(typed)
    return Edited(batch.with_rows({id: batch.rows.get(id, Row()).renamed(name) for id in ids}))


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


def with_fact(batch: Batch, ids: Iterable[int], fact: str, value: object) -> Batch:
    """The batch with this fact in these rows."""
    rows = {id: batch.rows.get(id, Row()) for id in ids}
    return batch.with_rows({id: r.but(facts=r.facts | {fact: value}) for id, r in rows.items()})


def read_name(typed: str) -> str:
    """A typed name, which must not be blank."""
    if not (name := tidy(typed)):
        raise InputError("batch.no_name")
    return name
