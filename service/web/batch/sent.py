"""Scans on their way to and from the browser. Anyone can send anything, so all is checked."""

import base64
from collections.abc import Sequence
from typing import Annotated, Any, Self, TypeVar

import numpy as np
from pydantic import BaseModel, Field, StringConstraints, ValidationError

from data.arrays import FloatArray
from data.errors import InputError, Problem
from data.lab import LAB, Lab
from data.limits import BATCH_SIZE
from data.messages import Message
from data.spectra.scan import PATH, Origin, Quantity, Scan
from data.spectra.statements import tidy
from data.spectra.trace import TooManySpectraError
from service.tools.replies import Schema

Text = Annotated[str, StringConstraints(max_length=1000)]
S = TypeVar("S", bound=BaseModel)

_DAMAGED = "The page sent something that cannot be read. Load it again."


class SentScan(Schema):
    """A `Scan`, with its points as base64 of 32-bit floats and its path perhaps as typed."""

    source: Text
    name: Text
    points: Annotated[str, StringConstraints(max_length=4400)] | None
    colour: tuple[float, float, float] | None
    quantity: Quantity | None
    quantity_origin: Origin
    path_mm: float | Text
    path_origin: Origin
    group: Text
    warnings: Annotated[tuple[Text, ...], Field(max_length=5)]
    simulated: bool

    @classmethod
    def of(cls, scan: Scan) -> Self:
        """A scan for the browser."""
        packed = (
            None if scan.points is None else base64.b64encode(scan.points.astype("<f4").tobytes())
        )
        texts = {key: getattr(scan, key)[-1000:] for key in ("source", "name", "group")}
        return cls.model_validate(
            vars(scan) | texts | {"points": packed, "warnings": tuple(map(str, scan.warnings))}
        )

    def scan(self) -> Scan:
        """The scan, with the technician's edits."""
        if not (name := tidy(self.name)):
            raise InputError("A sample needs a name.")
        known: dict[str, Any] = vars(self) | {"name": name, "group": tidy(self.group)}
        known["path_mm"] = PATH.parse(str(self.path_mm).casefold().removesuffix("mm"))
        if self.colour:
            colour = Lab(*(axis.parse(v) for axis, v in zip(LAB, self.colour, strict=True)))
            known.update(colour=colour, points=None, quantity=None)
        else:
            known.update(points=_unpacked(self.points or ""))
        return Scan(**known)


class SentWines(Schema):
    """The scans of each of some wines, and the files that were refused."""

    wines: Annotated[
        list[Annotated[list[SentScan], Field(min_length=1)]], Field(max_length=BATCH_SIZE)
    ]
    problems: Annotated[tuple[tuple[Text, Text], ...], Field(max_length=10 * BATCH_SIZE)] = ()

    def groups(self) -> list[list[Scan]]:
        """Each wine's scans."""
        if sum(map(len, self.wines)) > BATCH_SIZE:
            raise TooManySpectraError
        return [[each.scan() for each in wine] for wine in self.wines]

    def refused(self) -> list[Problem]:
        """The refused files."""
        return [Problem(place, Message("text", text=why)) for place, why in self.problems]


def received(shape: type[S], data: object) -> S:
    """What the browser sent, as JSON or already parsed, if it has this shape."""
    try:
        return (
            shape.model_validate_json(data)
            if isinstance(data, bytes)
            else shape.model_validate(data)
        )
    except ValidationError:
        raise InputError(_DAMAGED) from None


def for_browser(scans: Sequence[Scan], problems: Sequence[Problem]) -> dict[str, object]:
    """What was read from some files."""
    if len(scans) > BATCH_SIZE:
        raise InputError(
            f"The limit is {BATCH_SIZE:,} samples on this page. Send them in parts, or use the "
            "command `vinoscope check`, which takes longer tables."
        )
    refused = [(each.place[-1000:], str(each.message)[-1000:]) for each in problems[:BATCH_SIZE]]
    return {"scans": [SentScan.of(scan).model_dump() for scan in scans], "problems": refused}


def _unpacked(text: str) -> FloatArray:
    try:
        points = np.frombuffer(base64.b64decode(text), "<f4").reshape(2, -1)
    except ValueError:
        raise InputError(_DAMAGED) from None
    if points.shape[1] < 2 or not np.isfinite(points).all() or (np.diff(points[0]) < 0).any():
        raise InputError(_DAMAGED)
    return points.astype(float)
