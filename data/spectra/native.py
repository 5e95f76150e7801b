"""Instruments' binary files and JCAMP-DX, which openreadout decodes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import Message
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
_POINT_COUNT = re.compile(r"^NPOINTS=(\d{1,9})", re.IGNORECASE | re.MULTILINE)
_BARE_PATH = re.compile(r"^PATH[ _-]?LENGTH=[\d.,]+$", re.IGNORECASE | re.MULTILINE)
_BLOCK = re.compile(r"block (\d+)")


def is_jcamp(text: str) -> bool:
    """Whether the text is JCAMP-DX."""
    return "##" in text[:4000] and _JCAMP.search(text[:4000]) is not None


def jcamp_traces(name: str, text: str) -> list[Trace]:
    """The spectra of a JCAMP-DX file.

    openreadout takes a decimal comma for a separator, and would misread such a file in silence.
    """
    text = "\n".join(text.splitlines())
    if _DECIMAL_COMMAS.search(text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return native_traces(Upload(name, text.encode()))


def native_traces(upload: Upload) -> list[Trace]:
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
            if file.format == "jcamp-dx":
                return list(_blocks(file))
            return [trace for each in file.traces for trace in _sweeps(file, each)]
    except openreadout.OpenReadoutError:
        raise InputError("spectrum.damaged", source=upload.name) from None


def _blocks(file: Any) -> Iterator[Trace]:
    """Each with its own block's labels, those of the block around it, and what its checks say."""
    blocks = file.vendor["blocks"]
    labels = {block["index"]: _labels(block["records"]) for block in blocks}
    findings = (each for each in file.check()["findings"] if each["code"] == "y_check")
    failed = {int(block[1]) for each in findings if (block := _BLOCK.match(each["message"]))}
    for info in file.traces:
        index = info["extra"]["block"]
        own, shared = labels[index], labels.get(blocks[index]["parent"], "")
        declared = _POINT_COUNT.search(own)
        for trace in list(_sweeps(file, info)) or [Trace(np.empty(0), np.empty(0), info["name"])]:
            fault = Message("spectrum.check_fails") if index in failed else None
            if declared and int(declared[1]) != len(trace.y):
                fault = Message("spectrum.points_missing", count=int(declared[1]))
            yield replace(trace, own=f"{trace.own}\n{own}", shared=shared, fault=fault)


def _labels(records: list[list[str]]) -> str:
    """A line for each. The standard gives a path length in cm."""
    lines = (f"{key.lstrip('$')}={value.strip()}"[:200] for key, value in records[:100])
    return _BARE_PATH.sub(r"\g<0> cm", "\n".join(lines))


def _sweeps(file: Any, info: dict[str, Any]) -> Iterator[Trace]:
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
            yield Trace(x, finite(y), numbered, label, x_label, own)
