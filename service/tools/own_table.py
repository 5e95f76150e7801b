"""A class's own table is studied once, and then travels with each of its visitor's questions.

The server keeps none of it. It signs what it hands out, and so can trust what comes back.
"""

import base64
import hashlib
import zlib
from dataclasses import replace

from itsdangerous import BadSignature, Signer

from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from data.own_table import MOST_ROWS, label_columns, labelled, likeliest_label
from data.tables.survey import Survey
from data.uploads import Upload
from models.codec import read_part, unzip, zip_parts
from models.cultivar import MIN_WINES_PER_CLASS, CultivarSettings
from models.cultivar.split import Wines
from models.cultivar.subject import OwnTable
from models.family import no_progress

ROWS_BYTES = 480_000
"""What the rows may take, compressed. With their study, they must fit in a callback."""
MOST_NUMBERS = 100_000
"""Beside scikit-learn, the child process has no memory to study more."""

_FULL_EFFORT = 1500  # Rows × classes. Larger tables get fewer repeats, refits and values of C.
# The paper's rate times its steps, which gives nearly its weights, in a fiftieth of the time.
_BRIEF_DESCENT = {"learning_rate": 0.005, "steps": 200}


def read(upload: Upload, wanted: str = "") -> OwnTable:
    """Study a file, under the label of the `wanted` id if that is one of this file's."""
    table, rows = _surveyed(upload, wanted)  # The file's cells are gone before the study begins.
    return table if rows is None else _studied(table, rows)


def seal(table: OwnTable, secret: bytes) -> str:
    """The table as text for the browser to send back."""
    return _signer(secret).sign(base64.b64encode(zip_parts(table=table))).decode()


def unseal(sealed: object, secret: bytes) -> OwnTable:
    """The table that `seal` was given."""
    try:
        files = unzip(base64.b64decode(_signer(secret).unsign(str(sealed))))
    except BadSignature:
        raise InputError("own_table.outdated") from None
    return read_part(OwnTable, "table", files)


def _signer(secret: bytes) -> Signer:
    return Signer(secret, salt="own-table", digest_method=hashlib.sha256)


def _surveyed(upload: Upload, wanted: str) -> tuple[OwnTable, Dataset | None]:
    survey = Survey.of(upload, MOST_ROWS)
    digest = hashlib.sha256(upload.content).hexdigest()[:8]
    columns = {f"{digest}-{each.position}": each for each in label_columns(survey)}
    chosen = wanted if wanted in columns else f"{digest}-{likeliest_label(survey).position}"
    notes: list[Message] = []
    try:
        rows = labelled(survey, columns[chosen], f"{digest}.", MIN_WINES_PER_CLASS, notes)
        refusal = None
    except InputError as error:
        rows, refusal = None, error.message
    labels = {key: each.heading for key, each in columns.items()}
    source, count = survey.body.sheet.source, len(survey.body.numbers)
    return OwnTable(chosen, source, labels, count, tuple(notes), refusal), rows


def _studied(table: OwnTable, rows: Dataset) -> OwnTable:
    from models.cultivar import fit

    travelling = ROWS_BYTES / len(zlib.compress(rows.values.tobytes()))
    studied = fit.sample(Wines.of(rows), min(travelling, MOST_NUMBERS / rows.values.size))
    if len(studied) < len(rows):
        sampled = Message("own_table.sampled", rows=len(studied), usable=len(rows))
        table = replace(table, notes=(*table.notes, sampled))
    effort = min(1, _FULL_EFFORT / (len(studied) * studied.class_count))
    settings = CultivarSettings.model_validate(
        _BRIEF_DESCENT
        | {
            "repeats": max(1, round(3 * effort)),
            "resamples": max(20, round(50 * effort)),
            "path_density": 5 if effort > 0.2 else 2,
        }
    )
    study = fit.study(rows, studied, settings, no_progress)
    return replace(table, study=study, parameters=settings.model_dump())
