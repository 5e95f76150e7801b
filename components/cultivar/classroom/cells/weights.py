"""The notebook of `/weights`."""

from collections.abc import Iterator

from components.cultivar.classroom.cells import (
    DESCENT,
    QUIET_SOLVER,
    SCORES,
    STANDARDISE,
    keywords,
    opening,
    print_accuracies,
    print_weights,
)
from components.cultivar.classroom.notebook import Cell, code, constants, text
from data.messages import say
from models.cultivar import reference
from models.cultivar.descent import Recipe
from models.cultivar.logistic import Method
from models.cultivar.subject import Subject

_QUICK_STEPS = 100_000


def weights_cells(subject: Subject, method: Method) -> Iterator[Cell]:
    """One model's weights, accuracies, confusion matrices and intervals."""
    given = subject.parameters
    yield from opening(subject, say("notebook.weights"), QUIET_SOLVER)
    if method is Method.DESCENT:
        settings = keywords(Recipe(given["learning_rate"], given["steps"]))
        functions, fit = list(DESCENT), "list(descend(X, Y, **SETTINGS))[-1]"
    else:
        penalty = "none" if method is Method.UNPENALISED else method.value
        settings = {"penalty": penalty, "C": given.get(f"{method}_C", 1), "seed": given["seed"]}
        functions, fit = [reference.solve], "solve(X, Y, **SETTINGS)"
    yield text(say("notebook.settings"))
    yield code(constants(SETTINGS=settings))
    yield text(say("notebook.method"))
    yield code(reference.standardise, *SCORES, *functions, f"\ndef fit(X, Y):\n    return {fit}")
    yield text(say("notebook.results"))
    yield code(f"{STANDARDISE}\nW = fit(X_train, Y_train)", print_accuracies(), print_weights())
    counts = [say("weights.tn"), say("weights.fp"), say("weights.fn"), say("weights.tp")]
    yield code(f"""
        print(*{counts!r})
        for name, truth, said in zip(CLASSES, Y_test.T, log_odds(W, X_test).T > 0):
            print(*np.bincount((2 * truth + said).astype(int), minlength=4), name)
        """)
    yield code(f"""
        for name, column in zip(CLASSES, W[:-1].T):
            plt.figure(figsize=(6, 1 + len(ranking) / 4))
            plt.barh(range(len(ranking)), column[ranking])
            plt.yticks(range(len(ranking)), [MEASUREMENTS[each] for each in ranking])
            plt.gca().set(title=name, xlabel={say("weights.weight")!r}, ylim=(len(ranking), -1))
            plt.show()
        """)
    refits = subject.study.resamples
    is_slow = method is Method.DESCENT and refits * given["steps"] > _QUICK_STEPS
    yield text(
        say("notebook.slow_intervals", refits=refits) if is_slow else say("notebook.intervals")
    )
    yield code(
        constants(REFITS=0 if is_slow else refits, SEED=given["seed"]),
        reference.bootstrap,
        """
        if REFITS:
            low, high = bootstrap(fit, X_train, Y_train, REFITS, SEED)
            print(*CLASSES, sep=" | ")
            for each in ranking:
                spans = [f"{a:7.2f} …{b:7.2f}" for a, b in zip(low[each], high[each])]
                print(*spans, MEASUREMENTS[each], sep=" | ")
        """,
    )
