"""Which rows of a new file may be samples that the batch has already, by name or sample number."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from data.details import NO_DETAILS, Details
from data.messages import say
from data.spectra.replicates import group_key
from data.spectra.statements import suffix_group
from service.tools.batch.document import Batch, Row

Label = tuple[str, Details | None]
Labels = Mapping[int, Sequence[Label]]
"""By file, the name and the details in each reading. A scan has them in its `Row` instead."""

_NO_ROW = Row()
_COPY = re.compile(r" ?\(\d+\)$| - (?:copy|kopie)$")


class Sample(NamedTuple):
    """A row as its file gave it, in lower case. Replicates share their `wine`."""

    name: str
    wine: str
    number: str
    client: str


class Match(NamedTuple):
    """Rows of a new file, and the earlier rows that they repeat."""

    new: list[int]
    old: list[int]


def samples_of(batch: Batch, first: int, labels: Labels) -> dict[int, Sample]:
    """A file's rows."""
    found, ids = {}, batch.ids_of(first)
    for id, label in zip_longest(ids, labels.get(first, ())[: len(ids)]):
        (name, stated), row = label or ("", None), batch.rows.get(id, _NO_ROW)
        name = name or row.own_name
        details = (stated or NO_DETAILS) if row is _NO_ROW else row.but(facts={}).details(stated)
        wine = details.sample_number and (row.marked or suffix_group(name) or name)
        found[id] = Sample(*map(group_key, (name, wine, details.sample_number, details.client)))
    return found


class Rivals:
    """An index of a batch's rows, those that wait included."""

    def __init__(self, batch: Batch, labels: Labels) -> None:
        self._samples = {first: samples_of(batch, first, labels) for first in batch.files}
        self._file_of = {id: first for first, own in self._samples.items() for id in own}
        self._named = defaultdict[str, dict[str, list[int]]](dict)
        self._numbered = defaultdict[str, dict[tuple[str, str], list[int]]](dict)
        unnamed = _unnamed()
        for own in self._samples.values():
            for id, (name, wine, number, client) in own.items():
                if name and not unnamed.fullmatch(name):
                    self._named[name].setdefault(client, []).append(id)
                if number:
                    self._numbered[number].setdefault((wine, client), []).append(id)

    def file_of(self, id: int) -> int:
        """The file that a row is of."""
        return self._file_of[id]

    def matches(self, batch: Batch, first: int) -> list[Match]:
        """What a file repeats of the other files that count in this batch."""
        alike = defaultdict[tuple[str, ...], list[int]](list)
        for id, (name, *_, client) in self._samples[first].items():
            alike[name, client].append(id)
        found = [Match(ids, list(self._of_name(*key))) for key, ids in alike.items()]
        alike.clear()
        for id, (_, wine, number, client) in self._samples[first].items():
            alike[number, wine, client].append(id)
        found += [Match(ids, list(self._of_number(*key))) for key, ids in alike.items()]

        def counts(id: int) -> bool:
            file = batch.files.get(self._file_of[id])
            return file is not None and not file.waiting

        return [Match(new, kept) for new, old in found if (kept := list(filter(counts, old)))]

    def _of_name(self, name: str, client: str) -> Iterator[int]:
        """A second download of `tank4` is called `tank4 (1)`."""
        for each in dict.fromkeys([name, _COPY.sub("", name)]):
            by_client = self._named.get(each, {})
            for own in (client, "") if client else by_client:
                yield from by_client.get(own, ())

    def _of_number(self, number: str, wine: str, client: str) -> Iterator[int]:
        """A number that many wines have is an instrument's default, and tells nothing."""
        if len(owners := self._numbered.get(number, {})) == 2:
            for (other, own), ids in owners.items():
                if other != wine and (own == client or not (own and client)):
                    yield from ids


def _unnamed() -> re.Pattern[str]:
    """The names that a reader gives to rows without one."""
    names = say("name.row", number="\0"), say("name.row_of_sheet", sheet="\1", number="\0")
    either = "|".join(re.escape(group_key(name)) for name in names)
    return re.compile(either.replace("\0", r"\d+").replace("\1", ".*"))
