"""What a lab's file names say, by a pattern such as `{id}_{client}_{name}`.

A pattern is matched against a name without its extension, cuvette and replicate marker, and against
as many folders as it has slashes. `*` stands for a part that is of no use.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from data.arrays import objects
from data.details import DATE, NO_DETAILS, Details
from data.errors import InputError
from data.spectra.replicates import GroupNames, wine_key
from data.spectra.scans import Scans
from data.spectra.statements import file_stem, marked_group, without_path

_LONGEST = 120
_PART = re.compile(r"(\{[^{}]*\}|\*)")
_FIELDS = {"{id}": "sample_number", "{client}": "client", "{date}": "date", "{name}": "name"}
_EXTENSION = re.compile(r"\.[a-z]{2,5}$", re.IGNORECASE)
_USUAL = (
    *("{date}_{id}_{client}_{name}", "{id}_{date}_{client}_{name}", "{date}_{client}_{name}"),
    *("{id}_{client}_{name}", "{client}_{id}_{name}", "{date}_{id}_{name}"),
    *("{date}_{name}", "{id}_{name}"),
)
_PLAINLY_AN_ID = re.compile(r"[A-Za-z-]{0,4}\d[\d-]{2,}[A-Za-z]?")


class Named(NamedTuple):
    """What one file's name says. `name` takes the place of the `stems` that the file gave."""

    details: Details = NO_DETAILS
    name: str = ""
    stems: tuple[str, ...] = ()

    def name_for(self, wine: str) -> str:
        """A wine that was named after the file gets the pattern's name."""
        return self.name if self.name and wine in self.stems else wine


@dataclass(frozen=True)
class Pattern:
    """`{name}` may hold anything. Another part ends at the separator beside it."""

    text: str
    expression: re.Pattern[str]

    @classmethod
    def parse(cls, typed: str) -> Self:
        """A pattern, or an `InputError` that says how to write one."""
        text = typed.strip()
        pieces = _PART.split(_bare(_EXTENSION.sub("", text.replace("\\", "/"))))
        between, parts = pieces[::2], [part.casefold() for part in pieces[1::2]]
        fields = [part for part in parts if part != "*"]
        is_known = set(fields) <= _FIELDS.keys() and not {"{", "}"} & set("".join(between))
        if len(text) > _LONGEST or not fields or not is_known:
            raise InputError("pattern.unknown", fields=list(_FIELDS))
        if len(set(fields)) < len(fields) or not all(between[1:-1]):
            raise InputError("pattern.unclear")
        source = re.escape(between[0])
        for at, part in enumerate(parts):
            source += _expression(part, *between[at : at + 2]) + re.escape(between[at + 1])
        return cls(text, re.compile(rf"(?:.*/)?{source}", re.IGNORECASE))

    def read(self, file_name: str, rows: int = 1) -> Named:
        """Nothing, if the name does not fit. Several rows share only a client and a date."""
        stem = file_stem(file_name)
        match = self.expression.fullmatch(_bare(stem))
        found = {key: value.strip() for key, value in match.groupdict().items()} if match else {}
        if not found or not any(map(str.isdigit, found.get("sample_number", "0"))):
            return Named()
        name = found.pop("name", "")
        if rows > 1:
            return Named(Details(**found)._replace(sample_number=""))
        return Named(Details(**found), name, (stem, marked_group(stem) or stem))

    def applied(self, files: Iterable[tuple[str, Scans]]) -> Scans:
        """All the scans of these files. What a file itself states comes before its name."""
        parts, taken = [Scans.of([])], GroupNames()
        renamed: dict[tuple[str, str], str] = {}
        for file_name, scans in files:
            named = self.read(file_name, len(scans) + len(scans.problems))
            details = objects(each.over(named.details) for each in scans.details)
            names, groups = scans.names.copy(), scans.groups.copy()
            for at, (group, own) in enumerate(zip(scans.groups, details, strict=True)):
                if not group:
                    names[at] = named.name_for(names[at])
                    continue
                # Two wines stay two, even where the pattern leaves them one name.
                if (key := wine_key(group, own.client)) not in renamed:
                    renamed[key] = taken.claim(named.name_for(group), own.client)
                groups[at] = renamed[key]
            refused = tuple(
                replace(p, details=p.details.over(named.details)) for p in scans.problems
            )
            parts.append(
                replace(scans, names=names, groups=groups, details=details, problems=refused)
            )
        return Scans.joined(parts)


def suggested(file_names: Sequence[str]) -> Pattern | None:
    """A usual pattern that most of these names plainly share."""
    for text in (usual.replace("_", mark) for usual in _USUAL for mark in ("_", " - ")):
        pattern = Pattern.parse(text)
        found = [each for each in map(pattern.read, file_names) if _is_plain(each)]
        clients = {each.details.client for each in found}
        wines = {each.stems[-1] for each in found}
        # A part that differs in every name is more likely to belong to the wine's.
        if len(found) > len(file_names) / 2 and len(clients) < len(wines):
            return pattern
    return None


def _is_plain(named: Named) -> bool:
    number, client = named.details.sample_number, named.details.client
    is_number = not number or _PLAINLY_AN_ID.fullmatch(number) is not None
    return is_number and all(any(map(str.isalpha, each)) for each in (named.name, client or "x"))


def _bare(stem: str) -> str:
    return without_path(marked_group(stem) or stem)


def _expression(part: str, before: str, after: str) -> str:
    if part == "{name}" or (part == "*" and not after):
        body = "[^/]+"
    elif part == "{date}":
        body = rf"{DATE.pattern}|(?:20)?\d\d[01]\d[0-3]\d"
    else:
        body = f"(?:(?!{re.escape(after or before or '/')})[^/])+"
    return f"(?:{body})" if part == "*" else f"(?P<{_FIELDS[part]}>{body})"
