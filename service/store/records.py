"""What the store lists. Each field is the column of its name."""

from dataclasses import dataclass
from datetime import UTC, datetime

from data.messages import Coded, Message, say


@dataclass(frozen=True)
class Dated:
    """Anything with a time, in seconds since 1970."""

    at: float

    @property
    def when(self) -> str:
        """The time in words, in one zone on every machine."""
        moment = datetime.fromtimestamp(self.at, UTC)
        return say("format.moment", day=moment.date(), time=f"{moment:%H:%M}")


@dataclass(frozen=True)
class Event(Dated):
    """One line of the history."""

    id: str
    who: str
    what: Message


@dataclass(frozen=True)
class StoredTable(Dated):
    """A lab's upload, to be added to the built-in wines (`with_builtin`) or to replace them."""

    id: str
    name: str
    size: int
    with_builtin: bool


@dataclass(frozen=True)
class Version(Dated):
    """A retrained or imported model. Visitors see its wines only if it is `public`."""

    name: str
    source: Message
    who: str
    public: bool


class JobState(Coded):
    """Where a job stands."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


OPEN = (JobState.QUEUED, JobState.RUNNING)


@dataclass(frozen=True)
class Job(Dated):
    """One training. `step` is the work in hand, or how it ended; `version` is what it made."""

    id: str
    family: str
    source: Message
    who: str
    state: str
    share: float
    step: Message
    log: Message
    version: str | None
