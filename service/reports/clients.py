"""Keeping one client's report free of the others."""

import re
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from data.details import Details
from data.errors import Problem
from data.messages import Message, say
from data.spectra.replicates import group_key
from service.reports import chunks_of

MOST_CLIENTS = 500

_SHORTEST_CLIENT = 3
_NAME_BYTES = 100


def client_key(details: Details) -> str:
    """Spellings that differ only in case are one client, as they are for replicates."""
    return group_key(details.client)


def clients_of(details: Iterable[Details]) -> dict[str, str]:
    """Each client's first spelling by its key, in order. No client, if any has none, is last."""
    found: dict[str, str] = {}
    for each in dict.fromkeys(details):
        found.setdefault(client_key(each), each.client)
    return dict(sorted(found.items(), key=lambda client: not client[0]))


class Discretion:
    """What a report must not name: these samples and files, and whatever bears these clients.

    A message takes names as parameters, so this holds for any message, whoever words it.
    """

    def __init__(self, names: Iterable[str], others: Iterable[str], own: Iterable[str]) -> None:
        self._names, self._own = set(names) - {""}, list(filter(None, map(_letters, own)))
        self._others = [each for each in map(_letters, others) if len(each) >= _SHORTEST_CLIENT]

    def text(self, name: str) -> str:
        """The name, or words in its place."""
        letters = _letters(name)
        # "Ott" must not hide the files of "Otto", nor the other way round.
        borne = (each for each in self._others if each in letters)
        is_theirs = any(not any(each in o and o in letters for o in self._own) for each in borne)
        return say("report.withheld") if is_theirs or name in self._names else name

    def message(self, message: Message) -> Message:
        """The message, without such names."""
        parameters = {name: self._value(each) for name, each in message.parameters.items()}
        return Message(message.code, **parameters)

    def refusal(self, problem: Problem) -> str:
        """A refused row does not name its file, which may hold other clients' rows too."""
        if problem.row is None and not problem.name:
            message = self.message(problem.message)
            return str(replace(problem, source=self.text(problem.source), message=message))
        message = Discretion([problem.source], (), ()).message(self.message(problem.message))
        place = problem.name or say("report.row", number=problem.row)
        return say("problem.placed", place=place, first=message)

    def _value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        if isinstance(value, Message):
            return self.message(value)
        return self.text(value) if isinstance(value, str) else value


def file_name(number: str, client: str) -> str:
    """A name that every system can unpack, whatever was typed."""
    return f"{_plain(number)}_{_plain(client or say('report.no_client'))}".strip("_") + ".pdf"


def zipped(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """An archive in chunks, with one file in memory at a time."""
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in files:
                archive.writestr(name, content)
        yield from chunks_of(file)


def _letters(text: str) -> str:
    """`Client B` is in `27-0003_ClientB_Dornfelder.csv`."""
    return re.sub(r"[\W_]+", "", group_key(text))


def _plain(text: str) -> str:
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join("".join(kept).split()).encode()[:_NAME_BYTES].decode(errors="ignore")
