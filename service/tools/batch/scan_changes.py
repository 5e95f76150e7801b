"""What was removed from a batch of scans, or corrected in it, for its reports to state."""

import re
from collections.abc import Iterator, Sequence

from data.details import HEADINGS, OF_A_SAMPLE
from data.messages import Message
from data.spectra.replicates import group_key
from data.spectra.roles import Role
from data.spectra.scan import Scan
from service.reports.options import Change
from service.tools.batch.document import Row
from service.tools.batch.scan_edits import PATH_MM
from service.tools.batch.scan_references import plain_role

Removed = tuple[Row, Row | None]
"""A removed scan, and one that is left of its wine."""


def removal(removed: Row, left: Row | None) -> Change:
    """A replicate goes by its wine's client, which may have been typed after it was removed.

    A wine without a client may be anyone's, so it is not named. A blank or a control is everyone's.
    """
    if (role := plain_role(left or removed)) is not Role.SAMPLE:
        is_blank = role is Role.BLANK
        return Change(
            None, Message("change.blank_removed") if is_blank else Message("change.control_removed")
        )
    if left:
        return Change(left.details(), Message("change.scan_removed", wine=left.wine_name))
    if not removed.client:
        return Change(removed.details(), Message("change.removed"))
    return Change(removed.details(), Message("change.wine_removed", wine=removed.wine_name))


def corrections(scans: Sequence[tuple[Row, Scan, Scan]]) -> list[Change]:
    """Of one wine's edited scans: each with its row, as it was read, and as it is now."""
    first = scans[0][0]
    said = dict.fromkeys(each for scan in scans for each in _of_scan(*scan))
    wine = first.wine_name
    return [Change(first.details(), Message("change.of", wine=wine, change=each)) for each in said]


def _of_scan(row: Row, read: Scan, now: Scan) -> Iterator[Message]:
    if now.path_origin is not read.path_origin:
        if PATH_MM in row.unstated:
            yield Message("change.path_set", now=now.path_mm)
        elif now.path_mm != read.path_mm:
            yield Message("change.path", was=read.path_mm, now=now.path_mm)
    if now.quantity is not read.quantity:
        yield Message("change.quantity", now=now.quantity)
    if now.dilution != read.dilution:
        yield Message("change.dilution", was=read.dilution, now=now.dilution)
    before, after = row.but(facts={}).details(), row.details()
    if before.client and group_key(before.client) != group_key(after.client):
        yield Message("change.client")  # What else it was read as belongs to the other client.
        return
    for field in OF_A_SAMPLE:
        was, typed = getattr(before, field), getattr(after, field)
        if was and group_key(was) != group_key(typed):
            yield Message("change.detail", name=HEADINGS[field], was=was)
    usual = row.usual_group or row.usual_name if row.group else row.usual_name
    if not _is_tidied(usual, row.wine_name):
        yield Message("change.name", was=usual)


def _is_tidied(was: str, now: str) -> bool:
    """A new name matters unless it only respells, shortens or lengthens the old one."""
    short, long = sorted((re.findall(r"[^\W\d_]+|\d+", group_key(n)) for n in (was, now)), key=len)
    return set(short) <= set(long)
