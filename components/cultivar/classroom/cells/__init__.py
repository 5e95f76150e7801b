"""What the notebooks share. Each page's cells are built around the functions of `reference`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

from components.cultivar.classroom.notebook import Cell, code, constants, text
from data.messages import say
from models.cultivar import reference
from models.cultivar.descent import Recipe
from models.cultivar.subject import Subject

SCORES = (reference.log_odds, reference.accuracy, reference.yes_or_no_accuracy)
DESCENT: Sequence[Callable[..., object]] = (
    reference.gradient,
    reference.mini_batches,
    reference.descend,
)
STANDARDISE = "X_train, X_test = standardise(X_train, X_test)"
QUIET_SOLVER = 'import warnings\nwarnings.filterwarnings("ignore", ".*liblinear", FutureWarning)'


def opening(subject: Subject, about: str, imports: str) -> Iterator[Cell]:
    """The imports and the data."""
    study, rows = subject.study, subject.public_rows
    pairs = zip(rows.values.tolist(), rows.codes.tolist(), strict=True)
    lines = (" ".join(repr(each).removesuffix(".0") for each in (*row, k)) for row, k in pairs)
    yield text(about)
    yield code(
        "from collections.abc import Callable, Iterator",
        f"import matplotlib.pyplot as plt\nimport numpy as np\n{imports}",
        'plt.rcParams["text.parse_math"] = False',
    )
    yield text(say("notebook.own_data") if subject.is_own else say("notebook.wines"))
    yield code("\n".join(['ROWS = """', *lines, '"""']), folded=True)
    yield code(
        constants(
            MEASUREMENTS=[each.name for each in study.measurements],
            CLASSES=list(study.classes),
            TEST_ROWS=study.test_rows.tolist(),
        ),
        """
        table = np.loadtxt(ROWS.splitlines())
        X, y = table[:, :-1], table[:, -1].astype(int)
        Y = np.eye(len(CLASSES))[y]
        X_train, X_test = np.delete(X, TEST_ROWS, axis=0), X[TEST_ROWS]
        Y_train, Y_test = np.delete(Y, TEST_ROWS, axis=0), Y[TEST_ROWS]
        """,
    )


def keywords(recipe: Recipe) -> dict[str, object]:
    """A recipe as `reference.descend` takes it."""
    return asdict(recipe) | {"optimiser": recipe.optimiser.value, "penalty": recipe.penalty.value}


def print_accuracies() -> str:
    """Code that prints the accuracies of `W`."""
    return f"""
        print({say("cultivar.train")!r}, f"{{100 * accuracy(W, X_train, Y_train):.1f}}")
        print({say("pipelines.test")!r}, f"{{100 * accuracy(W, X_test, Y_test):.1f}}")
        each_alone = yes_or_no_accuracy(W, X_test, Y_test)
        print({say("convergence.test_yes_or_no")!r}, f"{{100 * each_alone.mean():.1f}}")
        """


def print_weights() -> str:
    """Code that prints `W` by rank, and leaves the `ranking`."""
    return f"""
        summed = np.abs(W[:-1]).sum(axis=1)
        ranking = np.argsort(-summed, kind="stable")
        print(*CLASSES, {say("weights.summed")!r}, sep=" | ")
        for each in ranking:
            print(*(f"{{w:7.2f}}" for w in [*W[each], summed[each]]), MEASUREMENTS[each])
        """
