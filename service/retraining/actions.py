"""What both Admin and the shell do with a training set or a bundle."""

from typing import Any

from data.errors import InputError
from models.bundle import BundleError
from models.family import Family, TrainingSettings
from service.jobs.queue import enqueue
from service.retraining.training_set import TrainingSet
from service.store import jobs, versions


def start_job(
    family: Family[Any], training: TrainingSet, settings: TrainingSettings, who: str
) -> str:
    """Queue a training for a worker, and give the job's id."""
    job_id = jobs.add(
        family, training.wines, settings.model_dump(mode="json"), training.source, who
    )
    enqueue(job_id)
    return job_id


def import_bundle(family: Family[Any], file_name: str, content: bytes, who: str) -> str:
    """Check an exported bundle, store it as a candidate, and give its version."""
    try:
        row = versions.new_row(family, content, None, "the wines of an imported bundle", who)
    except BundleError as error:
        raise InputError(f"{file_name} was not imported. {error}") from error
    return versions.add(row, "Imported")
