"""Runs that each show one thing on the UCI wines. Tests hold every lesson to its words."""

from dataclasses import dataclass

from data.messages import Coded, Message
from models.cultivar.classroom import RunSettings
from models.cultivar.descent import Optimiser, Penalty, Recipe


class LessonName(Coded):
    """The lessons."""

    PAPER = "paper"
    TOO_SLOW = "too_slow"
    WELL_TUNED = "well_tuned"
    UNSCALED = "unscaled"
    OVERSHOOTING = "overshooting"
    MOMENTUM = "momentum"
    NEVER_STOP = "never_stop"


@dataclass(frozen=True)
class Lesson:
    """What to run and to watch. `baseline` is drawn beside it, and `pair` is the view to open."""

    name: LessonName
    headline: Message
    watch: Message
    settings: RunSettings
    baseline: RunSettings | None = None
    pair: tuple[str, str] = ("alcohol", "flavanoids")
    weights_first: bool = False


LESSONS = (
    Lesson(
        LessonName.PAPER,
        Message("lesson.paper.headline"),
        Message("lesson.paper.watch"),
        RunSettings(),
    ),
    Lesson(
        LessonName.TOO_SLOW,
        Message("lesson.too_slow.headline"),
        Message("lesson.too_slow.watch"),
        RunSettings(Recipe(rate=0.00001)),
        baseline=RunSettings(Recipe(rate=0.5, steps=200)),
    ),
    Lesson(
        LessonName.WELL_TUNED,
        Message("lesson.well_tuned.headline"),
        Message("lesson.well_tuned.watch"),
        RunSettings(Recipe(rate=1, steps=200, spread=3, seed=1)),
        baseline=RunSettings(),
    ),
    Lesson(
        LessonName.UNSCALED,
        Message("lesson.unscaled.headline"),
        Message("lesson.unscaled.watch"),
        RunSettings(Recipe(steps=20), standardised=False),
        pair=("proline", "flavanoids"),
    ),
    Lesson(
        LessonName.OVERSHOOTING,
        Message("lesson.overshooting.headline"),
        Message("lesson.overshooting.watch"),
        RunSettings(Recipe(rate=7, steps=20, penalty=Penalty.L2, strength=0.3)),
    ),
    Lesson(
        LessonName.MOMENTUM,
        Message("lesson.momentum.headline"),
        Message("lesson.momentum.watch"),
        RunSettings(Recipe(rate=0.05, steps=200, optimiser=Optimiser.MOMENTUM)),
        baseline=RunSettings(Recipe(rate=0.05, steps=200)),
        pair=("total_phenols", "flavanoids"),
    ),
    Lesson(
        LessonName.NEVER_STOP,
        Message("lesson.never_stop.headline"),
        Message("lesson.never_stop.watch"),
        RunSettings(Recipe(rate=2, steps=50_000)),
        weights_first=True,
    ),
)


def lesson_for(settings: RunSettings) -> Lesson | None:
    """The lesson that runs exactly this, if there is one."""
    return next((lesson for lesson in LESSONS if lesson.settings == settings), None)
