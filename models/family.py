"""What the registry, the trainer and the admin page know about each kind of model."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from pydantic import BaseModel, ConfigDict
from threadpoolctl import threadpool_limits

from data.arrays import FloatArray
from data.dataset import Dataset
from data.messages import Message
from models import trees
from models.requirements import Requirements

M = TypeVar("M")

Progress = Callable[[float, Message], None]
"""Told the share done (0-1) and the step in hand, every few seconds. It may raise to cancel."""


def no_progress(share: float, step: Message) -> None:
    """The `Progress` of a caller that is not watching."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of `count` equal steps."""
    return lambda share, step: progress((index + share) / count, step)


@runtime_checkable
class Predictor(Protocol):
    """A model that answers for wines, as opposed to a study that only holds results."""

    def probe(self, values: FloatArray) -> FloatArray:
        """Every number that the model's arrays give for (n, d) inputs, to check it on load."""

    def assess(self, wines: Dataset) -> dict[str, float]:
        """How well it does on labelled wines, by metric name, to compare two versions."""


class TrainingSettings(BaseModel):
    """A family's settings. Each has bounds, the paper's value, and a code as its title."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Fit(Generic[M]):
    """A fitted model, with its cross-validated metrics."""

    model: M
    metrics: dict[str, float]


class OlderModel(Protocol[M]):
    """A model as an earlier format of bundle holds it."""

    def probe(self, values: FloatArray) -> FloatArray:
        """The numbers that were saved with it, as that format computed them."""

    def migrated(self, metrics: dict[str, float]) -> Fit[M]:
        """Today's model, with those of the saved metrics that still describe it."""


@dataclass(frozen=True, eq=False)
class Family(Generic[M]):
    """One kind of model, of which one version is active at a time.

    `fitting` names the module with `fit(wines, settings, progress) -> Fit`; it is imported only to
    train. `builtin` loads the data set that the project ships; without one, the family's public
    data is the reference table. A study (`study_of` is set) runs on another family's data: on
    the wines of its active version, unless the study is `of_papers`, whose data never changes.
    `older_types` has the model's type in each format of bundle in which it differed from today's.
    """

    name: str
    title: Message
    label: str
    model_type: type[M]
    settings_type: type[TrainingSettings]
    fitting: str
    builtin: Callable[[], Dataset] | None = None
    study_of: "Family[Any] | None" = None
    older_types: Mapping[int, type[OlderModel[M]]] = field(default_factory=dict)
    of_papers: bool = False
    requirements: Requirements = field(default_factory=Requirements)

    def fit(self, wines: Dataset, settings: TrainingSettings, progress: Progress) -> Fit[M]:
        """Fit a model of this family. Wines that it cannot learn from raise `InputError`."""
        self.requirements.check(wines)
        try:
            fitting = importlib.import_module(self.fitting)
        except ValueError:  # XGBoost cannot load. If its runtime is missing, that is what to say.
            trees.runtime()
            raise
        # The matrices are small, and on a busy machine threads that share one wait for each other.
        with threadpool_limits(1, "blas"):
            return fitting.fit(wines, settings, progress)
