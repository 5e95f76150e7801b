"""Timing, and a figure beside its baseline and budget."""

import statistics
import timeit
from collections.abc import Callable
from dataclasses import dataclass

LINEAR = 11
"""Ten times the input may take ten times as long, and a tenth more for the noise of timing."""


@dataclass(frozen=True)
class Result:
    """One line of the report. `met` is None where there is no budget."""

    work: str
    ours: str
    baseline: str = ""
    ratio: str = ""
    budget: str = ""
    met: bool | None = None


def seconds(work: Callable[[], object], repeats: int = 5, calls: int = 1) -> float:
    """The median time of one call, after one to warm up."""
    work()
    return statistics.median(timeit.repeat(work, repeat=repeats, number=calls)) / calls


def faster(work: str, ours: float, baseline: float, at_least: float) -> Result:
    """A time that must beat its baseline by a factor."""
    gain = baseline / ours
    times = duration(ours), duration(baseline)
    return Result(work, *times, f"{gain:.1f}× faster", f"≥ {at_least:g}×", gain >= at_least)


def within(work: str, ours: float, baseline: float, at_most: float) -> Result:
    """A time that may be some multiple of its baseline."""
    cost = ours / baseline
    times = duration(ours), duration(baseline)
    return Result(work, *times, f"{cost:.1f}×", f"≤ {at_most:g}×", cost <= at_most)


def under(work: str, amount: float, limit: float, unit: str) -> Result:
    """A size with a limit."""
    return Result(work, f"{amount:,.1f} {unit}", budget=f"≤ {limit:g} {unit}", met=amount <= limit)


def duration(time: float) -> str:
    """Seconds, in the unit that reads best."""
    if time >= 1:
        return f"{time:.2f} s"
    return f"{time * 1e3:.3g} ms" if time >= 1e-3 else f"{time * 1e6:.3g} µs"
