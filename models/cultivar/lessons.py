"""Runs that each show one thing on the UCI wines. Tests hold every lesson to its words."""

from dataclasses import dataclass

from models.cultivar.classroom import Experiment
from models.cultivar.descent import Optimiser, Penalty, Recipe


@dataclass(frozen=True)
class Lesson:
    """What to run and to watch. `baseline` is drawn beside it, and `pair` is the view to open."""

    title: str
    headline: str
    watch: str
    experiment: Experiment
    baseline: Experiment | None = None
    pair: tuple[str, str] = ("alcohol", "flavanoids")
    weights_first: bool = False


LESSONS = (
    Lesson(
        "The paper's run",
        "Smooth, safe and far from finished",
        "Every loss starts at ln 2 and falls without a wobble, but is still falling when the steps "
        "run out. The boundary looks right almost at once, yet the path has barely left its start.",
        Experiment(),
    ),
    Lesson(
        "Too slow",
        "A flat curve is not always a finished one",
        "With a tenth of the paper's rate, ten thousand steps hardly dent the loss. The grey line "
        "is a well-tuned run, which gets further in its first step.",
        Experiment(Recipe(rate=0.00001)),
        baseline=Experiment(Recipe(rate=0.5, steps=200)),
    ),
    Lesson(
        "Well tuned",
        "A bolder rate does more in a few steps",
        "Even from bad random weights, this rate beats the paper's final loss within twenty steps. "
        "Watch the boundary swing into place, and the path slow down as the ground levels out.",
        Experiment(Recipe(rate=1, steps=200, spread=3, seed=1)),
        baseline=Experiment(),
    ),
    Lesson(
        "Unscaled features",
        "One large measurement drowns the rest",
        "Proline runs into the hundreds, so even the paper's tiny rate throws its weight from side "
        "to side while the others creep. The loss jumps about, and ends above where it began.",
        Experiment(Recipe(steps=20), standardised=False),
        pair=("proline", "flavanoids"),
    ),
    Lesson(
        "Overshooting",
        "Each step lands further out",
        "An L2 penalty makes the loss a steep bowl, and once rate × λ passes 2 the weights swing "
        "ever wider across it. Take the penalty off and the same rate settles down, for the loss "
        "alone is not steep enough on standardised wines.",
        Experiment(Recipe(rate=7, steps=20, penalty=Penalty.L2, strength=0.3)),
    ),
    Lesson(
        "Momentum",
        "A heavy ball rolls along the valley",
        "Each step keeps nine tenths of the last, so speed builds wherever the slope keeps its "
        "direction. At the same rate, the plain run in grey ends with more than twice the loss.",
        Experiment(Recipe(rate=0.05, steps=200, optimiser=Optimiser.MOMENTUM)),
        baseline=Experiment(Recipe(rate=0.05, steps=200)),
        pair=("total_phenols", "flavanoids"),
    ),
    Lesson(
        "Weights that never stop",
        "Nothing left to learn, and still growing",
        "Every training wine is soon named rightly, yet larger weights always lower the loss a "
        "little more, so they never settle. Grignolino's dashed test loss turns upwards as the "
        "model grows too sure of itself.",
        Experiment(Recipe(rate=2, steps=50_000)),
        weights_first=True,
    ),
)


def lesson_for(experiment: Experiment) -> Lesson | None:
    """The lesson that runs exactly this, if there is one."""
    return next((lesson for lesson in LESSONS if lesson.experiment == experiment), None)
