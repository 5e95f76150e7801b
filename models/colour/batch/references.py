"""What a whole batch is held against: its blanks, its controls and the wine that is its target."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from data.arrays import BoolArray, objects
from data.errors import InputError
from data.lab import Lab, delta_e76, parse_colour
from data.measurements import Measurement
from data.messages import Message
from data.messages.names import some_of
from data.spectra.blanks import Blanks, is_colourless
from data.spectra.replicates import averaged, group_key, grouped, wine_key
from data.spectra.roles import Role, hinting_at_roles, named_role
from data.spectra.scan import Origin, Scan
from data.spectra.scans import Scans

TOLERANCE = Measurement("control_tolerance", "ΔE*ab", low=0.01, high=50)
USUAL_TOLERANCE = 1.0


class Standard(NamedTuple):
    """The colour that a control should have, and the ΔE*ab by which it may miss it."""

    colour: Lab
    tolerance: float = USUAL_TOLERANCE

    def distance(self, colour: Lab) -> float:
        """ΔE*ab in hundredths, as it is shown and judged. NaN without a colour."""
        return round(float(delta_e76(colour, self.colour)), 2)

    def admits(self, colour: Lab) -> bool:
        """Whether a control of this colour passes."""
        return self.distance(colour) <= self.tolerance

    def finding(self, colour: Lab) -> Message:
        """The outcome in words. It names no scan, since every client reads it."""
        distance, target = self.distance(colour), self.colour.text
        if distance != distance:
            return Message("control.no_colour")
        if self.admits(colour):
            return Message("control.passed", distance=distance, target=target, most=self.tolerance)
        return Message("control.failed", distance=distance, target=target, most=self.tolerance)


def parse_standard(colour: Sequence[str], tolerance: str = "") -> Standard | None:
    """From what was typed, or None if nothing was."""
    if not any(each.strip() for each in (*colour, tolerance)):
        return None
    most = TOLERANCE.parse(tolerance) if tolerance.strip() else USUAL_TOLERANCE
    return Standard(parse_colour(colour), most)


def parse_roles(entries: Iterable[str]) -> dict[str, Role]:
    """From entries like `Tank 4=control`."""
    roles = {}
    for entry in filter(str.strip, entries):
        name, _, role = entry.rpartition("=")
        if not name or (role := role.strip().casefold()) not in list(Role):
            raise InputError("check.bad_role", text=entry[:60])
        roles[name] = Role(role)
    return roles


class Target(NamedTuple):
    """The wine that the others are compared with."""

    name: str
    client: str
    colour: Lab

    def note(self, client: str) -> Message:
        """For a wine of this client, who must not learn of another's."""
        if group_key(client) == group_key(self.client):
            return Message("note.target", name=self.name)
        return Message("note.target_unnamed")


@dataclass(frozen=True, eq=False)
class References:
    """`controls` holds each one's colour. `unconfirmed` counts the blanks only suggested."""

    blanks: Blanks = field(default_factory=Blanks)
    unconfirmed: int = 0
    controls: Sequence[Lab] = ()
    standard: Standard | None = None
    target: Target | None = None

    @classmethod
    def among(cls, scans: Scans, standard: Standard | None, target: Sequence[Scan] = ()) -> Self:
        """From scans that have their roles. `target` holds the scans of that wine."""
        if (is_sample := scans.is_sample).all() and not target:
            return cls(standard=standard)
        others = list(scans.take(~is_sample))
        suggested = [each for each in others if each.role is Role.BLANK]
        blanks = Blanks([each for each in suggested if each.role_origin is Origin.USER])
        controls = grouped([each for each in others if each.role is Role.CONTROL])
        colours = [_colour(each, blanks) for each in controls]
        found = cls(blanks, len(suggested) - len(blanks.scans), colours, standard)
        if not target or np.isnan(colour := _colour(target, blanks)).any():
            return found
        name = target[0].wine_name
        return replace(found, target=Target(name, target[0].details.client, colour))

    @property
    def failures(self) -> list[Message]:
        """The finding on each control that is out of tolerance."""
        if not (standard := self.standard):
            return []
        return [standard.finding(each) for each in self.controls if not standard.admits(each)]

    def corrected(self, scans: Scans) -> Scans:
        """The scans, each with the blank that is to be taken from it."""
        if not self.blanks.scans:
            return scans
        rows = np.flatnonzero(scans.has_readings & (scans.roles != Role.BLANK))
        blanks = scans.blanks.copy()
        blanks[rows] = objects(map(self.blanks.for_scan, scans.take(rows)))
        return replace(scans, blanks=blanks)


def with_roles(scans: Scans, chosen: Mapping[str, Role] | None = None) -> Scans:
    """The roles that were `chosen` by name, and else those that the names in files suggest."""
    if not (chosen or any(scans.sources)):
        return scans
    hinted = hinting_at_roles(names := scans.wine_names)
    if not (hinted or chosen):
        return scans
    roles, origins = scans.roles.copy(), scans.role_origins.copy()
    for at in hinted:
        role, is_plain = named_role(names[at])
        if role is Role.SAMPLE or origins[at] is not Origin.DEFAULT:
            continue
        if is_plain or all(map(is_colourless, scans.take(_of_one_wine(scans, at)))):
            roles[at], origins[at] = role, Origin.NAME
    for name, role in (chosen or {}).items():
        rows = named_rows(scans, name)
        roles[rows], origins[rows] = objects([role]), objects([Origin.USER])
    return replace(scans, roles=roles, role_origins=origins)


def named_rows(scans: Scans, name: str) -> BoolArray:
    """The scans of the wines with this name or sample number, or else from this file."""
    key, numbers = group_key(name.strip()), [each.sample_number for each in scans.details]
    for column in (scans.wine_names, numbers, scans.names, scans.sources):
        if key and (rows := np.array([group_key(each) == key for each in column], bool)).any():
            for at in np.flatnonzero(rows & scans.groups.astype(bool)).tolist():
                rows |= _of_one_wine(scans, at)
            return rows
    if refusals := [each for each in scans.problems if group_key(each.source) == key]:
        raise InputError(refusals[0].placed)
    raise InputError("check.no_such_scan", name=name[:120], names=some_of(list(scans.wine_names)))


def one_wine(scans: Scans, name: str) -> list[Scan]:
    """The scans of the only wine that goes by this name."""
    wines = grouped(list(scans.take(named_rows(scans, name))))
    if len(wines) > 1:
        raise InputError("check.several_named", name=name[:120], count=len(wines))
    return wines[0]


def _of_one_wine(scans: Scans, at: int) -> BoolArray:
    rows = np.arange(len(scans)) == at
    if scans.groups[at]:
        key = wine_key(scans.groups[at], scans.details[at].client)
        for row in np.flatnonzero(scans.groups.astype(bool)).tolist():
            rows[row] = wine_key(scans.groups[row], scans.details[row].client) == key
    return rows


def _colour(scans: Sequence[Scan], blanks: Blanks) -> Lab:
    known = [replace(s, blank=blanks.for_scan(s)) for s in scans if not s.needs_quantity]
    return Lab(*(averaged(known)[1].tolist() if known else [np.nan] * 3))
