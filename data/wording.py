"""Putting messages together, and wording whole columns of them."""

from collections.abc import Iterable, Sequence
from functools import cache

from data.arrays import IntArray, ObjectArray, objects
from data.messages import Message

NUMBER = "\0"


def both(first: Message, second: Message) -> Message:
    """One sentence after another."""
    return Message("both", first=first, second=second)


def leading_code(message: Message) -> str:
    """The code by which a program tells errors apart: that of the first cause."""
    first = message.parameters.get("first")
    return leading_code(first) if isinstance(first, Message) else message.code


def numbered(words: str, numbers: Iterable[int]) -> list[str]:
    """The words with each number in the place of `NUMBER`, for the price of wording them once."""
    before, _, after = words.rpartition(NUMBER)
    return [f"{before}{number}{after}" for number in numbers]


def chosen(options: Iterable[object], choices: IntArray) -> ObjectArray:
    """The words of the option that each row has chosen. −1 chooses none."""
    return objects([*map(str, options), None])[choices]


def worded(rows: Iterable[Sequence[Message]]) -> list[list[str]]:
    """The words of each row's messages. Most rows share theirs with others."""
    word = cache(str)
    return [list(map(word, messages)) if messages else [] for messages in rows]
