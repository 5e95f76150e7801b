"""Which rows of a new file may be samples that the batch has already, by name or sample number."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

from data.details import NO_DETAILS, Details
from data.messages import say
from data.spectra.replicates import group_key
from data.spectra.statements import suffix_group
from service.tools.batch.document import Batch, Row

Label = tuple[str, Details | None]
Labels = Mapping[int, Sequence[Label]]
"""By file, the name and the details in each reading. A scan has them in its `Row` instead."""

_Index = defaultdict[str, list[tuple[int, str, str]]]
"""Each row as its id, its wine and its client."""

_MOST_ALIKE = 200  # More rows of one name or number identify nothing, and would take long to pair.
_NO_ROW = Row()
_COPY = re.compile(r" ?\(\d+\)$| - (?:copy|kopie)$")


class SampleKey(NamedTuple):
    """A row as its file gave it, in lower case. Replicates share their `wine`."""

    name: str
    wine: str
    number: str
    client: str


class Repetition(NamedTuple):
    """Rows of a new file, and the earlier rows that they repeat."""

    new: list[int]
    old: list[int]


def samples_of(batch: Batch, first: int, labels: Labels) -> Iterator[tuple[int, SampleKey]]:
    """A file's rows, each after its id."""
    ids = batch.ids_of(first)
    for id, label in zip_longest(ids, labels.get(first, ())[: len(ids)]):
        (name, stated), row = label or ("", None), batch.rows.get(id, _NO_ROW)
        name = name or row.own_name
        details = (stated or NO_DETAILS) if row is _NO_ROW else row.but(facts={}).details(stated)
        wine = details.sample_number and (row.marked or suffix_group(name) or name)
        yield id, SampleKey(*map(group_key, (name, wine, details.sample_number, details.client)))


class Rivals:
    """An index of a batch's rows, those that wait included. It is built when first needed."""

    def __init__(self, batch: Batch, labels: Labels) -> None:
        self._batch, self._labels = batch, labels
        self._firsts = sorted(batch.files)

    def file_of(self, id: int) -> int:
        """The file that a row is of."""
        return self._firsts[bisect(self._firsts, id) - 1]

    @cached_property
    def _index(self) -> tuple[_Index, _Index]:
        """The rows of each name, and of each sample number."""
        named, numbered, unnamed = _Index(list), _Index(list), _unnamed()
        for first in self._firsts:
            for id, sample in samples_of(self._batch, first, self._labels):
                if sample.name and not unnamed.fullmatch(sample.name):
                    named[sample.name].append((id, "", sample.client))
                if sample.number:
                    numbered[sample.number].append((id, sample.wine, sample.client))
        return named, numbered

    def matches(self, batch: Batch, first: int) -> list[Repetition]:
        """What a file repeats of the other files that count in this batch."""
        by_name = defaultdict[tuple[str, str], list[int]](list)
        by_number = defaultdict[tuple[str, str, str], list[int]](list)
        for id, (name, wine, number, client) in samples_of(self._batch, first, self._labels):
            by_name[name, client].append(id)
            if number:
                by_number[number, wine, client].append(id)

        def counts(id: int) -> bool:
            file = batch.files.get(self.file_of(id))
            return file is not None and not file.waiting

        found = chain(
            ((ids, self._of_name(*key)) for key, ids in by_name.items()),
            ((ids, self._of_number(*key)) for key, ids in by_number.items()),
        )
        return [Repetition(new, kept) for new, old in found if (kept := list(filter(counts, old)))]

    def _of_name(self, name: str, client: str) -> Iterator[int]:
        """A second download of `tank4` is called `tank4 (1)`."""
        for each in dict.fromkeys([name, _COPY.sub("", name)]):
            if len(owners := self._index[0].get(each, [])) <= _MOST_ALIKE:
                yield from (id for id, _, own in owners if _may_be_one(own, client))

    def _of_number(self, number: str, wine: str, client: str) -> Iterator[int]:
        """A number that many wines have is an instrument's default, and tells nothing."""
        owners = self._index[1][number]
        if len(owners) <= _MOST_ALIKE and len({(other, own) for _, other, own in owners}) == 2:
            yield from (
                id for id, other, own in owners if other != wine and _may_be_one(own, client)
            )


def _may_be_one(client: str, other: str) -> bool:
    return client == other or not (client and other)


def _unnamed() -> re.Pattern[str]:
    """The names that a reader gives to rows without one."""
    names = say("name.row", number="\0"), say("name.row_of_sheet", sheet="\1", number="\0")
    either = "|".join(re.escape(group_key(name)) for name in names)
    return re.compile(either.replace("\0", r"\d+").replace("\1", ".*"))
