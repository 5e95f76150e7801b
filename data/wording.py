"""Putting messages together, and wording whole columns of them."""

from collections.abc import Iterable, Sequence

from data.arrays import IntArray, ObjectArray, repeated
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


def chosen(options: Sequence[object], choices: IntArray) -> ObjectArray:
    """The words of the option that each row has chosen. −1 chooses none."""
    words = repeated(None, len(options) + 1)
    for at in set(choices.ravel().tolist()) - {-1}:
        words[at] = str(options[at])
    return words[choices]


def worded(rows: Iterable[Sequence[Message]]) -> list[Sequence[str]]:
    """The words of each row's messages. Most rows share theirs with others."""
    words: dict[Message, str] = {}
    return [
        [words.get(each) or words.setdefault(each, str(each)) for each in messages]
        if messages
        else ()
        for messages in rows
    ]
