"""The notebook of `/sparsity`."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from components.cultivar.classroom.cells import (
    QUIET_SOLVER,
    SCORES,
    STANDARDISE,
    opening,
    print_accuracies,
    print_weights,
)
from components.cultivar.classroom.notebook import Cell, code, constants, text
from data.messages import say
from models.cultivar import reference
from models.cultivar.subject import Subject


def sparsity_cells(
    subject: Subject,
    place: int,
    followed: int,
    panels: Mapping[str, Sequence[int]],
    prices: Sequence[float],
    mistake_cost: float,
    target: float,
) -> Iterator[Cell]:
    """The L1 model at one place of its path, the paths, what panels cost, and which to take.

    `target` is an accuracy in percent, or NaN.
    """
    study, Cs = subject.study, subject.study.path.Cs.tolist()
    folds = "from sklearn.model_selection import RepeatedStratifiedKFold\n"
    yield from opening(subject, say("notebook.sparsity"), f"{folds}\n{QUIET_SOLVER}")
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
            TARGET=None if math.isnan(target) else target,
        )
    )
    yield text(say("notebook.method"))
    yield code(reference.standardise, *SCORES, reference.solve, reference.likeliest_normal)
    yield text(say("notebook.results"))
    yield code(
        f"""
        {STANDARDISE}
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
        print_accuracies(),
        print_weights(),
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

        def judge(panel):
            right = [
                likeliest_normal(Z[train], y[train], Z[test], panel) == y[test]
                for train, test in folds
            ]
            share, price = np.concatenate(right).mean(), sum(PRICES[each] for each in panel)
            return price, 100 * share, price + MISTAKE_COST * (1 - share)

        for name, panel in PANELS.items():
            print("{}: {:.2f}, {:.1f} %, {:.2f}".format(name, *judge(panel)))
        """)
    frontier = map(study.catalogue.assays, study.catalogue.frontier(np.array(prices)))
    yield text(say("notebook.search", panels=len(study.catalogue.panels)))
    yield code(
        constants(BEST_PANELS=list(map(list, frontier))),
        f"""
        price, percent, in_all = np.transpose([judge(panel) for panel in BEST_PANELS])
        if TARGET is None:
            chosen = in_all.argmin()
        else:
            enough = percent.round(1) >= min(TARGET, percent.round(1).max())
            chosen = np.where(enough, price, np.inf).argmin()
        for at, panel in enumerate(BEST_PANELS):
            names = ", ".join(MEASUREMENTS[each] for each in panel)
            print("→" if at == chosen else " ", f"{{price[at]:.2f}}, {{percent[at]:.1f}} %:", names)

        plt.step(price, percent, "o:", where="post")
        plt.plot(price[chosen], percent[chosen], "*", markersize=16)
        plt.xlabel({say("sparsity.against_price")!r})
        plt.ylabel({say("pipelines.accuracy")!r})
        plt.show()
        """,
    )
