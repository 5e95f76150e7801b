"""Tree ensembles, stored by treelite so that predicting needs no training library."""

import threading
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, Self

import numpy as np

from data.arrays import FloatArray
from data.errors import UnavailableError
from models.codec import Blob
from models.tree_nodes import TreeNodes

_OPENING = threading.Lock()  # Else each of a page's callbacks would open its own copy at once.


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
        rounded = np.ascontiguousarray(probe_inputs.astype(np.float32), trees.input_type)
        outputs = treelite.gtil.predict(trees, rounded, nthread=1).reshape(len(rounded), -1)
        return cls(Blob(trees.serialize_bytes), probe_inputs, outputs.astype(float))

    def predict(self, values: FloatArray) -> FloatArray:
        """(n, d) inputs to (n, outputs): a score, or the probabilities that the estimator gives."""
        with _OPENING:
            nodes = self._opened
        return nodes.predict(values)

    @cached_property
    def _opened(self) -> TreeNodes:
        nodes = TreeNodes.of(runtime().Model.deserialize_bytes(self.serialised.read()))
        if not np.allclose(nodes.predict(self.probe_inputs), self.probe_outputs, atol=1e-5):
            raise UnavailableError("trees.wrong_answers")
        return nodes
