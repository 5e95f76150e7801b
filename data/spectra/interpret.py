"""From a trace to a scan: its range, quantity, path length, dilution and replicate group."""

import re

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError, Problem
from data.messages import Message
from data.spectra.colorimetry import STANDARD_PATH_MM, WAVELENGTHS
from data.spectra.dilution import named_dilution, stated_dilution
from data.spectra.labels import Content
from data.spectra.quantity import kind_of, quantity_of
from data.spectra.scan import Origin, Scan
from data.spectra.statements import (
    marked_group,
    named_path,
    says_simulated,
    stated,
    stated_paths,
    unexplained_paths,
)
from data.spectra.trace import WAVELENGTH_LABEL, WAVENUMBER_LABEL, Trace

NEEDED_NM = (400, 700)
JITTER_NM = 0.6
"""How far an instrument's first or last wavelength may miss the one that it was set to."""

_OTHER_UNIT = re.compile(rf"{WAVENUMBER_LABEL.pattern}|angstr|Å|microm|[µμ]m", re.IGNORECASE)
_OTHER_AXIS = re.compile(r"\bppm\b|m/z|\btime\b|\(s(ec)?\)|seconds|\bpixels?\b", re.IGNORECASE)
_X_UNITS = re.compile(
    r"^\W*x[ _-]?(?:units?|axis(?: mode)?|mode)\b(.*)|^#GR\n(.*)", re.I | re.MULTILINE
)


def interpret(trace: Trace, source: str, name: str, file_name: str) -> Scan:
    """The scan, or an `InputError` that names what is wrong with it."""
    if trace.fault:
        raise InputError(Problem(source, trace.fault).placed)
    _require_nanometres(trace, source)
    kind, origin = kind_of(trace, file_name, source)
    points, warnings = _visible(trace, source)
    if kind is Content.MILLI_ABSORBANCE:
        points[1] /= 1000
    quantity, origin = quantity_of(points, kind, origin, source)
    path_mm, path_origin, doubts = _path(trace, name, file_name)
    dilution, dilution_origin, clashes = _dilution(trace, name, file_name)
    group = stated("group", trace.own) or marked_group(name)
    return Scan(
        source,
        name,
        points,
        quantity=quantity,
        quantity_origin=origin,
        path_mm=path_mm,
        path_origin=path_origin,
        group=group or (name if stated("replicate", trace.own) else ""),
        style=stated("style", trace.own),
        warnings=(*warnings, *doubts, *clashes),
        dilution=dilution,
        dilution_origin=dilution_origin,
        simulated=says_simulated(f"{trace.own}\n{trace.shared}"),
    )


def _require_nanometres(trace: Trace, source: str) -> None:
    labels = [trace.x_label, *map("".join, _X_UNITS.findall(trace.shared))]
    for label in labels:
        other = _OTHER_UNIT.search(label)
        if not WAVELENGTH_LABEL.search(label):
            other = other or _OTHER_AXIS.search(label)
        if other and not re.search(r"\bnm\b|nanomet", label, re.IGNORECASE):
            raise InputError("spectrum.other_axis", source=source, unit=other[0])


def _visible(trace: Trace, source: str) -> tuple[FloatArray, list[Message]]:
    """The points that bear on 380-780 nm, ascending, and a warning if any cell there is bad."""
    known = np.isfinite(trace.x) & np.isfinite(trace.y)
    x, first = np.unique(trace.x[known], return_index=True)
    y = trace.y[known][first]
    if not len(x):
        raise InputError("spectrum.no_readings", source=source)
    if x[0] > NEEDED_NM[0] + JITTER_NM or x[-1] < NEEDED_NM[1] - JITTER_NM:
        raise InputError("spectrum.too_narrow", source=source, low=round(x[0]), high=round(x[-1]))
    if 3 * len(x) < 2.1 * known.sum():
        raise InputError("spectrum.mixed_scans", source=source)
    start = max(np.searchsorted(x, WAVELENGTHS[0], "right") - 1, 0)
    kept = slice(start, np.searchsorted(x, WAVELENGTHS[-1]) + 1)
    x, y = x[kept], y[kept]
    steps = np.diff(x.clip(*NEEDED_NM))
    if steps.max() > 20 and steps.max() > min(60, 2.5 * np.median(np.diff(x))):
        low, high = x[steps.argmax() :][:2]
        raise InputError("spectrum.gap", source=source, low=round(low), high=round(high))
    bad = np.flatnonzero(~known & (trace.x > x[0]) & (trace.x < x[-1]))
    warnings = [_filled_in(trace, int(bad[0]), len(bad) - 1)] if len(bad) else []
    if len(x) > len(WAVELENGTHS) + 2:  # Finer than is used, and a batch must fit in a request.
        grid = np.unique(WAVELENGTHS.clip(x[0], x[-1]))
        x, y = grid, np.interp(grid, x, y)
    return np.array([x, y]), warnings


def _filled_in(trace: Trace, first: int, more: int) -> Message:
    place = (
        Message("place.wavelength", nm=trace.x[first])
        if trace.rows is None
        else Message("place.wavelength_in_row", nm=trace.x[first], row=trace.rows[first])
    )
    if more:
        return Message("scan.several_filled_in", place=place, count=more)
    return Message("scan.filled_in", place=place)


def _dilution(trace: Trace, name: str, file_name: str) -> tuple[float, Origin, list[Message]]:
    """A name comes first, since an instrument writes a factor of 1 unless it is told otherwise."""
    in_name = named_dilution(name) or named_dilution(trace.name)
    try:
        in_file = stated_dilution(trace.own) or stated_dilution(trace.shared)
    except InputError as error:
        if not in_name:
            return 1, Origin.DEFAULT, [Message("scan.dilution_unused", cause=error.message)]
        in_file = None
    if in_name := in_name or (None if in_file else named_dilution(file_name)):
        clash = Message("scan.dilutions_differ", in_name=in_name, in_file=in_file)
        return in_name, Origin.NAME, [] if in_file in (None, in_name) else [clash]
    return (in_file, Origin.FILE, []) if in_file else (1, Origin.DEFAULT, [])


def _path(trace: Trace, name: str, file_name: str) -> tuple[float, Origin, list[Message]]:
    # A heading like "10mm Absorbance" says that the instrument has already converted.
    if converted := re.fullmatch(r"(10?) ?mm abs\w*", trace.label, re.IGNORECASE):
        return float(converted[1]), Origin.FILE, []
    paths = stated_paths(trace.own) or stated_paths(trace.shared)
    in_file = next(iter(paths)) if len(paths) == 1 else None
    if (
        in_name := named_path(name)
        or named_path(trace.name)
        or (not in_file and named_path(file_name))
    ):
        clash = Message("scan.paths_differ", in_name=in_name, in_file=in_file)
        return in_name, Origin.NAME, [] if in_file in (None, in_name) else [clash]
    if in_file:
        return in_file, Origin.FILE, []
    lengths = {} if paths else unexplained_paths(trace.own) or unexplained_paths(trace.shared)
    if len(lengths) == 1:
        ((mm, line),) = lengths.items()
        return mm, Origin.FILE, [Message("scan.path_from_line", mm=mm, line=line[:60])]
    doubts = [Message("scan.path_unclear")] if paths or lengths else []
    return STANDARD_PATH_MM, Origin.DEFAULT, doubts
