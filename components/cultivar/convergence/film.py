"""All the frames of a run, as the JSON that the browser plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike

from data.dataset import Dataset
from models.cultivar.classroom import Pair, Run, Trial, in_lab_units
from models.cultivar.descent import Ending
from models.cultivar.landscape import landscape
from models.cultivar.lessons import lesson_for
from models.cultivar.split import Split, class_names


@dataclass(frozen=True)
class View:
    """The two measurements in the pictures, and the cultivar whose weights are followed."""

    pair: Pair
    cultivar: int


def film(
    wines: Dataset, split: Split, trial: Trial, others: Mapping[str, Trial], view: View
) -> str:
    """Series run along their last axis, frame by frame. `others` are drawn in grey, by name."""
    experiment, run, two = trial.experiment, trial.whole, trial.two
    names, cultivar, lesson = class_names(wines), view.cultivar, lesson_for(experiment)
    ground = landscape(split, experiment, view.pair, cultivar, two)
    ghosts = [
        {
            "name": name,
            "steps": other.whole.descent.steps,
            "loss": _short(other.whole.train_loss.mean(axis=1)),
            "path": _path(other.two, cultivar)
            if other.experiment.standardised == experiment.standardised
            else [],
        }
        for name, other in others.items()
    ]
    frames = {
        "key": repr(experiment),
        "lesson": lesson and lesson.title,
        "weightsFirst": bool(lesson and lesson.weights_first),
        "classes": names,
        "cultivar": cultivar,
        "assays": [each.label for each in wines.measurements],
        "steps": run.descent.steps,
        "blewUp": run.ending is Ending.BLEW_UP,
        "trainLoss": _short(run.train_loss.T),
        "testLoss": _short(run.test_loss.T, 3),
        "meanLoss": _short(run.train_loss.mean(axis=1)),
        "fall": _short(run.fall.T, 2),
        "accuracy": _short([100 * run.train_accuracy, 100 * run.test_accuracy], 3),
        "weights": _short(run.descent.weights[:, :-1, cultivar].T, 3),
        "ghosts": ghosts,
        "pair": {
            "titles": [wines.measurements[column].title for column in view.pair],
            "names": [wines.measurements[column].label for column in view.pair],
            "wines": _points(split, view),
            "steps": two.descent.steps,
            "lines": _short(in_lab_units(split, experiment, view.pair, two).transpose(2, 1, 0)),
            "path": _path(two, cultivar),
            "corners": _short(ground.corners.T, 6),
            "basins": [basin.round(3) for basin in ground.basins],
        },
    }
    return orjson.dumps(frames, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _path(run: Run, cultivar: int) -> Any:
    return _short(run.descent.weights[:, :2, cultivar].T)


def _points(split: Split, view: View) -> list[Any]:
    """Each wine as x, y, class, and 1 for a test wine."""
    parts = [
        np.column_stack([part.values[:, view.pair], part.codes, np.full(len(part), is_test)])
        for is_test, part in enumerate((split.train, split.test))
    ]
    return np.vstack(parts).tolist()


def _short(values: ArrayLike, digits: int = 4) -> Any:
    """To so many significant digits, since a run's numbers may be of any size."""
    numbers = np.array(values, dtype=float, order="C")
    sizes = np.floor(np.log10(np.maximum(np.abs(np.nan_to_num(numbers)), 1e-18)))
    shifts = 10.0 ** (digits - 1 - sizes)
    return np.round(numbers * shifts) / shifts
