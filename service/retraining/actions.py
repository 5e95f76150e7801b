"""What both Admin and the shell do with a training set or a bundle."""

from typing import Any

from data.errors import InputError
from data.messages import Message
from models.bundle import BundleError
from models.family import Family, TrainingSettings
from service.jobs.queue import enqueue
from service.registry import versions
from service.retraining.training_set import TrainingSet
from service.store import jobs
from service.store.location import StoreError


def start_job(
    family: Family[Any], training: TrainingSet, settings: TrainingSettings, who: str
) -> str:
    """Queue a training for a worker, and give the job's id."""
    job_id = jobs.add(
        family.name, training.wines, settings.model_dump(mode="json"), training.source, who
    )
    try:
        enqueue(job_id)
    except StoreError as error:
        jobs.fail(job_id, error.message)
        raise
    return job_id


def import_bundle(family: Family[Any], file_name: str, content: bytes, who: str) -> str:
    """Check an exported bundle, store it as a candidate, and give its version."""
    try:
        row = versions.new_row(family, content, None, Message("source.imported"), who)
    except BundleError as error:
        raise InputError("admin.not_imported", name=file_name, cause=error.message) from error
    return versions.add(row, imported=True)
