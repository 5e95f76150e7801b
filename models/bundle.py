"""A trained model on disk: a zip of a manifest, the model's JSON, and its arrays and trees."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, Self

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.measurements import Measurement
from models.codec import Blob, DamagedZipError, decode, read_part, unzip, zip_parts
from models.family import Family, M, Predictor

FORMAT = 2
PRETRAINED_FOLDER = Path(__file__).parent / "pretrained"


class BundleError(InputError):
    """A bundle that must not be used."""


@dataclass(frozen=True, eq=False)
class Manifest:
    """What a model was fitted on and how, and made-up inputs with the outputs it must give."""

    format: int
    family: str
    measurements: tuple[Measurement, ...]
    data_digest: str
    data_size: int
    parameters: dict[str, Any]
    libraries: dict[str, str]
    metrics: dict[str, float]
    probe_inputs: FloatArray
    probe_outputs: FloatArray | None
    simulated: bool = False


@dataclass(frozen=True, eq=False)
class Bundle(Generic[M]):
    """A model ready for use. `version` is the name that results and reports give it."""

    family: Family[M]
    version: str
    manifest: Manifest
    model: M

    def require_real(self) -> Self:
        """The bundle, unless it was fitted on simulated wines, which back no answer or figure."""
        if self.manifest.simulated:
            raise BundleError("bundle.simulated")
        return self


def pack(manifest: Manifest, model: object) -> bytes:
    """A bundle's bytes, which are the same whenever the model is."""
    return zip_parts(manifest=manifest, model=model)


def unpack(family: Family[M], content: bytes, version: str) -> Bundle[M]:
    """Open a bundle of this family, and check that its model still gives the probes' outputs.

    A model of an earlier format is migrated in memory, so its bytes and its version stay the same.
    """
    files = _files(content)
    try:
        stored = json.loads(files["manifest.json"].read())
        _require_readable(stored, family)
        manifest: Manifest = decode(Manifest, stored, files)
        older = family.older_types.get(manifest.format)
        model = read_part(older or family.model_type, "model", files)
        if older or isinstance(model, Predictor):
            outputs = model.probe(manifest.probe_inputs)
            if not np.allclose(outputs, np.asarray(manifest.probe_outputs), atol=1e-6):
                raise BundleError("bundle.wrong_answers")
        if older:
            fit = model.migrated(manifest.metrics)
            model, manifest = fit.model, replace(manifest, metrics=fit.metrics)
    except BundleError:
        raise
    except Exception as error:  # Its checksums hold, so these are the bytes that were saved.
        raise BundleError("bundle.our_fault", error=repr(error)[:200]) from error
    return Bundle(family, version, manifest, model)


def pretrained_path(family: Family[Any]) -> Path:
    """Where the shipped bundle of this family lives."""
    return PRETRAINED_FOLDER / f"{family.name}.bundle"


def load_pretrained(family: Family[M]) -> Bundle[M]:
    """The shipped bundle of this family, with a version that changes when its bytes do."""
    content = pretrained_path(family).read_bytes()
    return unpack(family, content, f"pretrained-{hashlib.sha256(content).hexdigest()[:8]}")


def _files(content: bytes) -> dict[str, Blob]:
    try:
        files = unzip(content)
    except DamagedZipError:
        files = {}
    except InputError as error:
        raise BundleError(error.message) from None
    if not {"manifest.json", "model.json"} <= files.keys():
        raise BundleError("bundle.damaged")
    return files


def _require_readable(manifest: dict[str, Any], family: Family[Any]) -> None:
    if manifest["format"] > FORMAT:
        raise BundleError("bundle.newer", format=manifest["format"], newest=FORMAT)
    if manifest["family"] != family.name:
        raise BundleError("bundle.other_family", held=manifest["family"], wanted=family.name)
