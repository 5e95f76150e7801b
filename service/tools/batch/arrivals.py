"""Files that come into a batch: skipped, counted, or waiting to replace what they repeat."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from pydantic import Field

from data.errors import InputError
from data.messages import Message
from data.messages.names import some_of
from data.wording import both
from service.tools.batch.document import Batch, Facts, File, Row
from service.tools.batch.edits import Edited, remove, start_again
from service.tools.batch.rivals import Label, Labels, Repetition, Rivals, samples_of
from service.tools.held import Part


class Arrival(Part):
    """A file that has been read, with the entries of its rows by position, and their labels."""

    file: File
    rows: dict[int, Row] = Field(default_factory=dict)
    labels: tuple[Label, ...] = ()


class Rules:
    """What a tool does with arriving files. One whose rows are wines by themselves does nothing."""

    def stated_in(self, file_name: str) -> object:
        """What a file's name says that changes the meaning of its contents, if anything."""
        return None

    def prepare(self, batch: Batch, firsts: Sequence[int]) -> Batch:
        """Complete the rows of files that have just been read."""
        return batch

    def admit(self, batch: Batch, first: int, is_repeat: bool = False) -> Batch:
        """Make ready a file that is about to count, perhaps beside one that it repeats."""
        return batch

    def settle(self, batch: Batch) -> Batch:
        """Restore what must hold among the rows, after any change."""
        return batch


def add(
    batch: Batch, arrivals: Sequence[Arrival], rules: Rules, labels: Labels, facts: Facts
) -> Edited:
    """Add files. Contents count once, and examples never mix with the user's own.

    An empty batch starts with the `facts` that the browser remembers.
    """
    is_example = any(new.file.example for new in arrivals)
    if arrivals and any(file.example != is_example for file in batch.files.values()):
        batch, _ = add(start_again(batch).batch, arrivals, rules, {}, facts)
        return Edited(batch, Message("batch.examples_apart"))
    if not batch.files and not is_example:
        batch = batch.but(facts=facts | batch.facts)
    before, skipped, known = batch, [], dict(labels)
    for arrival in arrivals:
        if _is_known(batch, arrival.file, rules):
            skipped.append(arrival.file.name)
            continue
        mended = [
            at for at, f in batch.files.items() if f.name == arrival.file.name and _is_broken(f)
        ]
        known[batch.next_id] = arrival.labels
        batch = _without(batch, mended) if _is_broken(arrival.file) else _retired(batch, mended)
        batch = _with_waiting(batch, arrival)
    firsts = sorted(batch.files.keys() - before.files.keys())
    batch = _sorted_in(rules.prepare(batch, firsts), firsts, rules, known)
    said = [Message("batch.skipped", count=len(skipped), names=some_of(skipped))] if skipped else []
    if late := _late_replicates(before, batch):
        said.append(Message("batch.joined", count=len(late), names=some_of(late)))
    return Edited(batch, reduce(both, said) if said else None)


def keep_both(batch: Batch, rules: Rules, which: str = "") -> Edited:
    """Let a waiting file count beside what it repeats. Without `which`, all of them."""
    for first in _waiting(batch, which):
        batch = _counting(rules.admit(batch, first, is_repeat=True), first)
    return Edited(batch)


def replace(batch: Batch, rules: Rules, labels: Labels, which: str = "") -> Edited:
    """Let a waiting file, or all, count in place of what it repeats.

    That is the whole of a file with its name or its contents. Of any other it is only the rows
    that it repeats, since a few corrected rows may come as a file of their own.
    """
    rivals, is_whole = Rivals(batch, labels), True
    for first in _waiting(batch, which):
        if earlier := _versions(batch, first):
            batch, whole = _succeeded(batch, earlier, first, rules, labels)
        else:
            batch, whole = _partly_succeeded(batch, rivals, first, rules)
        is_whole &= whole
    return Edited(batch, _told(Message("batch.replaced"), is_whole))


def read_again(
    batch: Batch, again: Iterable[tuple[int, Arrival]], rules: Rules, labels: Labels
) -> Edited:
    """Put files that were read in another way each in a file's place."""
    is_whole = True
    for earlier, arrival in again:
        if earlier not in batch.counted():
            raise InputError("batch.overtaken")
        first = batch.next_id
        batch = rules.prepare(_with_waiting(batch, arrival), [first])
        batch, whole = _succeeded(batch, [earlier], first, rules, {**labels, first: arrival.labels})
        is_whole &= whole
    return Edited(batch, _told(Message("batch.read_again"), is_whole))


def _is_broken(file: File) -> bool:
    return file.refused == file.count


def _is_known(batch: Batch, file: File, rules: Rules) -> bool:
    """Known contents are new only under a name that states something else of them."""
    same = [f.name for f in batch.files.values() if f.digest == file.digest and not _is_broken(f)]
    if not same:
        # Broken files are often alike, as empty ones are, so the name must have been mended too.
        is_mended = any(f.name == file.name and not _is_broken(f) for f in batch.files.values())
        return file.digest in batch.replaced and (is_mended or not _is_broken(file))
    return rules.stated_in(file.name) in (None, *map(rules.stated_in, same))


