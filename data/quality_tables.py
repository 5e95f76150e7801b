"""Wines for the quality models, to score or to train on: possible ones, each of a known type."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import IntArray
from data.chemistry import CHEMISTRY, can_exist, require_possible
from data.errors import InputError, Problem
from data.measurements import Measurement
from data.messages import Message
from data.tables import Table, TextColumn, read_table
from data.tables.headers import fold
from data.uploads import Upload
from data.wine_quality import WineType
from data.wine_types import (
    BITS,
    NO_MODEL,
    RED,
    UNKNOWN,
    WHITE,
    mentioned,
    mentioned_in,
    named_in,
    stated_in,
)

TYPE = "wine_type"
"""The note of a table that holds each row's `WineType`."""

_TYPE = TextColumn(
    TYPE,
    (
        *("type", "type of wine", "typ", "weintyp", "weinart", "type de vin", "tipo"),
        *("tipo de vino", "tipo di vino", "tipo vino", "tipo de vinho", "tipologia"),
    ),
)
_COLOUR = TextColumn(
    "wine_colour",
    ("wine color", "colour", "color", "weinfarbe", "farbe", "couleur", "colore", "cor"),
)
_STYLE = TextColumn(
    "wine_style",
    ("style", "art", "stil", "estilo", "stile", "category", "kategorie", "catégorie", "categoría"),
)
_WINE = TextColumn("wine", ("wein", "vin", "vino", "vinho"))
# A style may be about something else, and a column "wine" may hold names.
_READERS = {_TYPE: stated_in, _COLOUR: stated_in, _STYLE: mentioned_in, _WINE: named_in}


@dataclass(frozen=True)
class TypeChoice:
    """The type that the user chose for every wine, if any, and that of wines which state none."""

    chosen: WineType | None = None
    default: WineType = WineType.RED


@dataclass(frozen=True)
class Types:
    """Each row's `WineType`, which is empty where the row is refused, and why, by position."""

    types: tuple[str, ...]
    refusals: dict[int, Message]


def read_wines(upload: Upload, choice: TypeChoice, label: Measurement | None = None) -> Table:
    """A table with a wine a row, and their types under the note `TYPE`."""
    table = read_table(upload, CHEMISTRY, label=label, notes=list(_READERS))
    sources = [
        (table.notes[each.key], read(table.notes[each.key])) for each, read in _READERS.items()
    ]
    said = np.bitwise_or.reduce([bits for _, bits in sources])
    # A name speaks only where the columns don't, and then the sheet's title.
    for texts, read in ((table.names, named_in), (table.titles, mentioned_in)):
        sources.append((texts, np.where(said & ~UNKNOWN, 0, read(texts))))
        said |= sources[-1][1]
    found = _decide(sources, choice, mentioned(upload.name))
    faults = {index: str(message) for index, message in found.refusals.items()}
    for index in np.flatnonzero(~can_exist(table.values)).tolist():
        try:
            require_possible(table.values[index])
        except InputError as error:
            faults[index] = str(error)
    kept = ~np.isin(np.arange(len(table)), list(faults))
    problems = [Problem(table.place(index), faults[index]) for index in sorted(faults)]
    return table.noting(TYPE, found.types).keeping(kept, problems)


def sample_types(samples: Sequence[Mapping[str, object]], choice: TypeChoice) -> Types:
    """The types of JSON samples, whose keys are read like a table's headings."""
    readers = _READERS | {_WINE: stated_in}  # Here a name has its own key.
    by_name = {fold(n): read for each, read in readers.items() for n in (each.key, *each.aliases)}
    sources = []
    for key in sorted(set().union(*samples)):
        if read := by_name.get(fold(key)):
            cells = [str(sample.get(key)) for sample in samples]
            sources.append((cells, read(cells)))
    names = [str(sample.get("name")) for sample in samples]
    said = np.bitwise_or.reduce([np.zeros(len(names), int), *(bits for _, bits in sources)])
    return _decide([*sources, (names, np.where(said & ~UNKNOWN, 0, named_in(names)))], choice)


def _decide(
    sources: Sequence[tuple[Sequence[str], IntArray]], choice: TypeChoice, around: int = 0
) -> Types:
    """From texts about each row and what they say. `around` is what the file's name says.

    A wine that states no type gets the default only where no other type is spoken of.
    """
    said = np.bitwise_or.reduce([bits for _, bits in sources])
    known = said & ~UNKNOWN
    if choice.chosen:
        taken = np.isin(known, (0, BITS[choice.chosen], RED | WHITE)) * BITS[choice.chosen]
    else:
        usual = BITS[choice.default]
        is_mixed = (around | np.bitwise_or.reduce(known)) & ~usual
        taken = np.where(said == 0, 0 if is_mixed else usual, known * np.isin(known, (RED, WHITE)))
    refusals = {
        row: _refusal(said[row], [texts[row][:40] for texts, bits in sources if bits[row]], choice)
        for row in np.flatnonzero(taken == 0).tolist()
    }
    by_bit = np.array(["", WineType.RED, WineType.WHITE], dtype=object)
    return Types(tuple(by_bit[taken]), refusals)


def _refusal(said: int, texts: list[str], choice: TypeChoice) -> Message:
    if said & NO_MODEL:
        return Message("type.no_model", text=texts)
    if choice.chosen:
        return Message("type.not_chosen", wine=WineType.RED if said & RED else WineType.WHITE)
    return Message("type.unknown", text=texts) if said else Message("type.unstated")
