"""The edits of a batch of scans: which of them are one wine, and how each was measured.

Every scan has an entry in the batch's `rows`. No two wines have the same `group`.
"""

from collections.abc import Collection, Sequence, Set
from itertools import count
from statistics import mode

from data.errors import InputError
from data.spectra.replicates import group_key
from data.spectra.scan import PATH, Quantity
from data.spectra.statements import suffix_group, tidy
from service.tools.batch import edits
from service.tools.batch.document import Batch, Row
from service.tools.batch.edits import Edited, changed, read_name

PATH_MM, QUANTITY, APART = "path_mm", "quantity", "apart"
"""A scan's facts. One that is `APART` is no replicate, whatever its name suggests."""


def admit(batch: Batch, ids: range) -> Batch:
    """A marked replicate joins its wine, and takes from it what its own file leaves open."""
    scans, arrived = _scans(batch), {}
    for id in filter(batch.rows.__contains__, ids):
        row = batch.rows[id]
        key = group_key(row.marked)
        kin = [each for each in scans.values() if key and each.group and _is_marked(each, key)]
        if kin:
            wine, group = mode((each.wine, each.group) for each in kin)
            others = [each.facts for each in scans.values() if each.wine == wine]
            shared = {fact: {facts.get(fact) for facts in others} for fact in row.unstated}
            facts = {f: v.pop() for f, v in shared.items() if len(v) == 1 and None not in v}
            row = row.but(wine=wine, group=group, facts=facts)
        else:
            row = row.but(wine=id, group=row.marked and _free(row.marked, scans.values()))
        scans[id] = arrived[id] = row
    return batch.with_rows(arrived)


def keep_both(batch: Batch, *_: object) -> Edited:
    """Let the waiting files count too. A scan with an earlier one's name gets a number."""
    return edits.keep_both(batch, _admit_numbered)


def rename_wine(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Rename the wine of these scans. Another wine's name is refused."""
    name, scans = read_name(typed), _scans(batch)
    wines = {scans[id].wine for id in ids}
    if len(wines) != 1 or _wine_named(name, [r for r in scans.values() if r.wine not in wines]):
        raise InputError("batch.name_taken", name=name)
    own = [id for id, row in scans.items() if row.wine in wines]
    return Edited(changed(batch, own, **{"group" if scans[own[0]].group else "name": name}))


def average(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Make these scans one wine, which is named after the first."""
    first = batch.rows[ids[0]]
    others = [row for id, row in _scans(batch).items() if id not in ids]
    name = _free(first.group or suffix_group(first.name) or first.name, others)
    if any(row.wine == first.wine for row in others):
        return Edited(_new_wine(batch, ids, name))
    return Edited(changed(batch, ids, wine=first.wine, group=name))


def average_by_suffix(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Make one wine of each set of these scans whose names differ only in a final number."""
    stems: dict[str, list[int]] = {}
    for id in ids:
        stems.setdefault(stem(batch.rows[id]) or str(id), []).append(id)
    for same in stems.values():
        batch = average(batch, same).batch
    return Edited(batch)


def separate(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Make each of these scans a wine by itself."""
    for id in ids:
        batch = _new_wine(batch, [id], "") if batch.rows[id].group else batch
    return Edited(_with_fact(batch, ids, APART, True))


def move(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Move scans to the wine of this name, which may be new. Without a name, separate them."""
    if not (name := tidy(typed)):
        return separate(batch, ids)
    others = {id: row for id, row in _scans(batch).items() if id not in ids}
    if (target := _wine_named(name, others.values())) is None:
        return Edited(_new_wine(batch, ids, name))
    joined = [*ids, *(id for id, row in others.items() if row.wine == target.wine)]
    return Edited(changed(batch, joined, wine=target.wine, group=target.group or target.name))


def set_path(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Say which cuvette these scans were measured in."""
    path_mm = PATH.parse(typed.casefold().strip().removesuffix("mm"))
    return Edited(_with_fact(batch, ids, PATH_MM, path_mm))


def set_quantity(batch: Batch, ids: Sequence[int], code: str) -> Edited:
    """Say what the numbers of these scans are."""
    if code not in list(Quantity):
        raise InputError("batch.no_quantity")
    return Edited(_with_fact(batch, ids, QUANTITY, code))


def stem(row: Row) -> str:
    """What the names of this scan's replicates would share, if it may have some unmarked."""
    return "" if row.group or row.facts.get(APART) else group_key(suffix_group(row.name))


def _scans(batch: Batch) -> dict[int, Row]:
    return {id: batch.rows[id] for id in sorted(batch.ids() & batch.rows.keys())}


def _admit_numbered(batch: Batch, ids: range) -> Batch:
    taken = {group_key(row.name) for row in _scans(batch).values()}
    batch, numbered = admit(batch, ids), {}
    for id in filter(batch.rows.__contains__, ids):
        numbered[id] = batch.rows[id].but(name=_numbered(batch.rows[id].name, taken))
        taken.add(group_key(numbered[id].name))
    return batch.with_rows(numbered)


def _is_marked(row: Row, key: str) -> bool:
    return group_key(row.marked) == key


def _wine_named(name: str, scans: Collection[Row]) -> Row | None:
    """A scan of the wine. A group comes before a single scan of the same name."""
    named = [row for row in scans if group_key(row.group or row.name) == group_key(name)]
    return max(named, key=lambda row: bool(row.group), default=None)


def _free(name: str, scans: Collection[Row]) -> str:
    return _numbered(name, {group_key(row.group) for row in scans})


def _numbered(name: str, taken: Set[str]) -> str:
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in numbered if group_key(each) not in taken)


def _new_wine(batch: Batch, ids: Sequence[int], group: str) -> Batch:
    return changed(batch, ids, wine=batch.next_id, group=group).but(next_id=batch.next_id + 1)


def _with_fact(batch: Batch, ids: Sequence[int], fact: str, value: object) -> Batch:
    rows = {id: batch.rows[id] for id in ids}
    return batch.with_rows(
        {id: row.but(facts=row.facts | {fact: value}) for id, row in rows.items()}
    )
