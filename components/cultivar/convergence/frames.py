"""All the frames of a run, as the JSON that the browser plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike

from components.cultivar.short_names import short_names
from data.arrays import FloatArray, IntArray
from data.messages import Message, say
from models.cultivar.classroom import ClassroomRun, PictureChoice, RecordedDescent, in_lab_units
from models.cultivar.descent import Ending
from models.cultivar.landscape import Landscape
from models.cultivar.lessons import lesson_for
from models.cultivar.subject import Subject


@dataclass(frozen=True)
class PinnedRun:
    """A run in grey. It has no `path` if its weights are on another scale."""

    name: str
    steps: IntArray
    loss: FloatArray
    path: FloatArray | None


@dataclass(frozen=True)
class PairFrames:
    """The descent on two measurements. Each of `wines` is x, y, class, and 1 for a test wine."""

    titles: list[str]
    weight_titles: list[str]
    wines: list[list[float]]
    steps: IntArray
    lines: FloatArray
    path: FloatArray
    corners: FloatArray
    contours: list[FloatArray]


@dataclass(frozen=True)
class RunFrames:
    """What pictures.js draws. Series run along their last axis, frame by frame."""

    key: str
    lesson: str | None
    weights_first: bool
    cultivar: int
    weight_title: str
    assays: list[str]
    steps: IntArray
    blew_up: bool
    train_loss: FloatArray
    test_loss: FloatArray
    mean_loss: FloatArray
    fall: FloatArray
    accuracy: FloatArray
    weights: FloatArray
    pinned_runs: list[PinnedRun]
    pair: PairFrames

    def to_json(self) -> str:
        """As text, which Dash hands on without walking through it."""
        return orjson.dumps(self, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def run_frames(
    subject: Subject,
    run: ClassroomRun,
    loss_map: Landscape,
    pinned_runs: Mapping[Message, ClassroomRun],
    shown: PictureChoice,
) -> RunFrames:
    """The frames of a run, beside others by name."""
    recorded, cultivar, lesson = run.all_features, shown.cultivar, lesson_for(run.settings)
    assays = short_names([each.name for each in subject.study.measurements])
    return RunFrames(
        key=repr(run.settings),
        lesson=lesson.name if lesson else None,
        weights_first=bool(lesson and lesson.weights_first),
        cultivar=cultivar,
        weight_title=say(
            "convergence.weight_for", cultivar=short_names(subject.study.classes)[cultivar]
        ),
        assays=assays,
        steps=recorded.descent.steps,
        blew_up=recorded.ending is Ending.BLEW_UP,
        train_loss=_short(recorded.train_loss.T),
        test_loss=_short(recorded.test_loss.T, 3),
        mean_loss=_short(recorded.train_loss.mean(axis=1)),
        fall=_short(recorded.fall.T, 3),
        accuracy=_short([100 * recorded.train_accuracy, 100 * recorded.test_accuracy], 3),
        weights=_short(recorded.descent.weights[:, :-1, cultivar].T, 3),
        pinned_runs=[_pinned(name, other, run, cultivar) for name, other in pinned_runs.items()],
        pair=_pair_frames(subject, run, loss_map, shown, assays),
    )


def _pinned(name: Message, run: ClassroomRun, beside: ClassroomRun, cultivar: int) -> PinnedRun:
    same_scale = run.settings.standardised == beside.settings.standardised
    return PinnedRun(
        str(name),
        run.all_features.descent.steps,
        _short(run.all_features.train_loss.mean(axis=1)),
        _path(run.two_features, cultivar) if same_scale else None,
    )


def _pair_frames(
    subject: Subject,
    run: ClassroomRun,
    loss_map: Landscape,
    shown: PictureChoice,
    assays: list[str],
) -> PairFrames:
    recorded, split = run.two_features, subject.split
    titles = short_names([each.title for each in subject.study.measurements])
    points = [
        np.column_stack([part.values[:, shown.pair], part.codes, np.full(len(part), is_test)])
        for is_test, part in enumerate((split.train, split.test))
    ]
    return PairFrames(
        titles=[titles[each] for each in shown.pair],
        weight_titles=[say("convergence.weight_of", assay=assays[each]) for each in shown.pair],
        wines=np.vstack(points).tolist(),
        steps=recorded.descent.steps,
        lines=_short(in_lab_units(split, run.settings, shown.pair, recorded).transpose(2, 1, 0)),
        path=_path(recorded, shown.cultivar),
        corners=_short(loss_map.corners.T, 6),
        contours=[contour.round(3) for contour in loss_map.contours],
    )


def _path(recorded: RecordedDescent, cultivar: int) -> Any:
    return _short(recorded.descent.weights[:, :2, cultivar].T)


def _short(values: ArrayLike, digits: int = 4) -> Any:
    """To so many significant digits, since a run's numbers may be of any size."""
    numbers = np.array(values, dtype=float, order="C")
    sizes = np.floor(np.log10(np.maximum(np.abs(np.nan_to_num(numbers)), 1e-18)))
    shifts = 10.0 ** (digits - 1 - sizes)
    return np.round(numbers * shifts) / shifts