def _sorted_in(batch: Batch, firsts: Sequence[int], rules: Rules, labels: Labels) -> Batch:
    """These files count, except those that repeat an earlier one."""
    rivals, removed = Rivals(batch, labels), set(batch.removed)
    for first in firsts:
        file, earlier = batch.files[first], _versions(batch, first)
        if not earlier and any(not each.waiting for each in batch.files.values()):
            repeated = (id for _, old in rivals.matches(batch, first) for id in old)
            earlier = [rivals.file_of(id) for id in repeated if id not in removed]
        if earlier and not _is_broken(file):
            asking = file.but(repeats=batch.files[earlier[0]].name)
            batch = batch.but(files=batch.files | {first: asking})
        else:
            batch = _counting(rules.admit(batch, first), first)
    return batch


def _late_replicates(before: Batch, after: Batch) -> list[str]:
    wines = {row.wine for row in before.rows.values()} - {None}
    return [
        row.name for id, row in after.rows.items() if id >= before.next_id and row.wine in wines
    ]


def _versions(batch: Batch, first: int) -> list[int]:
    """The files that count, and have this one's name or contents."""
    new = batch.files[first]
    same = (at for at, f in batch.files.items() if f.name == new.name or f.digest == new.digest)
    return [at for at in same if not batch.files[at].waiting]


def _waiting(batch: Batch, which: str) -> list[int]:
    waiting = sorted(batch.files.keys() - batch.counted())
    if not (chosen := [first for first in waiting if which in ("", str(first))]):
        raise InputError("batch.overtaken")
    return chosen


def _with_waiting(batch: Batch, arrival: Arrival) -> Batch:
    first = batch.next_id
    batch = batch.with_rows({first + at: row for at, row in arrival.rows.items()})
    files = batch.files | {first: arrival.file.but(waiting=True)}
    return batch.but(files=files, next_id=first + arrival.file.count)


def _counting(batch: Batch, first: int) -> Batch:
    return batch.but(files=batch.files | {first: batch.files[first].but(waiting=False, repeats="")})


def _succeeded(
    batch: Batch, earlier: Sequence[int], first: int, rules: Rules, labels: Labels
) -> tuple[Batch, bool]:
    """With a waiting file in the place of some, and whether every edit of their rows lives on."""
    old = {id: each.name for at in earlier for id, each in samples_of(batch, at, labels)}
    new = {id: each.name for id, each in samples_of(batch, first, labels)}
    by_name = defaultdict[str, Repetition](lambda: Repetition([], []))
    for side, names in enumerate((new, old)):
        for id, name in names.items():
            by_name[name][side].append(id)
    is_one = len(old) == len(new) == 1
    heirs = _heirs([Repetition([*new], [*old])] if is_one else [m for n, m in by_name.items() if n])
    is_whole = _lives_on(batch, old.keys(), heirs)
    return _without(_inherited(batch, first, heirs, rules), earlier), is_whole


def _partly_succeeded(batch: Batch, rivals: Rivals, first: int, rules: Rules) -> tuple[Batch, bool]:
    """A file of which nothing is left is retired."""
    matches = rivals.matches(batch, first)
    old, heirs = {id for match in matches for id in match.old}, _heirs(matches)
    is_whole = _lives_on(batch, old, heirs)
    batch = remove(_inherited(batch, first, heirs, rules), list(old)).batch
    spent = [at for at in set(map(rivals.file_of, old)) if old.issuperset(batch.ids_of(at))]
    return _retired(batch, spent), is_whole


def _retired(batch: Batch, firsts: Sequence[int]) -> Batch:
    """These files go, but stay known: they still lie in the lab's folder."""
    digests = sorted({*batch.replaced, *(batch.files[at].digest for at in firsts)})
    return _without(batch, firsts).but(replaced=tuple(digests))


def _heirs(matches: Iterable[Repetition]) -> dict[int, int]:
    """For each old row its new one, where as many rows match on either side."""
    heirs: dict[int, int] = {}
    taken: set[int] = set()
    for new, old in matches:
        if len(new) == len(old) and taken.isdisjoint(new) and heirs.keys().isdisjoint(old):
            heirs.update(zip(old, new, strict=True))
            taken.update(new)
    return heirs


def _lives_on(batch: Batch, old: Iterable[int], heirs: Mapping[int, int]) -> bool:
    edited = {id for id, row in batch.rows.items() if row.is_edited}.union(batch.removed)
    return edited.intersection(old) <= heirs.keys()


def _inherited(batch: Batch, first: int, heirs: Mapping[int, int], rules: Rules) -> Batch:
    """A row that was removed from a table stays out. A file of one row was measured again."""
    removed = heirs.keys() & batch.removed
    batch = _counting(rules.admit(batch, first), first)
    rows = {
        heir: batch.rows.get(heir, Row()).succeeding(batch.rows[id])
        for id, heir in heirs.items()
        if id in batch.rows and id not in removed
    }
    still_out = [heirs[id] for id in removed if batch.files[first].count > 1]
    return remove(batch.with_rows(rows), still_out).batch


def _told(done: Message, is_whole: bool) -> Message:
    return done if is_whole else both(done, Message("batch.replaced_anew"))


def _without(batch: Batch, firsts: Sequence[int]) -> Batch:
    if not firsts:
        return batch
    gone: set[int] = set().union(*map(batch.ids_of, firsts))
    return batch.but(
        files={first: file for first, file in batch.files.items() if first not in gone},
        rows={id: row for id, row in batch.rows.items() if id not in gone},
        removed=tuple(id for id in batch.removed if id not in gone),
    )
