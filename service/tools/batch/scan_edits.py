"""The edits of a batch of scans: which are one wine, whose it is, and how each was measured.

Every scan has an entry in the batch's `rows`. `scan_rules` says what holds among them.
"""

from collections.abc import Collection, Sequence

from data.errors import InputError
from data.messages import Message
from data.messages.names import some_of
from data.names import tidy
from data.spectra.dilution import parse_dilution
from data.spectra.patterns import Pattern
from data.spectra.replicates import GroupNames, group_key, wine_key
from data.spectra.scan import PATH, Quantity
from data.spectra.statements import suffix_group
from service.tools.batch.document import Batch, Row
from service.tools.batch.edits import Edited, changed, read_name, rename, with_fact
from service.tools.batch.scan_rules import PATTERN, SCAN_RULES, scans_of

PATH_MM, QUANTITY, DILUTION, APART = "path_mm", "quantity", "dilution", "apart"
"""A scan's facts. One that is `APART` is no replicate, whatever its name suggests."""


def rename_wine(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Rename the wine of these scans. The name of another of the client's wines is refused."""
    name, scans = read_name(typed), scans_of(batch)
    wines = {scans[id].wine for id in ids}
    others = [row for row in scans.values() if row.wine not in wines]
    if len(wines) != 1 or _wine_named(name, scans[ids[0]].client, others):
        raise InputError("batch.name_taken", name=name)
    own = [id for id, row in scans.items() if row.wine in wines]
    if scans[own[0]].group:
        return Edited(changed(batch, own, group=name))
    return rename(batch, own, name)


def average(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Make these scans one wine, which is named after the first."""
    batch = _of_one_client(batch, ids)
    first = batch.rows[ids[0]]
    others = [row for id, row in scans_of(batch).items() if id not in ids]
    taken = GroupNames((row.group, row.client) for row in others)
    name = taken.claim(first.group or suffix_group(first.name) or first.name, first.client)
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
    return Edited(with_fact(batch, ids, APART, True))


def move(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Move scans to the wine of this name, which may be new. Without a name, separate them."""
    if not (name := tidy(typed)):
        return separate(batch, ids)
    others = {id: row for id, row in scans_of(batch).items() if id not in ids}
    named = [row for row in others.values() if group_key(row.wine_name) == group_key(name)]
    if not named:
        return Edited(_new_wine(_of_one_client(batch, ids), ids, name))
    target = _wine_named(name, batch.rows[ids[0]].client, named) or named[0]
    joined = [*ids, *(id for id, row in others.items() if row.wine == target.wine)]
    batch = _of_one_client(batch, joined)
    return Edited(changed(batch, joined, wine=target.wine, group=target.wine_name))


def set_path(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Say which cuvette these scans were measured in."""
    return Edited(with_fact(batch, ids, PATH_MM, PATH.parse(typed)))


def set_dilution(batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Say how far the samples of these scans were diluted. Nothing typed is not at all."""
    return Edited(with_fact(batch, ids, DILUTION, parse_dilution(typed.strip() or "1")))


def set_quantity(batch: Batch, ids: Sequence[int], code: str) -> Edited:
    """Say what the numbers of these scans are."""
    if code not in list(Quantity):
        raise InputError("batch.no_quantity")
    return Edited(with_fact(batch, ids, QUANTITY, code))


def set_detail(field: str, batch: Batch, ids: Sequence[int], typed: str) -> Edited:
    """Give a client, a sample number or a date to refused rows, and to the wines of these scans."""
    scans = scans_of(batch)
    wines = {scans[id].wine for id in ids if id in scans}
    whole = {*ids, *(id for id, row in scans.items() if row.wine in wines)}
    return Edited(with_fact(batch, sorted(whole), field, tidy(typed)))


def set_pattern(batch: Batch, _: Sequence[int], typed: str) -> Edited:
    """Read every file's name by this pattern, or by none."""
    text = Pattern.parse(typed).text if typed.strip() else ""
    batch = batch.with_facts({PATTERN: text})
    said = Message("spectra.pattern_set", pattern=text) if text else None
    return Edited(SCAN_RULES.prepare(batch, list(batch.files)), said)


def stem(row: Row) -> str:
    """What the names of this scan's replicates would share, if it may have some unmarked."""
    if row.group or row.facts.get(APART) or not (shared := suffix_group(row.name)):
        return ""
    return "\n".join(wine_key(shared, row.client))


def _wine_named(name: str, client: str, scans: Collection[Row]) -> Row | None:
    """A scan of the client's wine. A group comes before a single scan of the same name."""
    key = wine_key(name, client)
    named = [row for row in scans if wine_key(row.wine_name, row.client) == key]
    return max(named, key=lambda row: bool(row.group), default=None)


def _of_one_client(batch: Batch, ids: Sequence[int]) -> Batch:
    """Scans without a client take that of the others. Those of two clients are refused."""
    clients = {group_key(batch.rows[id].client): batch.rows[id].client for id in ids}
    if len(named := list(filter(None, clients.values()))) > 1:
        raise InputError("batch.two_clients", names=some_of(named))
    lacking = [id for id in ids if not batch.rows[id].client]
    return with_fact(batch, lacking, "client", named[0]) if named else batch


def _new_wine(batch: Batch, ids: Sequence[int], group: str) -> Batch:
    return changed(batch, ids, wine=batch.next_id, group=group).but(next_id=batch.next_id + 1)
