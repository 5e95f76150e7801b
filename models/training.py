"""From labelled wines to a bundle's bytes, for any family."""

from importlib import metadata
from typing import Any

import numpy as np

from data.arrays import FloatArray
from data.dataset import Dataset
from models.bundle import FORMAT, Manifest, pack
from models.family import Family, Predictor, Progress, TrainingSettings, no_progress

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "treelite", "xgboost", "xgboost-cpu")


def train(
    family: Family[Any],
    wines: Dataset,
    settings: TrainingSettings | None = None,
    progress: Progress = no_progress,
) -> bytes:
    """Fit a model, by default with its paper's settings, and pack it as a bundle."""
    settings = settings or family.settings_type()
    fit = family.fit(wines, settings, progress)
    probes = made_up_wines(wines.values)
    manifest = Manifest(
        format=FORMAT,
        family=family.name,
        measurements=wines.measurements,
        data_digest=wines.digest,
        data_size=len(wines),
        parameters=settings.model_dump(mode="json"),
        libraries={
            name: found.version
            for name in _LIBRARIES
            for found in metadata.distributions(name=name)
        },
        metrics=fit.metrics,
        probe_inputs=probes,
        probe_outputs=fit.model.probe(probes) if isinstance(fit.model, Predictor) else None,
        simulated=wines.simulated,
    )
    return pack(manifest, fit.model)


def made_up_wines(values: FloatArray, count: int = 5) -> FloatArray:
    """Plausible inputs, within half a standard deviation of the mean, that are nobody's wine."""
    offsets = np.random.default_rng(0).uniform(-0.5, 0.5, (count, values.shape[1]))
    return values.mean(axis=0) + offsets * values.std(axis=0)
