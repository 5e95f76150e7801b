"""What each page's notebook says and computes, around the functions of `reference`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace

from components.cultivar.classroom.notebook import Cell, code, constants, text
from data.messages import say
from models.cultivar import reference
from models.cultivar.classroom import ClassroomRun, PictureChoice
from models.cultivar.descent import Recipe
from models.cultivar.logistic import Method
from models.cultivar.subject import Subject

_SCORES = (reference.log_odds, reference.accuracy, reference.yes_or_no_accuracy)
_DESCENT: Sequence[Callable[..., object]] = (
    reference.gradient,
    reference.mini_batches,
    reference.descend,
)
_STANDARDISE = "X_train, X_test = standardise(X_train, X_test)"
_QUIET_SOLVER = 'import warnings\nwarnings.filterwarnings("ignore", ".*liblinear", FutureWarning)'


def convergence(subject: Subject, run: ClassroomRun, shown: PictureChoice) -> Iterator[Cell]:
    """A run as far as it got: its losses, its accuracies, and the boundary on two measurements."""
    recipe = replace(run.settings.recipe, steps=max(1, int(run.all_features.descent.steps[-1])))
    yield from _opening(subject, say("notebook.convergence"), "")
    yield text(say("notebook.settings"))
    yield code(
        constants(
            SETTINGS=_plain(recipe),
            STANDARDISED=run.settings.standardised,
            PAIR=list(shown.pair),
            FOLLOWED=shown.cultivar,
        )
    )
    yield text(say("notebook.method"))
    yield code(reference.standardise, *_SCORES, reference.loss, *_DESCENT)
    yield text(say("notebook.results"))
    yield code(
        f"""
        if STANDARDISED:
            {_STANDARDISE}

        steps, weights = [], []
        for step, W in enumerate(descend(X_train, Y_train, **SETTINGS)):
            if step % (1 + SETTINGS["steps"] // 500) == 0 or step == SETTINGS["steps"]:
                steps.append(step)
                weights.append(W)

        print({say("convergence.final_loss")!r})
        for name, final in zip(CLASSES, loss(W, X_train, Y_train)):
            print(f"  {{name}}: {{final:.4f}}")
        print({say("convergence.mean_loss")!r}, f"{{loss(W, X_train, Y_train).mean():.4f}}")
        """,
        _print_accuracies(),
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


def weights(subject: Subject, method: Method) -> Iterator[Cell]:
    """One model's weights, accuracies and confusion matrices."""
    given = subject.parameters
    yield from _opening(subject, say("notebook.weights"), _QUIET_SOLVER)
    if method is Method.DESCENT:
        settings = _plain(Recipe(given["learning_rate"], given["steps"]))
        functions, fit = list(_DESCENT), "*_, W = descend(X_train, Y_train, **SETTINGS)"
    else:
        penalty = "none" if method is Method.UNPENALISED else method.value
        settings = {"penalty": penalty, "C": given.get(f"{method}_C", 1), "seed": given["seed"]}
        functions, fit = [reference.solve], "W = solve(X_train, Y_train, **SETTINGS)"
    yield text(say("notebook.settings"))
    yield code(constants(SETTINGS=settings))
    yield text(say("notebook.method"))
    yield code(reference.standardise, *_SCORES, *functions)
    yield text(say("notebook.results"))
    yield code(f"{_STANDARDISE}\n{fit}", _print_accuracies(), _print_weights())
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


def sparsity(
    subject: Subject,
    place: int,
    followed: int,
    panels: Mapping[str, Sequence[int]],
    prices: Sequence[float],
    mistake_cost: float,
) -> Iterator[Cell]:
    """The L1 model at one place of its path, the paths, and what some panels cost."""
    study, Cs = subject.study, subject.study.path.Cs.tolist()
    folds = "from sklearn.model_selection import RepeatedStratifiedKFold\n"
    yield from _opening(subject, say("notebook.sparsity"), f"{folds}\n{_QUIET_SOLVER}")
    yield text(say("notebook.settings"))
    yield code(
        constants(
            C=Cs[place],
            SEED=subject.parameters["seed"],
            REPEATS=study.repeats,
            FOLLOWED=followed,
            PANELS={name: list(panel) for name, panel in panels.items()},
            PRICES=list(prices),
            MISTAKE_COST=mistake_cost,
        )
    )
    yield text(say("notebook.method"))
    yield code(reference.standardise, *_SCORES, reference.solve, reference.likeliest_normal)
    yield text(say("notebook.results"))
    yield code(
        f"""
        {_STANDARDISE}
        W = solve(X_train, Y_train, "l1", C, SEED)
        kept = np.abs(W[:-1]) > 1e-10
        print({say("sparsity.kept")!r}, kept.any(axis=1).sum(), "/", len(MEASUREMENTS))

        splitter = RepeatedStratifiedKFold(n_splits=5, n_repeats=REPEATS, random_state=0)
        folds, scores = list(splitter.split(X, y)), []
        for train, test in folds:
            fitted_on, held_out = standardise(X[train], X[test])
            scores.append(accuracy(solve(fitted_on, Y[train], "l1", C, SEED), held_out, Y[test]))
        print({say("sparsity.cross_validated")!r}, f"{{100 * np.mean(scores):.1f}}")
        """,
        _print_accuracies(),
        _print_weights(),
    )
    yield code(f"""
        Cs = np.geomspace({Cs[0]:g}, {Cs[-1]:g}, {len(Cs)})
        figure, both = plt.subplots(1, 2, figsize=(11, 4), sharey=True)
        for axes, penalty in zip(both, ["l1", "l2"]):
            path = [solve(X_train, Y_train[:, [FOLLOWED]], penalty, each, SEED) for each in Cs]
            axes.semilogx(Cs, [each[:-1, 0] for each in path], label=MEASUREMENTS)
            axes.axvline(C, color="black")
            axes.set(title=f"{{CLASSES[FOLLOWED]}}, {{penalty.upper()}}", xlabel="C")
        axes.legend(fontsize="x-small", loc="upper left", bbox_to_anchor=(1, 1))
        plt.show()
        """)
    yield text(say("notebook.panels"))
    yield code("""
        Z, _ = standardise(X, X)
        for name, panel in PANELS.items():
            right = [
                likeliest_normal(Z[train], y[train], Z[test], panel) == y[test]
                for train, test in folds
            ]
            share, price = np.concatenate(right).mean(), sum(PRICES[each] for each in panel)
            in_all = price + MISTAKE_COST * (1 - share)
            print(f"{name}: {price:.2f}, {100 * share:.1f} %, {in_all:.2f}")
        """)


def _opening(subject: Subject, about: str, imports: str) -> Iterator[Cell]:
    """The imports and the data."""
    study, rows = subject.study, subject.public_rows
    pairs = zip(rows.values.tolist(), rows.codes.tolist(), strict=True)
    lines = (" ".join(repr(each).removesuffix(".0") for each in (*row, k)) for row, k in pairs)
    yield text(about)
    yield code(
        "from collections.abc import Iterator",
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


def _plain(recipe: Recipe) -> dict[str, object]:
    return asdict(recipe) | {"optimiser": recipe.optimiser.value, "penalty": recipe.penalty.value}


def _print_accuracies() -> str:
    return f"""
        print({say("cultivar.train")!r}, f"{{100 * accuracy(W, X_train, Y_train):.1f}}")
        print({say("pipelines.test")!r}, f"{{100 * accuracy(W, X_test, Y_test):.1f}}")
        each_alone = yes_or_no_accuracy(W, X_test, Y_test)
        print({say("convergence.test_yes_or_no")!r}, f"{{100 * each_alone.mean():.1f}}")
        """


def _print_weights() -> str:
    return f"""
        summed = np.abs(W[:-1]).sum(axis=1)
        ranking = np.argsort(-summed, kind="stable")
        print(*CLASSES, {say("weights.summed")!r}, sep=" | ")
        for each in ranking:
            print(*(f"{{w:7.2f}}" for w in [*W[each], summed[each]]), MEASUREMENTS[each])
        """
