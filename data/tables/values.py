"""A body's columns as numbers in our units, with an account of what was done to each."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from data.tables.body import Body
from data.tables.cells import read_column
from data.tables.columns import ReadColumn
from data.tables.delimited import BETWEEN
from data.tables.headers import Match, title

_UNDER = re.compile(r"[<≤] ?(\d.*)")
_UNDER_UNSTATED = re.compile(r"[<≤] ?[A-Za-z. ]+")
_ANNOTATED = re.compile(r"(.*\d) ?(?:\*+|(?:±|\+/-) ?[\d.,]+)")
_DETECTION_SHARE = 1 / 25
"""A limit of detection lies in this lowest share of what is possible. `< 150` is a legal limit."""


class Values(NamedTuple):
    """NaN where blank or bad, each fault by row, and how many were `halved`, by column."""

    numbers: FloatArray
    faults: dict[int, Message]
    halved: dict[int, int]


def values_of(body: Body, measurement: Measurement, marks: Set[str]) -> Values:
    """A measurement's values. It may come in parts, or in samples under several headings."""
    matches = body.matches(measurement.key)
    columns = [_column(body, measurement, each, marks) for each in matches]
    if matches and matches[0].is_part:
        return _summed(measurement, columns)
    values, faults, halved = columns[0] if columns else (np.full(len(body.numbers), np.nan), {}, {})
    for more in columns[1:]:
        twice = np.flatnonzero(np.isfinite(values + more.numbers)).tolist()
        faults |= more.faults | dict.fromkeys(
            twice, Message("value.twice", name=measurement.message)
        )
        values, halved = np.fmax(values, more.numbers), halved | more.halved
    return Values(values, faults, halved)


def account(
    body: Body, measurements: Mapping[str, Measurement], halved: Mapping[int, int]
) -> Iterator[ReadColumn]:
    """Each column, but for one that is empty from the top."""
    keys, header = body.keys(), body.header
    named = {m.position: (key, m) for key, ms in header.matches.items() for m in ms}
    for at, heading in enumerate(header.cells):
        if not (heading or (at < len(body.columns) and body.columns[at].strip(BETWEEN))):
            continue
        heading = title(heading, at)
        key, match = named.get(at, ("", None))
        if key not in measurements or match is None:
            yield ReadColumn(heading, keys.get(at, ""))
        elif at in keys:
            yield _converted(heading, measurements[key], match, halved.get(at, 0))
        else:
            used = header.cells[header.positions[key]]
            yield ReadColumn(heading, remark=Message("column.other_used", heading=used))


def _column(body: Body, measurement: Measurement, match: Match, marks: Set[str]) -> Values:
    """A value under a limit of detection counts as half of that limit, and `<LOQ` as a blank."""
    cells, unit = body.cells(match.position), match.heading.unit
    values, faults = read_column(measurement, cells, unit, marks)
    if bare := {at: found[1] for at in faults if (found := _ANNOTATED.fullmatch(cells[at]))}:
        cells = [bare.get(at, cell) for at, cell in enumerate(cells)]
        values, faults = read_column(measurement, cells, unit, marks)
    faults = {at: why for at, why in faults.items() if not _UNDER_UNSTATED.fullmatch(cells[at])}
    under = {at: found[1] for at in faults if (found := _UNDER.fullmatch(cells[at]))}
    if not under or measurement.low != 0 or measurement.high is None:
        return Values(values, faults, {})
    limits, _ = read_column(measurement, list(under.values()), unit, marks)
    is_small = limits <= _DETECTION_SHARE * measurement.high
    rows = np.array(list(under))[is_small].tolist()
    values[rows] = limits[is_small] / 2
    for row in rows:
        del faults[row]
    return Values(values, faults, {match.position: len(rows)})


def _summed(measurement: Measurement, parts: Sequence[Values]) -> Values:
    """Blank where any part is."""
    total = np.sum([each.numbers for each in parts], axis=0).round(10)
    too_high = np.flatnonzero(total > measurement.bounds[1]).tolist()
    faults = {at: measurement.impossible(total[at]) for at in too_high}
    faults |= {at: why for each in parts for at, why in each.faults.items()}
    total[too_high] = np.nan
    return Values(total, faults, {at: n for each in parts for at, n in each.halved.items()})


def _converted(heading: str, measurement: Measurement, match: Match, halved: int) -> ReadColumn:
    stated, unit = match.heading, match.heading.unit
    offered = (each for each in measurement.notations if measurement.is_in(unit, each))
    notation = next(offered, None)
    text = stated.rest if notation is None else notation.text
    try:
        factor = measurement.factor_from(unit, stated.rest or heading)
    except InputError as error:
        return ReadColumn(heading, measurement.key, text, None, error.message)
    column = ReadColumn(heading, measurement.key, text, factor)
    if factor != 1:
        given = notation.message if notation else Message("text", text=text)
        ours = measurement.notations[0].message
        column = column.remarking(
            Message("column.converted", given=given, ours=ours, factor=factor)
        )
    if match.is_part:
        column = column.remarking(Message("column.summed"))
    return column.remarking(Message("column.halved", count=halved)) if halved else column
