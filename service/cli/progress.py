"""How a command shows long work."""

import contextlib
import sys
import time
from collections.abc import Iterator

from data.messages import Message
from models.family import Progress

_LINE_SECONDS = 2


@contextlib.contextmanager
def shown_progress(first_step: Message) -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere a line now and then. Both start at once."""
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    times = progress.TaskProgressColumn(), progress.TimeElapsedColumn()
    console, due = Console(stderr=True), 0.0
    with progress.Progress(
        *columns, *times, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)

        def show(share: float, step: Message) -> None:
            nonlocal due
            bar.update(task, completed=share, description=str(step))
            if not console.is_terminal and time.monotonic() >= due:
                print(f"{100 * share:3.0f} %  {step}", file=sys.stderr, flush=True)
                due = time.monotonic() + _LINE_SECONDS

        show(0, first_step)
        yield show
