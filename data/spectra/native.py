"""Instruments' binary files and JCAMP-DX, which openreadout decodes."""

import re
from collections.abc import Iterator
from typing import Any

from data.errors import InputError
from data.limits import BATCH_SIZE
from data.spectra.trace import TooManySpectraError, Trace, finite
from data.tables.delimited import MOST_CELLS
from data.uploads import Upload

EXTENSIONS = (".jws", ".spc", ".bsw", ".dsw", ".csw", ".sp")

_FORMATS = {
    "jasco-jws",
    "shimadzu-uvprobe",
    "galactic-spc",
    "agilent-cary",
    "perkinelmer-sp",
    "jcamp-dx",
}
_JCAMP = re.compile(r"^\s*##\s*(JCAMP|XYDATA|XYPOINTS)", re.IGNORECASE | re.MULTILINE)
_DECIMAL_COMMAS = re.compile(r"^##(FIRST|LAST|DELTA|M..)?[XY](FACTOR)?= *-?\d+,\d", re.MULTILINE)
_POINT_COUNT = re.compile(r"^##NPOINTS= *(\d{1,9})", re.IGNORECASE | re.MULTILINE)


def is_jcamp(text: str) -> bool:
    """Whether the text is JCAMP-DX."""
    return "##" in text[:4000] and _JCAMP.search(text[:4000]) is not None


def jcamp_traces(name: str, text: str) -> list[Trace]:
    """The spectra of a JCAMP-DX file, if each has as many points as it declares.

    openreadout takes a decimal comma for a separator, and would misread such a file in silence.
    """
    text = "\n".join(text.splitlines())
    if _DECIMAL_COMMAS.search(text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    declared = set(map(int, _POINT_COUNT.findall(text)))
    header = "\n".join(re.findall(r"^##\$?(.{1,200})", text, re.MULTILINE)[:100])
    traces = native_traces(Upload(name, text.encode()), header)
    if declared and (not traces or any(len(trace.y) not in declared for trace in traces)):
        raise InputError("spectrum.points_missing", source=name, count=min(declared))
    return traces


def native_traces(upload: Upload, shared: str = "") -> list[Trace]:
    """Every spectrum in the file."""
    import openreadout

    try:
        with openreadout.File(upload.content, name=upload.name) as file:
            if file.format not in _FORMATS:
                raise InputError("spectrum.not_uv_vis", source=upload.name)
            if sum(each["sweep_count"] for each in file.traces) > BATCH_SIZE:
                raise TooManySpectraError
            if sum(each["sweep_count"] * each["sample_count"] for each in file.traces) > MOST_CELLS:
                raise InputError("spectrum.too_many_readings", source=upload.name, limit=MOST_CELLS)
            return [trace for each in file.traces for trace in _sweeps(file, each, shared)]
    except openreadout.OpenReadoutError:
        raise InputError("spectrum.damaged", source=upload.name) from None


def _sweeps(file: Any, info: dict[str, Any], shared: str) -> Iterator[Trace]:
    extra, x = info.get("extra", {}), file.trace_axis(info["index"])
    axis = extra.get("axis") or {}
    channel = next((c for c in info["channels"] if c["index"] != axis.get("channel")), None)
    if x is None or channel is None:
        return
    label = " ".join(filter(None, [channel["name"], channel.get("unit")])).replace("_", " ")
    name = str(extra.get("title") or extra.get("sample_name") or info.get("name") or "")
    x_label = f"{axis.get('quantity', '')} ({axis.get('unit', '')})"
    own = f"Data type: {extra.get('data_type', '')}\nY mode: {extra.get('y_mode', '')}"
    for sweep in range(info["sweep_count"]):
        y = file.read_trace(info["index"], sweep, channel=channel["index"])
        if len(y) == len(x):
            numbered = f"{name} #{sweep + 1}" if info["sweep_count"] > 1 else name
            yield Trace(x, finite(y), numbered, label, x_label, own, shared)
