"""JSON samples as the body of a table, whose headings are their keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Self

from data.errors import InputError
from data.messages import say
from data.tables.body import Body
from data.tables.delimited import BETWEEN
from data.tables.headers import NAME, SEARCHED_COLUMNS, Header, Match, match_headings
from data.tables.headings import TextColumn, Wanted
from data.tables.sheets import Sheet
from data.wording import NUMBER

Samples = Sequence[Mapping[str, object]]

_NO_FILE = Sheet("", [])


class MappedSamples(list[Mapping[str, object]]):
    """Samples with a `mapping` of their keys, as an `Upload` has one of its headings."""

    def __init__(self, samples: Samples, mapping: Mapping[str, str]) -> None:
        super().__init__(samples)
        self.mapping = mapping


@dataclass(frozen=True)
class SampleBody(Body):
    """Unlike a sheet's rows, each sample stands alone: it may spell a key in its own way."""

    measured: frozenset[str]

    @classmethod
    def of(
        cls,
        samples: Samples,
        wanted: Sequence[Wanted],
        others: Sequence[TextColumn],
    ) -> Self:
        """A column for each key that any sample has."""
        keys = tuple(dict.fromkeys(chain.from_iterable(samples)))
        if len(keys) > SEARCHED_COLUMNS:
            raise InputError("samples.too_many_keys", limit=SEARCHED_COLUMNS)
        mapping = tuple(samples.mapping.items()) if isinstance(samples, MappedSamples) else ()
        header = _match_keys(tuple(k[:120] for k in keys), tuple(wanted), tuple(others), mapping)
        used = {each.position for matches in header.matches.values() for each in matches}
        columns = [_packed(samples, key) if at in used else "" for at, key in enumerate(keys)]
        measured = frozenset(each.key for each in wanted)
        return cls(_NO_FILE, header, range(1, len(samples) + 1), columns, {}, measured)

    def matches(self, key: str) -> Sequence[Match]:
        """Every spelling of a key, but those with a remark only where none is plain."""
        found = self.header.matches.get(key, ())
        return [each for each in found if not each.heading.unit.remark] or found

    def column(self, key: str) -> list[str]:
        """Each sample's first text under any spelling of a key."""
        cells = super().column(key)
        for other in self.matches(key)[1:]:
            cells = [a or b for a, b in zip(cells, self.cells(other.position), strict=True)]
        return cells

    def marks(self, key: str) -> set[str]:
        """None, since one sample is no evidence about another."""
        return set()

    def marks_beside(self) -> set[str]:
        """None either."""
        return set()

    def names(self) -> list[str]:
        """As they were sent, since a program may look for them in the reply."""
        names = self.column(NAME.key)
        return names if any(names) else self.column("sample_number")

    def unnamed(self) -> str:
        """What a sample without a name is called."""
        return say("name.sample", number=NUMBER)

    def keys(self) -> dict[int, str]:
        """Without a text that another key of the same sample gives."""
        return {
            each.position: key
            for key in self.header.matches
            for at, each in enumerate(self.matches(key))
            if not at or key in self.measured or self._agrees(key, each.position)
        }

    def _agrees(self, key: str, position: int) -> bool:
        pairs = zip(self.cells(position), self.column(key), strict=True)
        return all(own in ("", taken) for own, taken in pairs)


@lru_cache(maxsize=32)  # A program sends the same keys each time.
def _match_keys(
    keys: tuple[str, ...],
    wanted: tuple[Wanted, ...],
    others: tuple[TextColumn, ...],
    mapping: tuple[tuple[str, str], ...],
) -> Header:
    return match_headings(keys, wanted, others, dict(mapping))


def _packed(samples: Samples, key: str) -> str:
    values = [sample.get(key) for sample in samples]
    return BETWEEN.join(["" if v is None else str(v).replace(BETWEEN, " ") for v in values])
