"""Whether readings are absorbance, percent or fraction: by their labels, else by their shape."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.spectra.labels import (
    USABLE,
    Content,
    hinted_kind,
    label_kind,
    named_kind,
    stated_kind,
)
from data.spectra.scan import Origin, Quantity, Scan
from data.spectra.trace import Trace

MOST_PERCENT = 200
"""Readings that are mostly over this are raw counts."""

_OVER_RANGE = 10  # What a Cary writes for an absorbance that it cannot measure.


def kind_of(trace: Trace, file_name: str, place: str) -> tuple[Content | None, Origin]:
    """What the trace is labelled as. Anything but absorbance or transmittance is refused."""
    kind, origin = label_kind(trace.label), Origin.FILE
    # A bare "%" or "Intensity" leaves open what was measured.
    if kind in (None, Content.COUNTS) or (kind is Content.PERCENT and not named_kind(trace.label)):
        stated = stated_kind(trace.own) or stated_kind(trace.shared)
        hinted = (
            None if stated in USABLE else hinted_kind(trace.own + "\n" + trace.shared, file_name)
        )
        if kind is None and stated is None:
            kind, origin = hinted, Origin.INFERRED
        elif kind is None:
            kind = stated
        if kind in (Content.COUNTS, Content.PERCENT):
            foreign = {stated, hinted} & {Content.FLUORESCENCE, Content.REFLECTANCE}
            kind = min(filter(None, foreign), default=kind)
    if kind and kind not in USABLE:
        raise InputError("spectrum.other_content", source=place, content=kind)
    return kind, origin


def quantity_of(
    points: FloatArray, kind: Content | None, origin: Origin, place: str
) -> tuple[Quantity | None, Origin]:
    """The quantity, or None where the label and the numbers leave it open or contradict."""
    y = points[1]
    typical, high, most = np.sort(y)[[len(y) // 2, len(y) * 92 // 100, -1]]
    if typical > MOST_PERCENT or (kind is None and high > MOST_PERCENT):
        raise InputError("spectrum.other_content", source=place, content=Content.COUNTS)
    if kind is None:
        return _inferred(points), Origin.INFERRED
    if kind in (Content.ABSORBANCE, Content.MILLI_ABSORBANCE):
        quantity = Quantity.ABSORBANCE if typical <= _OVER_RANGE else None
    elif kind is Content.TRANSMITTANCE:
        quantity = Quantity.PERCENT if high > 1.5 else Quantity.FRACTION
    else:  # A spreadsheet shows 0.98 as 98 %, and exports either.
        quantity = (
            None if most < 1.1 and _inferred(points) is Quantity.FRACTION else Quantity.PERCENT
        )
    if origin is Origin.INFERRED and _inferred(points) not in (None, quantity):
        quantity = None
    return quantity, origin


def shared_quantity(scans: Iterable[Scan]) -> Quantity | None:
    """What over two thirds of a sheet's unlabelled spectra look like, of those that tell."""
    votes = Counter(
        s.quantity for s in scans if s.quantity and s.quantity_origin is Origin.INFERRED
    )
    return next((each for each, count in votes.items() if 3 * count > 2 * votes.total()), None)


def with_shared(scan: Scan, quantity: Quantity | None) -> Scan:
    """An unlabelled scan with its sheet's quantity, or with none if its size rules that out."""
    if scan.quantity_origin is not Origin.INFERRED or scan.quantity is quantity:
        return scan
    most = 0 if scan.points is None else scan.points[1].max()
    fits = {
        Quantity.ABSORBANCE: most <= _OVER_RANGE,
        Quantity.FRACTION: most <= 1.5,
        Quantity.PERCENT: most > 1.5,
    }
    return replace(scan, quantity=quantity if quantity and fits[quantity] else None)


def _inferred(points: FloatArray) -> Quantity | None:
    """Percent by its size, else the one reading in which the spectrum is shaped like a wine's."""
    if _OVER_RANGE <= points[1].max() <= 110 and points[1].max() != _OVER_RANGE:
        return Quantity.PERCENT
    readings = np.interp([420, 700], *points)
    fitting = []
    for quantity in Quantity:
        blue, red = quantity.transmittance(readings)
        if blue < red and 0.5 < red < 1.5:
            fitting.append(quantity)
    return fitting[0] if len(fitting) == 1 else None
