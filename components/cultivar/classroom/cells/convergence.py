"""The notebook of `/convergence`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from components.cultivar.classroom.cells import (
    DESCENT,
    SCORES,
    STANDARDISE,
    keywords,
    opening,
    print_accuracies,
)
from components.cultivar.classroom.notebook import Cell, code, constants, text
from data.messages import say
from models.cultivar import reference
from models.cultivar.classroom import ClassroomRun, PictureChoice
from models.cultivar.subject import Subject


def convergence_cells(
    subject: Subject, run: ClassroomRun, beside: Mapping[str, ClassroomRun], shown: PictureChoice
) -> Iterator[Cell]:
    """A run's losses and accuracies, its boundary on two measurements, and the runs beside it."""
    yield from opening(subject, say("notebook.convergence"), "")
    yield text(say("notebook.settings"))
    yield code(
        constants(
            SETTINGS=_as_far_as_it_got(run),
            STANDARDISED=run.settings.standardised,
            PAIR=list(shown.pair),
            FOLLOWED=shown.cultivar,
        )
    )
    yield text(say("notebook.method"))
    yield code(reference.standardise, *SCORES, reference.loss, *DESCENT, reference.recorded)
    yield text(say("notebook.results"))
    yield code(
        f"""
        if STANDARDISED:
            {STANDARDISE}

        steps, weights = recorded(descend(X_train, Y_train, **SETTINGS), SETTINGS["steps"])
        W = weights[-1]

        print({say("convergence.final_loss")!r})
        for name, final in zip(CLASSES, loss(W, X_train, Y_train)):
            print(f"  {{name}}: {{final:.4f}}")
        print({say("convergence.mean_loss")!r}, f"{{loss(W, X_train, Y_train).mean():.4f}}")
        """,
        print_accuracies(),
    )
    yield code(f"""
        figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4))
        left.plot(steps, [loss(each, X_train, Y_train) for each in weights], label=CLASSES)
        left.set_prop_cycle(None)
        left.plot(steps, [loss(each, X_test, Y_test) for each in weights], linestyle="--")
        left.set(xlabel={say("convergence.step")!r}, ylabel={say("convergence.loss")!r})
        left.legend()
        right.plot(steps, [each[:-1, FOLLOWED] for each in weights], label=MEASUREMENTS)
        right.set(xlabel={say("convergence.step")!r}, ylabel={say("weights.weight")!r})
        right.set_title(CLASSES[FOLLOWED])
        right.legend(fontsize="x-small", loc="upper left", bbox_to_anchor=(1, 1))
        plt.show()
        """)
    yield text(say("notebook.boundary"))
    yield code("""
        pair = X_train[:, PAIR]
        for W_pair in descend(pair, Y_train, **SETTINGS):
            pass

        across, up = np.meshgrid(*np.linspace(pair.min(axis=0), pair.max(axis=0), 200).T)
        named = log_odds(W_pair, np.column_stack([across.ravel(), up.ravel()])).argmax(axis=1)
        colours = {"cmap": "tab10", "vmin": 0, "vmax": 9}
        plt.pcolormesh(across, up, named.reshape(across.shape), alpha=0.2, **colours)
        plt.scatter(*pair.T, c=Y_train.argmax(axis=1), s=12, **colours)
        plt.xlabel(MEASUREMENTS[PAIR[0]])
        plt.ylabel(MEASUREMENTS[PAIR[1]])
        plt.show()
        """)
    if beside:
        yield from _runs_beside(beside)


def _runs_beside(runs: Mapping[str, ClassroomRun]) -> Iterator[Cell]:
    others = {name: (_as_far_as_it_got(r), r.settings.standardised) for name, r in runs.items()}
    titles = [say("convergence.final_loss"), say("cultivar.train"), say("pipelines.test")]
    yield text(say("notebook.compared"))
    yield code(
        constants(OTHERS=others),
        f"""
        means = [loss(each, X_train, Y_train).mean() for each in weights]
        plt.plot(steps, means, label={say("convergence.this_run")!r})
        print(*{titles!r}, sep=" | ")
        for name, (settings, standardised) in OTHERS.items():
            parts = np.delete(X, TEST_ROWS, axis=0), X[TEST_ROWS]
            train, test = standardise(*parts) if standardised else parts
            marks, path = recorded(descend(train, Y_train, **settings), settings["steps"])
            means = [loss(each, train, Y_train).mean() for each in path]
            plt.plot(marks, means, label=name)
            right = accuracy(path[-1], train, Y_train), accuracy(path[-1], test, Y_test)
            print(f"{{means[-1]:.3g}}", *(f"{{100 * each:.1f}}" for each in right), name)
        plt.gca().set(xlabel={say("convergence.step")!r}, ylabel={say("convergence.mean_loss")!r})
        plt.xscale("symlog")
        plt.legend()
        plt.show()
        """,
    )


def _as_far_as_it_got(run: ClassroomRun) -> dict[str, object]:
    steps = max(1, int(run.all_features.descent.steps[-1]))
    return keywords(replace(run.settings.recipe, steps=steps))
