"""Wines for the quality models, to score or to train on: possible ones, each of a known type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from data.arrays import IntArray, ObjectArray, objects, repeated
from data.chemistry import (
    ANALYSES,
    CHEMISTRY,
    FIXED,
    TOTAL_ACIDITY,
    VOLATILE,
    can_exist,
    fixed_acidity,
    why_impossible,
)
from data.measurements import Measurement
from data.messages import Message
from data.tables import Samples, Table, TextColumn, read_table
from data.tables.columns import ReadColumn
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
ONLY = "only_type"
"""The note that holds the type that a row is marked as, and that no choice overrules."""
ASSUMED = "assumed_type"
"""The note that is true where a wine has the default type, as none was stated or chosen."""
LONE_TOTAL = "lone_total_acidity"
"""The note that holds total acidity where no volatile acidity turns it into fixed, or None."""

_TYPE = TextColumn(TYPE)
_COLOUR = TextColumn(
    "wine_colour",
    ("wine color", "colour", "color", "weinfarbe", "farbe", "couleur", "colore", "cor"),
)
_STYLE = TextColumn(
    "wine_style",
    (
        *("style", "art", "stil", "estilo", "stile", "category", "kategorie", "catégorie"),
        *("categoría", "product", "produkt", "produit", "producto", "prodotto"),
    ),
)
_WINE = TextColumn("wine", ("wein", "vin", "vino", "vinho"))
# A style may be about something else, and a column "wine" may hold names.
_READERS = {_TYPE: stated_in, _COLOUR: stated_in, _STYLE: mentioned_in, _WINE: named_in}


@dataclass(frozen=True)
class TypeChoice:
    """The type that the user chose for every wine, if any, and that of wines which state none."""

    chosen: WineType | None = None
    default: WineType = WineType.RED


def read_wines(
    given: Upload | Samples, choice: TypeChoice, label: Measurement | None = None
) -> Table:
    """A table with a wine a row, and their types under the note `TYPE`.

    A measurement that is missing is NaN. Wines with a `label` are to train on, and must be whole.
    """
    table = read_statements(given, choice.default, label)
    types = objects(map(partial(type_under, choice.chosen), table.notes[TYPE], table.notes[ONLY]))
    faults = {at: each for at, each in enumerate(types) if isinstance(each, Message)}
    assumed = objects(map(partial(is_assumed, choice.chosen), table.notes[ONLY]))
    notes = {TYPE: types, ASSUMED: assumed, LONE_TOTAL: table.notes[LONE_TOTAL]}
    return replace(table, notes=notes).refusing(faults)


def type_under(
    chosen: WineType | None, own: WineType | Message, only: WineType | None
) -> WineType | Message:
    """A wine's type when one is chosen for all, or none is; or else why it has none."""
    if chosen and only not in (None, chosen):
        return Message("type.not_chosen", wine=only)
    return chosen or own


def is_assumed(chosen: WineType | None, only: WineType | None) -> bool:
    """Whether a wine's type is the default for want of any other."""
    return not (chosen or only)


def read_statements(
    given: Upload | Samples, default: WineType, label: Measurement | None = None
) -> Table:
    """The same before any choice: `TYPE` holds a wine's own type, or why it has none."""
    table = _with_fixed_acidity(given, label)
    heard = {each.key: read(table.notes[each.key]) for each, read in _READERS.items()}
    sources = [(table.notes[key], bits) for key, bits in heard.items()]
    said = np.bitwise_or.reduce(list(heard.values()))
    # A name speaks only where the columns don't, and then the sheet's title.
    names = np.where(table.named, table.names, "")
    for texts, read in ((names, named_in), (table.titles, mentioned_in)):
        sources.append((texts, np.where(said & ~UNKNOWN, 0, read(texts))))
        said |= sources[-1][1]
    around = mentioned(given.name) if isinstance(given, Upload) else 0
    notes, faults = _decide(sources, default, around)
    for index in np.flatnonzero(~can_exist(table.values)).tolist():
        faults[index] = why_impossible(table.values[index])
    columns = tuple(_without_silent(table, heard))
    notes[LONE_TOTAL] = table.notes[LONE_TOTAL]
    return replace(table, notes=notes, columns=columns).refusing(faults)


def _with_fixed_acidity(given: Upload | Samples, label: Measurement | None) -> Table:
    """Labs give total acidity, which is fixed and volatile acidity together."""
    fixed = CHEMISTRY[FIXED]
    optional = (fixed, TOTAL_ACIDITY) if label else ANALYSES
    table = read_table(given, ANALYSES, label=label, optional=optional, notes=list(_READERS))
    values, total = table.values[:, :-1], table.values[:, -1]
    is_used = np.isnan(values[:, FIXED]) & np.isfinite(total)
    values[is_used, FIXED] = fixed_acidity(total, values[:, VOLATILE])[is_used]
    lacking = np.isnan(values[:, FIXED])
    faults = {
        at: fixed.impossible(values[at, FIXED])
        for at in np.flatnonzero(values[:, FIXED] < fixed.bounds[0]).tolist()
    } | dict.fromkeys(np.flatnonzero(lacking).tolist() if label else (), fixed.missing)
    lone = repeated(None, len(table))
    lone[is_used & lacking] = total[is_used & lacking]
    is_needless = bool(np.isfinite(total).any() and not is_used.any())
    return replace(
        table,
        measurements=CHEMISTRY,
        values=values,
        columns=tuple(_of_total_acidity(each, is_needless) for each in table.columns),
        notes=table.notes | {LONE_TOTAL: lone},
    ).refusing(faults)


def _of_total_acidity(column: ReadColumn, is_needless: bool) -> ReadColumn:
    if column.key != TOTAL_ACIDITY.key:
        return column
    if is_needless:
        return ReadColumn(column.heading, remark=Message("column.fixed_given"))
    return column.remarking(Message("column.total_acidity"))


def _without_silent(table: Table, heard: dict[str, IntArray]) -> Iterator[ReadColumn]:
    """A column that might have held types may turn out to be about something else."""
    for column in table.columns:
        if column.key not in heard:
            yield column
        else:
            yield (
                column._replace(key=TYPE) if heard[column.key].any() else ReadColumn(column.heading)
            )


def _decide(
    sources: Sequence[tuple[ObjectArray, IntArray]], default: WineType, around: int
) -> tuple[dict[str, ObjectArray], dict[int, Message]]:
    """The notes, and the wines that have no model, from texts about each row and what they say.

    `around` is what the file's name says. A wine that states no type gets the default only where
    no other type is spoken of.
    """
    said = np.bitwise_or.reduce([bits for _, bits in sources])
    known = said & ~UNKNOWN
    marked = known * np.isin(known, (RED, WHITE))
    is_mixed = (around | np.bitwise_or.reduce(known)) & ~BITS[default]
    taken = np.where(said == 0, 0 if is_mixed else BITS[default], marked)
    by_bit = objects([None, WineType.RED, WineType.WHITE])
    own = by_bit[taken]
    for row in np.flatnonzero(taken == 0).tolist():
        own[row] = _refusal(said[row], [texts[row][:40] for texts, bits in sources if bits[row]])
    faults = {row: own[row] for row in np.flatnonzero(said & NO_MODEL).tolist()}
    return {TYPE: own, ONLY: by_bit[marked]}, faults


def _refusal(said: int, texts: list[str]) -> Message:
    if said & NO_MODEL:
        return Message("type.no_model", text=texts)
    return Message("type.unknown", text=texts) if said else Message("type.unstated")
