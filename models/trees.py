"""Tree ensembles, stored and evaluated by treelite so that predicting needs no training library."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from data.arrays import FloatArray


@dataclass(frozen=True, eq=False)
class Trees:
    """A serialised forest or booster.

    treelite is slow to import, so trees are opened, and checked against their own probes, on
    first use and not at start-up.
    """

    serialised: bytes
    probe_inputs: FloatArray
    probe_outputs: FloatArray

    @classmethod
    def from_estimator(cls, estimator: Any, probe_inputs: FloatArray) -> Self:
        """Convert a fitted scikit-learn or XGBoost estimator. The probe inputs are made up."""
        import treelite

        if hasattr(estimator, "get_booster"):
            trees = treelite.frontend.from_xgboost(estimator.get_booster())
        else:
            trees = treelite.sklearn.import_model(estimator)
        return cls(trees.serialize_bytes(), probe_inputs, _evaluate(trees, probe_inputs))

    def predict(self, values: FloatArray) -> FloatArray:
        """(n, d) inputs to (n, outputs): a score, or the probabilities that the estimator gives."""
        return _evaluate(self._opened, values)

    @cached_property
    def _opened(self) -> Any:
        import treelite

        trees = treelite.Model.deserialize_bytes(self.serialised)
        if not np.allclose(_evaluate(trees, self.probe_inputs), self.probe_outputs, atol=1e-5):
            raise ValueError("The stored trees do not give the answers that they were saved with.")
        return trees


def _evaluate(trees: Any, values: FloatArray) -> FloatArray:
    from treelite import gtil

    # Trees were grown on float32 inputs, and a float64 one can fall on the other side of a split.
    rounded = np.ascontiguousarray(values.astype(np.float32), dtype=trees.input_type)
    return gtil.predict(trees, rounded, nthread=1).reshape(len(values), -1).astype(np.float64)
