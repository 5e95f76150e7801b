"""Which wine an arriving scan belongs to, and what its file's name says of it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from data.details import OF_A_SAMPLE
from data.spectra.dilution import named_dilution
from data.spectra.patterns import Named, Pattern
from data.spectra.replicates import GroupNames, group_key
from data.spectra.statements import named_path, suffix_group
from service.tools.batch.arrivals import Rules
from service.tools.batch.document import Batch, Facts, Row
from service.tools.batch.scan_references import may_concern_all

PATTERN = "pattern"
"""The batch's fact that holds the pattern of its file names. It is empty if the user wants none."""

_NUMBERED = re.compile(r" \(\d+\)$")


class ScanRules(Rules):
    """A wine's scans are of one client, and no two wines of a client have the same `group`."""

    def stated_in(self, file_name: str) -> object:
        stated = named_path(file_name), named_dilution(file_name)
        return stated if any(stated) else None

    def prepare(self, batch: Batch, firsts: Sequence[int]) -> Batch:
        text = str(batch.facts.get(PATTERN, ""))
        pattern, rows = Pattern.parse(text) if text else None, dict[int, Row]()
        for first in firsts:
            file = batch.files[first]
            named = pattern.read(file.name, file.count) if pattern else Named()
            ids = [id for id in batch.ids_of(first) if any(named.details) or id in batch.rows]
            rows |= {id: _patterned(batch.rows.get(id, Row()), named) for id in ids}
        return batch.with_rows(rows)

    def admit(self, batch: Batch, first: int, is_repeat: bool = False) -> Batch:
        """A replicate joins its wine. A scan with the name of one that it repeats gets a number."""
        scans, arrived = scans_of(batch), {}
        names = GroupNames((row.name, row.client) for row in scans.values() if is_repeat)
        for id in filter(batch.rows.__contains__, batch.readable_ids(first)):
            row = batch.rows[id]
            if wine := _wine_for(row, scans.values()):
                row = row.but(wine=wine[0].wine, group=wine[0].group, facts=_shared(row, wine))
            else:
                row = row.but(wine=id, group=row.marked and row.usual_group)
            if is_repeat:
                row = row.renamed(names.claim(row.name, row.client))
            scans[id] = arrived[id] = row
        return batch.with_rows(arrived)

    def settle(self, batch: Batch) -> Batch:
        rows, names, next_id = {}, GroupNames(), batch.next_id
        wines: dict[tuple[int | None, str], tuple[int | None, str]] = {}
        seen: set[int | None] = set()
        for id, row in scans_of(batch).items():
            if (key := (row.wine, group_key(row.client))) not in wines:
                number, next_id = (
                    (next_id, next_id + 1) if row.wine in seen else (row.wine, next_id)
                )
                wines[key] = number, row.group and names.claim(row.group, row.client)
                seen.add(row.wine)
            if (row.wine, row.group) != wines[key]:
                rows[id] = row.but(wine=wines[key][0], group=wines[key][1])
            if row.shared != may_concern_all(settled := rows.get(id, row)):
                rows[id] = settled.but(shared=not row.shared)
        return batch.with_rows(rows).but(next_id=next_id)


SCAN_RULES = ScanRules()


def scans_of(batch: Batch) -> dict[int, Row]:
    """The scans that count, in order. The entry of a refused row has no wine."""
    removed = set(batch.removed)
    rows = sorted(batch.rows.items())
    return {id: row for id, row in rows if row.wine is not None and id not in removed}


def _patterned(old: Row, named: Named) -> Row:
    """With what its file's name says. A name that the user gave stays."""
    found = {field: value for field, value in named.details._asdict().items() if value}
    if (name := named.name_for(wine := old.marked or old.own_name)) != wine:
        found["name"] = name
    row = old.but(from_name=found)
    if old.name == old.usual_name:
        row = row.renamed(row.usual_name)
    is_usual = old.group and old.usual_group in (old.group, _NUMBERED.sub("", old.group))
    return row.but(group=row.usual_group or old.group) if is_usual else row


def _wine_for(new: Row, scans: Collection[Row]) -> list[Row]:
    """The scans of the wine that this one is a replicate of, if that is plain."""
    kin = [row for row in _kin(new, scans) if _may_share_a_client(new, row, scans)]
    if len({group_key(row.client) for row in kin}) != 1:
        return []
    ((wine, _),) = Counter(row.wine for row in kin).most_common(1)
    return [row for row in scans if row.wine == wine]


def _kin(new: Row, scans: Collection[Row]) -> list[Row]:
    """Those with its marker. Or else those with its stem, if the user has made all of them one."""
    grouped = [row for row in scans if row.group and bool(row.marked) == bool(new.marked)]
    if new.marked:
        key = group_key(new.marked)
        return [row for row in grouped if group_key(row.marked) == key]
    if not (key := _stem(new)) or key not in map(_stem, grouped):
        return []
    kin = [row for row in scans if not row.marked and _stem(row) == key]
    return kin if len(kin) > len({row.wine for row in kin}) == 1 else []


def _stem(row: Row) -> str:
    return group_key(suffix_group(row.own_name))


def _may_share_a_client(new: Row, row: Row, scans: Collection[Row]) -> bool:
    """A wine whose client was typed takes no second scan of a name, which may be another's."""
    client = group_key(new.client)
    if client == group_key(row.client):
        return True
    is_second = any(each.wine == row.wine and each.own_name == new.own_name for each in scans)
    return client == group_key(row.but(facts={}).client) and not is_second


def _shared(new: Row, wine: Sequence[Row]) -> Facts:
    """What the user has set for the whole wine, and the new scan's file leaves open."""
    own = new.details()
    open_ = (*new.unstated, "client", *(each for each in OF_A_SAMPLE if not getattr(own, each)))
    first, *others = (row.facts for row in wine)
    return {f: first[f] for f in open_ if f in first and all(o.get(f) == first[f] for o in others)}
