"""From labelled wines to a `CultivarModel`."""

import time

import numpy as np
import sklearn

from data.dataset import Dataset
from data.messages import Message
from models.cultivar import (
    MIN_WINES_PER_CLASS,
    CultivarSettings,
    fit_assays,
    fit_logistic,
)
from models.cultivar.fit_logistic import Tick
from models.cultivar.logistic import Method, OneVsRest
from models.cultivar.model import CultivarModel, Study, papers_five
from models.cultivar.split import Split, Wines, class_names
from models.family import Fit, Progress

MOST_STUDIED = 2_000
_FULL_EFFORT = 600  # Wines × classes. Larger tables get fewer repeats and resamples.
_PANELS_A_REPEAT = 410  # At ten repeats, every panel of up to 6 of 13 assays.


def fit(wines: Dataset, settings: CultivarSettings, progress: Progress) -> Fit[CultivarModel]:
    """Fit the identifier on all the wines, and study up to `MOST_STUDIED` of them."""
    everyone = Wines.of(wines)
    studied = sample(everyone, MOST_STUDIED / len(wines))
    settings = _affordable(settings, studied)
    metrics = fit_assays.identifier_metrics(
        studied,
        fit_assays.fold_rows(studied, settings.repeats),
        lambda share: progress(share / 10, Message("step.identifying")),
    )
    found = study(wines, studied, settings, progress)
    return Fit(
        CultivarModel(**vars(found), identifier=fit_assays.fit_identifier(everyone)), metrics
    )


@sklearn.config_context(skip_parameter_validation=True)
def study(wines: Dataset, studied: Wines, settings: CultivarSettings, progress: Progress) -> Study:
    """The paper's models, their penalty path and the panels, on these of the wines."""

    def stage(name: Message, start: float, end: float) -> Tick:
        return lambda share: progress(start + share * (end - start), name)

    held_out = fit_assays.fold_rows(studied, settings.repeats)
    scorer = fit_assays.panel_scorer(studied, held_out)
    most_panels = _PANELS_A_REPEAT * settings.repeats
    catalogue = fit_assays.catalogue(scorer, most_panels, stage(Message("step.panels"), 0.1, 0.25))
    split = fit_logistic.paper_split(studied, settings.seed)
    folds = [Split.of(studied, rows).standardised() for rows in held_out]
    path = fit_logistic.penalty_path(
        split, folds, settings, stage(Message("step.l1_path"), 0.25, 0.5)
    )
    fits, seconds, stability = {}, {}, {}
    for place, method in enumerate(Method):
        tick = stage(Message("step.refitting", method=method), (4 + place) / 8, (5 + place) / 8)
        stability[method] = fit_logistic.stability(studied, method, settings, tick)
        fits[method], seconds[method] = _timed_fit(split, method, settings)
    panels = {"all": tuple(range(len(wines.measurements))), "five": papers_five(wines.measurements)}
    return Study(
        measurements=wines.measurements,
        classes=class_names(wines),
        test_rows=fit_logistic.held_out_rows(studied, settings.seed),
        fits=fits,
        seconds=seconds,
        stability=stability,
        largest_by_tolerance=fit_logistic.largest_by_tolerance(split),
        path=path,
        scorer=scorer,
        catalogue=catalogue,
        logistic_accuracy={
            name: fit_logistic.logistic_accuracy(folds, panel)
            for name, panel in panels.items()
            if panel
        },
        repeats=settings.repeats,
        resamples=settings.resamples,
    )


def sample(wines: Wines, share: float) -> Wines:
    """The same share of each class, but never too few for the folds."""
    if share >= 1:
        return wines
    random = np.random.default_rng(0)
    members = [np.flatnonzero(column) for column in wines.targets.T]
    sizes = [max(MIN_WINES_PER_CLASS, int(share * len(rows))) for rows in members]
    drawn = [random.permutation(rows)[:size] for rows, size in zip(members, sizes, strict=True)]
    return wines[np.concatenate(drawn)]


def _affordable(settings: CultivarSettings, wines: Wines) -> CultivarSettings:
    effort = min(1, _FULL_EFFORT / (len(wines) * wines.class_count))
    repeats = max(1, round(settings.repeats * effort))
    resamples = max(min(20, settings.resamples), round(settings.resamples * effort))
    return settings.model_copy(update={"repeats": repeats, "resamples": resamples})


def _timed_fit(split: Split, method: Method, settings: CultivarSettings) -> tuple[OneVsRest, float]:
    began = time.thread_time()
    return fit_logistic.fit_method(split, method, settings), time.thread_time() - began
