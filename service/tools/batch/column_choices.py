"""What was read from a table's columns, for the page to show, and what else each could be."""

from collections.abc import Iterator, Sequence

from data.details import HEADINGS
from data.measurements import Measurement
from data.messages import Message, say
from data.tables.columns import ReadColumn
from data.tables.headers import IGNORE
from service.tools.held import digest
from service.tools.result import Record

_TEXTS = {"name": Message("taken.name"), **HEADINGS}


def header_digest(columns: Sequence[ReadColumn]) -> str:
    """What a browser remembers a table's mapping by."""
    return digest([column.heading for column in columns])


def described_columns(
    columns: Sequence[ReadColumn], measurements: Sequence[Measurement], texts: dict[str, Message]
) -> Record:
    """Each column with its `choice` among the `choices`, which are what a mapping may name.

    `texts` are the tool's own columns of text. A column whose unit is in doubt has no choice yet.
    """
    choices = {IGNORE: say("taken.ignored")} | dict(_notations(measurements))
    choices |= {key: str(label) for key, label in (_TEXTS | texts).items()}
    by_key, rows = {each.key: each for each in measurements}, []
    for column in columns:
        choice = _choice(column.key, column.unit) if column.key else IGNORE
        if column.factor is None:
            choice = ""
        elif choice not in choices:
            label = by_key[column.key].name if column.key in by_key else column.heading
            choices[choice] = _label(label, Message("text", text=column.unit))
        remark = str(column.remark or "")
        rows.append({"heading": column.heading, "choice": choice, "remark": remark})
    return {"columns": rows, "choices": list(choices.items())}


def _notations(measurements: Sequence[Measurement]) -> Iterator[tuple[str, str]]:
    for each in measurements:
        for notation in each.notations:
            yield _choice(each.key, notation.text), _label(each.name, notation.message)


def _choice(key: str, unit: str) -> str:
    return f"{key} ({unit})" if unit else key


def _label(name: str, unit: Message) -> str:
    return say("taken.in_unit", name=name, unit=unit) if str(unit) else name
