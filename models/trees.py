"""Tree ensembles, stored and evaluated by treelite so that predicting needs no training library."""

import math
import threading
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, Self

import numpy as np

from data.arrays import FloatArray
from data.errors import UnavailableError
from models.codec import Blob

_OPENING = threading.Lock()  # Else each of a page's callbacks would open its own copy at once.
_STATISTICS = "data_count", "sum_hess", "gain"


def runtime() -> ModuleType:
    """treelite. Like XGBoost, it needs an OpenMP runtime, which pip does not bring everywhere."""
    try:
        import treelite
    except OSError as error:
        raise UnavailableError("trees.no_runtime") from error
    return treelite


@dataclass(frozen=True, eq=False)
class Trees:
    """A serialised forest or booster.

    treelite is slow to import, so trees are opened, and checked against their own probes, on
    first use and not at start-up.
    """

    serialised: Blob
    probe_inputs: FloatArray
    probe_outputs: FloatArray

    @classmethod
    def from_estimator(cls, estimator: Any, probe_inputs: FloatArray) -> Self:
        """Convert a fitted scikit-learn or XGBoost estimator. The probe inputs are made up."""
        treelite = runtime()
        if hasattr(estimator, "get_booster"):
            trees = treelite.frontend.from_xgboost(estimator.get_booster())
        else:
            trees = treelite.sklearn.import_model(estimator)
        return cls(Blob(trees.serialize_bytes), probe_inputs, _evaluate(trees, probe_inputs))

    def predict(self, values: FloatArray) -> FloatArray:
        """(n, d) inputs to (n, outputs): a score, or the probabilities that the estimator gives."""
        with _OPENING:
            trees = self._opened
        return _evaluate(trees, values)

    @cached_property
    def _opened(self) -> Any:
        trees = runtime().Model.deserialize_bytes(self.serialised.read())
        _drop_statistics(trees)
        if not np.allclose(_evaluate(trees, self.probe_inputs), self.probe_outputs, atol=1e-5):
            raise UnavailableError("trees.wrong_answers")
        return trees


def _drop_statistics(trees: Any) -> None:
    """Each node's record of training takes a third of its memory, and no prediction reads it."""
    for tree in map(trees.get_tree_accessor, range(trees.num_tree)):
        for name in (*_STATISTICS, *(f"{each}_present" for each in _STATISTICS)):
            tree.set_field(name, np.empty(0, tree.get_field(name).dtype))


def _evaluate(trees: Any, values: FloatArray) -> FloatArray:
    # Trees were grown on float32 inputs, and a float64 one can fall on the other side of a split.
    rounded = np.ascontiguousarray(values.astype(np.float32), dtype=trees.input_type)
    outputs = runtime().gtil.predict(trees, rounded, nthread=1)
    return outputs.reshape(len(values), math.prod(outputs.shape[1:])).astype(np.float64)
