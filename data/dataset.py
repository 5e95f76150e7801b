"""Labelled wines, as every model family trains on them."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.arrays import FloatArray
from data.measurements import Measurement

SETS_FOLDER = Path(__file__).parent / "sets"


@dataclass(frozen=True, eq=False)
class Dataset:
    """n wines by d measurements, in lab units.

    `labels` holds each wine's class name, or its score. `names` is empty for anonymous wines.
    `spectra` holds transmittance at 10 mm from 380 to 780 nm, (n, 401), where it is known.
    `simulated` says that some of the wines, or all, are not real.
    """

    measurements: tuple[Measurement, ...]
    values: FloatArray
    labels: NDArray[Any]
    names: tuple[str, ...] = ()
    spectra: FloatArray | None = None
    simulated: bool = False

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the values and labels, which tells what a model was fitted on."""
        values = np.ascontiguousarray(self.values, dtype="<f8").tobytes()
        return hashlib.sha256(values + "\n".join(map(str, self.labels)).encode()).hexdigest()
