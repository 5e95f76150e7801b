"""Many names in one sentence."""

from collections.abc import Sequence

from data.messages.message import Message

MOST_NAMED = 6


def some_of(names: Sequence[str], count: int = 0) -> Message:
    """The first few names, and how many more there are of `count`, or of those given."""
    shown = names[:MOST_NAMED]
    if more := max(count, len(names)) - len(shown):
        return Message("names.and_more", names=shown, more=more)
    return Message("names.all", names=shown)
